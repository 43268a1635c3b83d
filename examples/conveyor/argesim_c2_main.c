/* Prints the throughput of the ARGESIM C2 plant for a growing number of pallets. */
#include "argesim_c2.h"

#include <stdio.h>
#include <stdlib.h>

static bool print_row(c2_scenario scenario)
{
    c2_result result;
    if (!c2_run(scenario, &result)) {
        fprintf(stderr, "%d pallets: %s\n", scenario.pallets, result.error);
        return false;
    }
    printf("%7d  %12d  %12.2f%s\n", scenario.pallets, result.parts, result.mean_time,
           scenario.only_a6 ? "  (through A2 and A6 only)" : "");
    return true;
}

int main(void)
{
    static const int pallets[] = {1, 5, 10, 12, 14, 16, 18, 20, 30, 40};
    puts("Pallets  Parts in 8 h  Mean time, s");
    bool ran = print_row((c2_scenario){.pallets = 1, .only_a6 = true});
    for (size_t row = 0; ran && row < sizeof pallets / sizeof pallets[0]; row++)
        ran = print_row((c2_scenario){.pallets = pallets[row]});
    return ran ? EXIT_SUCCESS : EXIT_FAILURE;
}
