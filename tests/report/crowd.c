/* As many atomics as --size says, each of which only starts. */
#include <rouse/command.h>

#include <stdlib.h>

static const devs_class idler_class = {.name = "idler"};

static bool read_size(const rouse_request *request, rouse_model *model, rouse_problem *problem)
{
    (void)problem;
    model->description = (void *)rouse_option_value(request, "size");
    return true;
}

static void build(rouse_run *run)
{
    for (long left = strtol(run->model->description, NULL, 10); left > 0; left--)
        devs_add(run->sim, devs_root(run->sim), &idler_class, NULL, NULL);
}

int main(int argc, char **argv)
{
    rouse_kind kind = {.name = "crowd",
                       .options = (const rouse_option[]){{"size", "N", "atomics"}, {0}},
                       .read = read_size,
                       .build = build};
    return rouse_main(&kind, argc, argv);
}
