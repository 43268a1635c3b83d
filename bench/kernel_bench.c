/* Runs one workload, and prints its counts and CPU seconds as a line of JSON. */
#include "bench/workloads.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MAX_NUMBERS = 3,
    MAX_NUMBER = 2000000000
};

typedef struct workload {
    const char *name;
    const char *usage;
    int number_count;
    bench_builder *build;
} workload;

static const workload workloads[] = {
    {"LI", "WIDTH DEPTH INJECTIONS", 3, build_li},
    {"HI", "WIDTH DEPTH INJECTIONS", 3, build_hi},
    {"HO", "WIDTH DEPTH INJECTIONS", 3, build_ho},
    {"HOmod", "WIDTH DEPTH INJECTIONS", 3, build_homod},
    {"phold", "ATOMICS EVENTS", 2, build_phold},
    {"mm1", "CUSTOMERS", 1, build_mm1},
    {"refine", "ATOMICS EVENTS", 2, build_refine},
    {"churn", "LIVING EVENTS", 2, build_churn},
    {0},
};

bench_counts bench_count;

static int usage(void)
{
    fputs("usage: kernel-bench WORKLOAD, with whole numbers from 1 to 2,000,000,000\n", stderr);
    for (const workload *each = workloads; each->name; each++)
        fprintf(stderr, "  %s %s\n", each->name, each->usage);
    return 2;
}

static bool read_numbers(char **words, int count, long *numbers)
{
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtol(words[i], &end, 10);
        if (*end || numbers[i] < 1 || numbers[i] > MAX_NUMBER)
            return false;
    }
    return true;
}

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static int measure(const workload *chosen, const long *numbers)
{
    double began = cpu_seconds();
    devs_sim *sim = devs_create(NULL);
    if (!sim) {
        fputs("kernel-bench: out of memory\n", stderr);
        return 1;
    }
    double horizon = chosen->build(sim, numbers);
    double built = cpu_seconds();
    devs_status status = devs_run(sim, horizon);
    double finished = cpu_seconds();

    bool failed = status != DEVS_OK && status != DEVS_IDLE;
    if (failed)
        fprintf(stderr, "kernel-bench: %s\n", devs_error(sim));
    else
        printf("{\"atomics\": %ld, \"internal\": %ld, \"external\": %ld, \"build_s\": %.6f, \"run_s\": %.6f}\n",
               bench_count.atomics, bench_count.internal, bench_count.external, built - began, finished - built);
    devs_destroy(sim);
    return failed;
}

int main(int argc, char **argv)
{
    for (const workload *each = workloads; each->name; each++) {
        long numbers[MAX_NUMBERS];
        if (argc == 2 + each->number_count && strcmp(argv[1], each->name) == 0 &&
            read_numbers(argv + 2, each->number_count, numbers))
            return measure(each, numbers);
    }
    return usage();
}
