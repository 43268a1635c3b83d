/* SUMO's files of samples: fcd, with every vehicle's place, and summary, with the state of the whole network. */
#ifndef TRAFFIC_STEP_FILES_H
#define TRAFFIC_STEP_FILES_H

#include "library/traffic/scenario/scenario.h"

/* Without a `file`, nothing is added or written. It stays at one address while the simulation runs. */
typedef struct step_file {
    const traffic_scenario *scenario;
    FILE *file;
    double period;
    double end; /* not included */
} step_file;

void fcd_file_open(step_file *fcd, devs_sim *sim, traffic_run *run);
void fcd_file_close(const step_file *fcd);

void summary_file_open(step_file *summary, devs_sim *sim, traffic_run *run);
void summary_file_close(const step_file *summary);

#endif
