/* What the three forms of the results all ask of the findings. */
#ifndef PILGRIM_LOOKUP_H
#define PILGRIM_LOOKUP_H

#include "pilgrim_compat/engine/findings.h"

#include <float.h>

/* NULL if there is no such node. */
const node_figures *findings_node(const pilgrim_findings *findings, int number);

uint64_t findings_in_system(const pilgrim_findings *findings);
size_t findings_count_of_type(const pilgrim_findings *findings, pilgrim_type type);

typedef struct figure_text {
    char text[DBL_MAX_10_EXP + 16];
} figure_text;

/* With up to 6 decimals, or `-` for a figure that does not apply. Use it in place: figure_fixed(x, 2).text. */
figure_text figure_fixed(double value, int decimals);

/* To about four digits, but never with an exponent in place of whole ones. */
figure_text figure_short(double value);

#endif
