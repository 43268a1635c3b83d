#include "api/catalogue.h"
#include "cli/command.h"

/* The build makes these from examples/. */
extern const staged_file starter_conveyor[], starter_traffic[], starter_pilgrim[], starter_simnet[], starter_system[],
    starter_c[];

static const starter starters[] = {
    {"conveyor", starter_conveyor, "rouse run line.yaml --report line.html"},
    {"traffic", starter_traffic, "rouse compare signal.sumocfg roundabout.sumocfg --runs 20"},
    {"pilgrim", starter_pilgrim, "rouse run bank.c"},
    {"simnet", starter_simnet, "rouse run depot.sim"},
    {"system", starter_system, "rouse run supply-chain.yaml --report supply-chain.html"},
    {"c", starter_c, "cc -O2 queue.c $(pkg-config --cflags --libs rouse) -o queue && ./queue"},
    {0},
};

int main(int argc, char **argv)
{
    program rouse = {.name = "rouse", .kinds = rouse_kinds, .experiments = all_experiments, .starters = starters};
    return command_main(&rouse, argc, argv);
}
