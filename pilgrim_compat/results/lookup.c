#include "pilgrim_compat/results/lookup.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int compare_number(const void *number, const void *figures)
{
    int wanted = *(const int *)number;
    int own = ((const node_figures *)figures)->number;
    return (wanted > own) - (wanted < own);
}

const node_figures *findings_node(const pilgrim_findings *findings, int number)
{
    if (findings->node_count == 0)
        return NULL;
    return bsearch(&number, findings->nodes, findings->node_count, sizeof *findings->nodes, compare_number);
}

uint64_t findings_in_system(const pilgrim_findings *findings)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < findings->node_count; i++)
        sum += findings->nodes[i].left;
    return sum;
}

size_t findings_count_of_type(const pilgrim_findings *findings, pilgrim_type type)
{
    size_t count = 0;
    for (size_t i = 0; i < findings->node_count; i++)
        count += findings->nodes[i].type == type;
    return count;
}

figure_text figure_fixed(double value, int decimals)
{
    figure_text shown = {"-"};
    if (isfinite(value))
        snprintf(shown.text, sizeof shown.text, "%.*f", decimals, value);
    return shown;
}

figure_text figure_short(double value)
{
    if (!(fabs(value) < 1000))
        return figure_fixed(value, 0);
    figure_text shown;
    snprintf(shown.text, sizeof shown.text, "%.4g", value);
    return shown;
}
