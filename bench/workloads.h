/* The kernel workloads. Each builds its model through the public API, and its models count their own transitions. */
#ifndef ROUSE_BENCH_WORKLOADS_H
#define ROUSE_BENCH_WORKLOADS_H

#include <rouse/devs.h>

typedef struct bench_counts {
    long atomics;
    long internal;
    long external;
} bench_counts;

extern bench_counts bench_count;

/* Each takes its positive command-line numbers, and returns the horizon to run to. */
typedef double bench_builder(devs_sim *sim, const long *numbers);

bench_builder build_li, build_hi, build_ho, build_homod; /* width, depth, injections */
bench_builder build_phold;                               /* atomics, events */
bench_builder build_mm1;                                 /* customers */
bench_builder build_refine;                              /* atomics, events */
bench_builder build_churn;                               /* living atomics, atomics in all */

#endif
