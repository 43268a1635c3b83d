/* What a program offers on its command line: its kinds, its experiments and their options. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include "api/options.h"
#include "cli/starter.h"
#include "study/experiment.h"

typedef struct program {
    const char *name;
    const rouse_kind *const *kinds;       /* ends with NULL */
    bool runs_by_default;                 /* the command may be left out */
    const experiment *const *experiments; /* ends with NULL */
    const starter *starters;              /* for `new`; ends with a zero entry, or is NULL */
} program;

/* Each is NULL if there is none. The name of an experiment may be NULL. */
const experiment *program_find_experiment(const program *self, const char *name);
const rouse_option *program_kind_option(const program *self, const char *name);

/* The order matters: OPTION_REPORT to OPTION_TIMEOUT are for watching a run, and all of those but the first are for a
 * single run alone. */
typedef enum common_option {
    OPTION_UNTIL,
    OPTION_SEED,
    OPTION_SET,
    OPTION_JSON,
    OPTION_TRACE,
    OPTION_REPORT,
    OPTION_WINDOW,
    OPTION_LIVE,
    OPTION_SPEED,
    OPTION_LISTEN,
    OPTION_REMOTE,
    OPTION_TIMEOUT,
    OPTION_ENCODING,
    OPTION_JOBS,
    OPTION_MPI,
    OPTION_HELP,
    OPTION_VERSION,
    COMMON_OPTION_COUNT
} common_option;

/* By common_option, and then a zero entry. */
extern const rouse_option common_options[];

#endif
