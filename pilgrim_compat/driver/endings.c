#include "pilgrim_compat/driver/endings.h"

#include "pilgrim_compat/engine/engine.h"
#include "pilgrim_compat/results/results.h"

#include <signal.h>

static const char *crash_phrase(int number)
{
    switch (number) {
    case SIGSEGV:
    case SIGBUS:
        return "crashed on a bad address; look for a null pointer, an index out of range or a recursion without end";
    case SIGFPE:
        return "crashed in arithmetic; look for a division of integers by zero";
    case SIGABRT:
        return "was aborted; look for an uncaught C++ exception, a failed assert() or damaged memory";
    default:
        return "crashed on an illegal instruction; look for a function that ends without its `return`";
    }
}

void ending_tell_engine(guard_event event, int detail)
{
    char cause[128];
    switch (event) {
    case GUARD_EXITED:
        snprintf(cause, sizeof cause, "called exit(%d)", detail);
        if (detail != 0)
            engine_abort(ENDING_FAULT, cause);
        else if (engine_pulse() != 0)
            engine_abort(ENDING_BY_MODEL, cause);
        break;
    case GUARD_CRASHED:
        engine_abort(ENDING_FAULT, crash_phrase(detail));
        break;
    case GUARD_LOOPING:
        snprintf(cause, sizeof cause, "has run for %d seconds without coming to an end; look for an endless loop",
                 LOOP_SECONDS);
        engine_abort(ENDING_LIVELOCK, cause);
        break;
    case GUARD_OVERDUE:
        engine_abort(ENDING_BY_HOST, "was interrupted");
        break;
    }
}

/* Of the two ways in which a model ends its own run, only exit() leaves a cause; the other is interrupt(). */
void ending_summarise(const pilgrim_findings *findings, rouse_summary *summary)
{
    pilgrim_findings shown = *findings;
    bool has_exited = findings->ending == ENDING_BY_MODEL && *findings->error;
    if (has_exited)
        shown.ending = ENDING_BY_HOST;
    pilgrim_results_summary(&shown, summary);
    if (has_exited)
        rouse_add_note(summary, "The model ended the run %s.", findings->error);
}
