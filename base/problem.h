/* Problems that the floors above the model-kind interface share. */
#ifndef BASE_PROBLEM_H
#define BASE_PROBLEM_H

#include <rouse/input.h>
#include <stdarg.h>

bool problem_refuse_list(rouse_problem *problem, rouse_place place, const char *format, va_list values)
    DEVS_PRINTF(3, 0);

/* A builder's refusal, as `KIND 'ID': ...`. The id may be NULL, and so may both. */
bool problem_refuse_about(rouse_problem *problem, const char *kind, const char *id, const char *format, va_list values)
    DEVS_PRINTF(4, 0);

/* Records `PATH: cannot ACTION: CAUSE`. A wrong path is the user's to mend; any other `error` is the system's. */
bool problem_with_file(rouse_problem *problem, const char *path, const char *action, int error);

#endif
