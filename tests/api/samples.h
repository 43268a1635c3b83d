/* Models, and the command to compare with. */
#ifndef TESTS_API_SAMPLES_H
#define TESTS_API_SAMPLES_H

#include "tests/base/scratch.h"

#include <rouse/rouse.h>
#include <stdlib.h>

#define LINE EXAMPLES "conveyor/line.yaml"
#define ROADS EXAMPLES "traffic/junction/signal.sumocfg"
#define DEPOT EXAMPLES "simnet/depot.sim"
#define CHAIN EXAMPLES "systems/supply-chain.yaml"
#define BANK EXAMPLES "pilgrim/bank.c"

static inline rouse_loaded *load(const char *path, const rouse_load_options *options)
{
    rouse_problem problem = {0};
    rouse_loaded *model = rouse_load(path, options, &problem);
    cr_assert(model, "%s", problem.message);
    return model;
}

/* `command` follows `rouse`, and writes command.json. The results must be what it writes and prints. */
static inline void expect_as_command(const rouse_results *results, const char *command)
{
    char line[2048];
    snprintf(line, sizeof line, ROUSE_PATH " %s --json command.json >command.txt", command);
    cr_assert_eq(system(line), 0, "%s", line); // NOLINT(cert-env33-c): the shell is the peer
    cr_expect_str_eq(rouse_results_text(results), read_file("command.txt"));
    cr_expect_str_eq(read_file("own.json"), read_file("command.json"));
}

#endif
