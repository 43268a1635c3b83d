/* One simulation to a test, and short ways to fill it with blocks. */
#ifndef TESTS_PROCESS_BENCH_H
#define TESTS_PROCESS_BENCH_H

#include <criterion/criterion.h>
#include <math.h>
#include <rouse/process.h>

static devs_sim *sim;

static inline void open_sim(void)
{
    sim = devs_create(NULL);
}

static inline void close_sim(void)
{
    devs_destroy(sim);
}

#define SOURCE(name, ...) process_add_source(sim, devs_root(sim), name, &(process_source_spec){__VA_ARGS__})
#define QUEUE(name, ...) process_add_queue(sim, devs_root(sim), name, &(process_queue_spec){__VA_ARGS__})
#define SERVER(name, ...) process_add_server(sim, devs_root(sim), name, &(process_server_spec){__VA_ARGS__})
#define BATCH(name, ...) process_add_batch(sim, devs_root(sim), name, &(process_batch_spec){__VA_ARGS__})
#define SINK(name) process_add_sink(sim, devs_root(sim), name)

/* Connects each one's `out` to the next one's `in`. */
#define IN_A_ROW(...) connect_row((devs_model[]){__VA_ARGS__, {0, 0}})

static inline void connect_row(const devs_model *row)
{
    for (; row[1].generation; row++)
        devs_connect(sim, row[0], "out", row[1], "in");
}

static inline void run_to(double until)
{
    devs_status status = devs_run(sim, until);
    cr_assert(status == DEVS_OK || status == DEVS_IDLE, "%s", devs_error(sim));
}

static inline process_statistics of(const char *name)
{
    return process_measure(sim, devs_find(sim, devs_root(sim), name));
}

#define EXPECT_NEAR(found, expected, share)                                                                  \
    cr_expect(fabs((double)(found) - (expected)) <= (share)*fabs((double)(expected)) + 1e-9, "%g is not %g", \
              (double)(found), (double)(expected))

#endif
