/* Rollers feed a belt, and a rule lets boxes across only in the first half of each minute. */
#include <math.h>
#include <rouse/conveyor.h>

static conveyor_admission gate(void *data, double time, const conveyor_move *move)
{
    const int *gated = data;
    bool is_shut = move->to == *gated && fmod(time, 60) >= 30;
    return (conveyor_admission){.hold = is_shut, .retry_at = 60 * ceil(time / 60)};
}

int main(void)
{
    conveyor_layout *layout = conveyor_layout_create();
    conveyor_add_load(layout, &(conveyor_load_spec){"box", rouse_fixed(0.5), rouse_fixed(0.4), rouse_fixed(0.3)});
    conveyor_add_source(layout, &(conveyor_source_spec){.id = "in",
                                                        .load = CONVEYOR_CHOICES({.name = "box", .weight = 1}),
                                                        .every = rouse_fixed(10)});
    conveyor_add_roller(layout, &(conveyor_spec){.id = "queue", .length = 5, .speed = 0.5});
    int gated = conveyor_add_belt(layout, &(conveyor_spec){.id = "belt", .length = 5, .speed = 0.5});
    conveyor_add_sink(layout, &(conveyor_sink_spec){.id = "out"});
    conveyor_join(layout, "in", "queue");
    conveyor_join(layout, "queue", "belt");
    conveyor_join(layout, "belt", "out");
    conveyor_set_control(layout, &(conveyor_control_spec){.rules = {.data = &gated, .admit = gate}});
    if (!conveyor_finish(layout)) {
        fprintf(stderr, "%s\n", conveyor_layout_error(layout)->message);
        return 1;
    }

    devs_sim *sim = devs_create(NULL);
    conveyor_plant *plant = conveyor_plant_create(sim, "plant", layout, NULL);
    bool has_run = plant && devs_run(sim, 3600) == DEVS_OK;
    if (has_run)
        printf("longest lead time %g s\n", conveyor_plant_totals(plant).lead_time_max);
    else
        fprintf(stderr, "%s\n", devs_error(sim));
    conveyor_plant_destroy(plant);
    devs_destroy(sim);
    conveyor_layout_destroy(layout);
    return !has_run;
}
