#include "cli/program.h"

#include <string.h>

const rouse_option common_options[] = {
    [OPTION_UNTIL] = {"until", "TIME", "end the run at this time, whatever the model says"},
    [OPTION_SEED] = {"seed", "N", "seed the random streams (default: the model's own seed, else 1)"},
    [OPTION_SET] = {"set", "PATH=VALUE", "change one value of the model; may be repeated"},
    [OPTION_JSON] = {"json", "FILE", "write the results as JSON; - is standard output, in place of the summary"},
    [OPTION_TRACE] = {"trace", "FILE", "write every move as CSV; - is standard output"},
    [OPTION_REPORT] = {"report", "FILE", "write one HTML page with the results, their charts and an animation"},
    [OPTION_WINDOW] = {"window", "FROM..TO", "animate only this time (default: as much before the end as fits)"},
    [OPTION_LIVE] = {"live", NULL, "run against the clock on a live page, and again whenever the model is saved"},
    [OPTION_SPEED] = {"speed", "N", "with --live: run N times as fast as the clock (default: 1)"},
    [OPTION_LISTEN] = {"listen", "[HOST:]PORT", "with --live: serve the page here (default: a free port of 127.0.0.1)"},
    [OPTION_REMOTE] = {"remote", "URL", "let a peer control the run from ipc://PATH or tcp://HOST:PORT"},
    [OPTION_TIMEOUT] = {"timeout", "TIME", "with --remote: wait this long for it (default: 10 s, and 60 s to connect)"},
    [OPTION_ENCODING] = {"encoding", "NAME", "read the model in this encoding (default: $ROUSE_ENCODING, else UTF-8)"},
    [OPTION_JOBS] = {"jobs", "N", "make this many runs at a time (default: one for each processor)"},
    [OPTION_MPI] = {"mpi", NULL, "share the runs among the ranks of mpirun or srun"},
    [OPTION_HELP] = {"help", NULL, "show this help"},
    [OPTION_VERSION] = {"version", NULL, "show the version"},
    [COMMON_OPTION_COUNT] = {0},
};

const rouse_option *program_kind_option(const program *self, const char *name)
{
    const rouse_option *option = NULL;
    for (const rouse_kind *const *kind = self->kinds; !option && *kind; kind++)
        option = find_option((*kind)->options, name);
    return option;
}

const experiment *program_find_experiment(const program *self, const char *name)
{
    for (size_t i = 0; name && self->experiments[i]; i++)
        if (strcmp(name, self->experiments[i]->name) == 0)
            return self->experiments[i];
    return NULL;
}
