/* Boards that cool into one hall, as a model for rouse_main(). Each is a stock, and all their flows meet in another. */
#include <rouse/command.h>
#include <rouse/dynamics.h>

#define TOLERANCE 1e-5
#define HORIZON 100

static double cooling(const double *inputs, const void *data)
{
    (void)data;
    return inputs[0] * (inputs[1] - inputs[2]);
}

static bool read_boards(const rouse_request *request, rouse_model *model, rouse_problem *problem)
{
    static int64_t count;
    const char *given = rouse_option_value(request, "boards");
    model->description = &count;
    model->until = HORIZON;
    return rouse_read_whole(&(rouse_field){"--boards", given ? given : "100", .problem = problem}, 1, 100000, &count);
}

static void build(rouse_run *run)
{
    int64_t count = *(const int64_t *)run->model->description;
    dynamics_system *system = run->state = dynamics_create(run->sim, "store", TOLERANCE);
    int hall = dynamics_add_stock(system, "hall", 0);
    int air = dynamics_add_parameter(system, "air", 20);
    for (int64_t board = 0; board < count; board++) {
        char name[32];
        snprintf(name, sizeof name, "board %d", (int)board);
        int heat = dynamics_add_stock(system, name, 90);
        snprintf(name, sizeof name, "rate %d", (int)board);
        int rate = dynamics_add_parameter(system, name, 0.02 + 0.02 * (double)board / (double)count);
        snprintf(name, sizeof name, "loss %d", (int)board);
        dynamics_add_flow(system, name, heat, hall, DYNAMICS_OF(cooling, rate, heat, air));
    }
}

static void free_system(rouse_run *run)
{
    dynamics_destroy(run->state);
}

int main(int argc, char **argv)
{
    rouse_kind kind = {.name = "cooling",
                       .options = (const rouse_option[]){{"boards", "N", "how many there are (default: 100)"}, {0}},
                       .read = read_boards,
                       .build = build,
                       .free_run = free_system};
    return rouse_main(&kind, argc, argv);
}
