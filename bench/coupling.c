/* Times the hand-over: entities pass through a row of models that hold each for no time.
 *
 * usage: coupling blocks|engines
 *
 * An engine is the least that a boundary can hold, so its time is what a coupling adds between two parts. */
#include <rouse/process_boundary.h>
#include <string.h>
#include <time.h>

enum {
    MODELS = 20,
    ENTITIES = 300000
};

static void pass_on(devs_context *ctx, void *data, int port)
{
    process_boundary *boundary = *(process_boundary **)data;
    if (process_output_waiting(boundary, port) == 0)
        process_output_put(ctx, boundary, port, process_input_take(ctx, boundary, port));
}

static devs_model add_engine(devs_sim *sim, process_boundary **boundary)
{
    process_boundary_spec spec = {.inputs = (const char *[]){"in"},
                                  .outputs = (const char *[]){"out"},
                                  .input_count = 1,
                                  .output_count = 1,
                                  .data = boundary,
                                  .offered = pass_on,
                                  .taken = pass_on};
    *boundary = process_add_boundary(sim, devs_root(sim), NULL, &spec);
    return *boundary ? process_boundary_model(*boundary) : (devs_model){0};
}

int main(int argc, char **argv)
{
    bool has_engines = argc == 2 && strcmp(argv[1], "engines") == 0;
    if (argc != 2 || (!has_engines && strcmp(argv[1], "blocks") != 0)) {
        fputs("usage: coupling blocks|engines\n", stderr);
        return 2;
    }
    devs_sim *sim = devs_create(NULL);
    if (!sim)
        return 1;

    process_boundary *boundaries[MODELS];
    devs_model last = process_add_source(sim, devs_root(sim), "source",
                                         &(process_source_spec){.every = rouse_exponential(1), .limit = ENTITIES});
    for (int at = 0; at < MODELS; at++) {
        devs_model next =
            has_engines ? add_engine(sim, &boundaries[at]) : process_add_split(sim, devs_root(sim), NULL, 0);
        devs_connect(sim, last, "out", next, "in");
        last = next;
    }
    devs_model sink = process_add_sink(sim, devs_root(sim), "sink");
    devs_connect(sim, last, "out", sink, "in");

    clock_t began = clock();
    bool is_done = devs_run(sim, 2.0 * ENTITIES) == DEVS_IDLE;
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    if (is_done)
        printf("{\"crossings\": %.0f, \"run_s\": %g}\n", (double)process_measure(sim, sink).entered * (MODELS + 1),
               seconds);
    else
        fprintf(stderr, "%s\n", devs_error(sim));
    devs_destroy(sim);
    return !is_done;
}
