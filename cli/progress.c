#include "cli/progress.h"

#include "model/run.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define FIRST_DRAW_SECONDS 0.5
#define REDRAW_SECONDS 0.1
#define USUAL_COLUMNS 80
#define CLEAR_TO_END "\033[K"

static double wall_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int terminal_columns(void)
{
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
}

progress progress_begin(const rouse_kind *kind, double begin, double until)
{
    const char *terminal = getenv("TERM");
    double now = wall_time();
    bool wanted = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    return (progress){kind, begin, until, now, now + FIRST_DRAW_SECONDS, wanted, false};
}

static void describe(const progress *bar, double time, double elapsed, char *line, size_t size)
{
    static const char full[] = "########################";
    const int width = sizeof full - 1;
    double share = (time - bar->begin) / (bar->until - bar->begin);
    if (!(share > 0)) {
        snprintf(line, size, "At %s; Ctrl-C gives the results so far", model_time(bar->kind, time).text);
        return;
    }
    snprintf(line, size, "[%-*.*s] %3.0f%%  about %s left, at %s", width, (int)(share * width), full,
             floor(100 * share), rouse_duration(ceil(elapsed * (1 - share) / share)).text,
             model_time(bar->kind, time).text);
}

void progress_update(progress *bar, double time)
{
    if (time == INFINITY)
        progress_end(bar);
    if (!bar->wanted || !isfinite(time))
        return;
    double now = wall_time();
    if (now < bar->next_draw)
        return;

    bar->next_draw = now + REDRAW_SECONDS;
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    if (foreground > 0 && foreground != getpgrp())
        return; /* a background job leaves the prompt alone */

    char line[256];
    describe(bar, time, now - bar->started, line, sizeof line);
    fprintf(stderr, "\r%.*s" CLEAR_TO_END, terminal_columns() - 1, line);
    bar->drawn = true;
}

void progress_end(progress *bar)
{
    if (bar->drawn)
        fputs("\r" CLEAR_TO_END, stderr);
    bar->drawn = false;
}
