/* An experiment, from its options to its outputs. */
#ifndef API_CONDUCTING_H
#define API_CONDUCTING_H

#include "api/outputs.h"

#include <rouse/rouse.h>

/* For the command. Each may be NULL, and gets the `data` of the options. */
typedef struct experiment_hooks {
    void (*opening)(void *data, const outputs *all); /* before they are opened */
    void (*ended)(void *data);                       /* the runs are over, and nothing is written yet */

    /* On the leader, once the files are written. If this fails, the saved runs are kept. */
    bool (*show)(void *data, const rouse_results *results, const outputs *all, rouse_problem *problem);

    void (*closed)(void *data); /* follows `opening`, once no draft is left */
} experiment_hooks;

/* As rouse_experiment(). */
rouse_results *experiment_conduct(const char *command, const char *path, const rouse_experiment_options *options,
                                  const experiment_hooks *hooks, rouse_problem *problem);

#endif
