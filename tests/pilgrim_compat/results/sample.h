/* The findings of a made-up run, for a test to alter. */
#ifndef TESTS_PILGRIM_SAMPLE_H
#define TESTS_PILGRIM_SAMPLE_H

#include "pilgrim_compat/results/results.h"
#include "tests/base/scratch.h"

#include <math.h>

/* Each node's number is its index plus one. */
enum {
    SOURCE,
    LINE,
    TELLER,
    ACCOUNT,
    STOCK,
    FLIGHT,
    SAMPLE_NODES
};

extern node_figures nodes[SAMPLE_NODES];
extern pilgrim_findings findings;

void sample_begin(void);

#endif
