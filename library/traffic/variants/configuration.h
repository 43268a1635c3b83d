/* Writes the .sumocfg file of a variant, with the options of the original and of the command line. */
#ifndef TRAFFIC_CONFIGURATION_H
#define TRAFFIC_CONFIGURATION_H

#include <rouse/model.h>
#include <stdio.h>

/* What differs from the original. Names count from the new file's folder, and NULL keeps the original's. */
typedef struct configuration_changes {
    const char *network, *routes, *additionals; /* the last two are lists */
    const char *programs;                       /* an additional file that comes last; required */
} configuration_changes;

/* `model` is what traffic_kind has read for `request`. */
bool configuration_write(FILE *file, const rouse_request *request, const rouse_model *model,
                         const configuration_changes *changes, rouse_problem *problem);

#endif
