#include "cli/pause.h"

#include "base/text.h"
#include "cli/signals.h"
#include "report/text_report.h"

#include <poll.h>
#include <unistd.h>

#define SIGNAL_CHECK_MILLISECONDS 200

bool pause_is_possible(void)
{
    return isatty(STDERR_FILENO) && tcgetpgrp(STDIN_FILENO) == getpgrp();
}

/* A terminal gives one line to a read, so what is typed ahead is left for the model. */
static bool read_line(char *line, size_t size)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (signals_received() == 0) {
        if (poll(&input, 1, SIGNAL_CHECK_MILLISECONDS) > 0)
            return read(STDIN_FILENO, line, size) > 0;
    }
    return false;
}

bool pause_and_ask(const char *time, const rouse_summary *so_far)
{
    static const char *const refusals[] = {"n", "N", "q", "Q", "н", "Н", NULL};
    report_summary(stderr, so_far);
    fprintf(stderr, "\nThe model has paused at %s. Go on? [Y/n] ", time);

    char line[256] = "";
    if (!read_line(line, sizeof line - 1)) {
        putc('\n', stderr);
        return false;
    }
    const char *answer = text_skip_spaces(line);
    return !text_skip_any(&answer, refusals);
}
