#include "cli/command.h"
#include "pilgrim_compat/driver/kind.h"
#include "simnet_compat/kind.h"
#include "study/improve/improve.h"
#include "study/jams/jams.h"
#include "study/storage/storage.h"

#include <rouse/conveyor_model.h>
#include <rouse/system_model.h>
#include <rouse/traffic_model.h>

/* The build makes these from examples/. */
extern const staged_file starter_conveyor[], starter_traffic[], starter_pilgrim[], starter_simnet[], starter_c[];

static const starter starters[] = {
    {"conveyor", starter_conveyor, "rouse run line.yaml --report line.html"},
    {"traffic", starter_traffic, "rouse compare signal.sumocfg roundabout.sumocfg --runs 20"},
    {"pilgrim", starter_pilgrim, "rouse run bank.c"},
    {"simnet", starter_simnet, "rouse run depot.sim"},
    {"c", starter_c, "cc -O2 queue.c $(pkg-config --cflags --libs rouse) -o queue && ./queue"},
    {0},
};

int main(int argc, char **argv)
{
    const rouse_kind *const kinds[] = {&system_kind, &conveyor_kind, &traffic_kind, &pilgrim_kind, &simnet_kind, NULL};
    const experiment *const experiments[] = {&fill_experiment, &drain_experiment, &jams_experiment, &improve_experiment,
                                             NULL};
    program rouse = {.name = "rouse", .kinds = kinds, .experiments = experiments, .starters = starters};
    return command_main(&rouse, argc, argv);
}
