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
    return (progress){kind, begin, until, now, now + FIRST_DRAW_SECONDS, wanted, false, 0};
}

static bool is_due(progress *bar)
{
    if (!bar->wanted || wall_time() < bar->next_draw)
        return false;
    bar->next_draw = wall_time() + REDRAW_SECONDS;

    /* A background job leaves the prompt alone. */
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground <= 0 || foreground == getpgrp();
}

/* `share` is of the whole, and `pace` the part of it that has been done since the bar was started. */
static void draw(progress *bar, double share, double pace, const char *where)
{
    static const char full[] = "########################";
    const int width = sizeof full - 1;
    char line[256];
    if (pace > 0)
        snprintf(line, sizeof line, "[%-*.*s] %3.0f%%  about %s left, at %s", width, (int)(share * width), full,
                 floor(100 * share), rouse_duration(ceil((wall_time() - bar->started) * (1 - share) / pace)).text,
                 where);
    else
        snprintf(line, sizeof line, "At %s; Ctrl-C gives the results so far", where);
    fprintf(stderr, "\r%.*s" CLEAR_TO_END, terminal_columns() - 1, line);
    bar->drawn = true;
}

void progress_update(progress *bar, double time)
{
    if (time == INFINITY)
        progress_end(bar);
    if (!isfinite(time) || !is_due(bar))
        return;
    double share = (time - bar->begin) / (bar->until - bar->begin);
    draw(bar, share, share, model_time(bar->kind, time).text);
}

/* The runs that a study resumes with took no time, and so do not count for its pace. */
void progress_count(progress *bar, uint64_t done, uint64_t total)
{
    if (done < bar->done || bar->until != (double)total) {
        bar->begin = (double)done;
        bar->until = (double)total;
        bar->started = wall_time();
    }
    bar->done = done;
    if (!is_due(bar))
        return;
    char where[96];
    snprintf(where, sizeof where, "run %.32s of %.32s", rouse_count(done).text, rouse_count(total).text);
    draw(bar, (double)done / bar->until, ((double)done - bar->begin) / bar->until, where);
}

void progress_end(progress *bar)
{
    if (bar->drawn)
        fputs("\r" CLEAR_TO_END, stderr);
    bar->drawn = false;
}
