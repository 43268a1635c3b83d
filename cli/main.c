#include "cli/command.h"
#include "pilgrim_compat/driver/kind.h"
#include "simnet_compat/kind.h"
#include "study/improve/improve.h"
#include "study/jams/jams.h"
#include "study/storage/storage.h"

#include <rouse/conveyor_model.h>
#include <rouse/traffic_model.h>

int main(int argc, char **argv)
{
    const rouse_kind *const kinds[] = {&conveyor_kind, &traffic_kind, &pilgrim_kind, &simnet_kind, NULL};
    const experiment *const experiments[] = {&fill_experiment, &drain_experiment, &jams_experiment, &improve_experiment,
                                             NULL};
    program rouse = {.name = "rouse", .kinds = kinds, .experiments = experiments};
    return command_main(&rouse, argc, argv);
}
