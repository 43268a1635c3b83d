#include "works.h"

enum {
    MOST_PARTS = 8
};

devs_sim *sim;

static struct {
    rouse_model model;
    conveyor_plant *plant;
} parts[MOST_PARTS];
static int part_count;

static void end_simulation(void)
{
    devs_destroy(sim);
    for (; part_count > 0; part_count--) {
        conveyor_plant_destroy(parts[part_count - 1].plant);
        conveyor_kind.free_model(&parts[part_count - 1].model);
    }
}

void open_works(void)
{
    scratch_enter();
    sim = devs_create(NULL);
}

void close_works(void)
{
    end_simulation();
    scratch_leave();
}

void clear_works(void)
{
    end_simulation();
    sim = devs_create(NULL);
}

part add_part_in(devs_model parent, const char *name, const char *text)
{
    char whole[8192];
    snprintf(whole, sizeof whole, "format: 1\n%s", text);
    write_file("part.yaml", whole);
    rouse_problem problem = {0};
    rouse_model *model = &parts[part_count].model;
    *model = (rouse_model){.seed = 1, .until = INFINITY, .ticks_per_unit = 1000000000};
    cr_assert(conveyor_read(&(rouse_request){.path = "part.yaml"}, NULL, model, &problem), "%s in\n%s", problem.message,
              whole);
    conveyor_plant *plant = parts[part_count++].plant =
        conveyor_plant_create_in(sim, parent, name, model->description, NULL);
    cr_assert_not_null(plant, "%s", devs_error(sim));
    return (part){model->description, plant, conveyor_plant_model(plant)};
}

part add_part(const char *name, const char *text)
{
    return add_part_in(devs_root(sim), name, text);
}

part add_line(const char *name, const char *source, const char *sink)
{
    char text[1024];
    snprintf(text, sizeof text,
             BOX "equipment:\n- {id: in, kind: source, load: box, %s}\n- {id: line, " ROLLER "}\n"
                 "- {id: out, kind: sink, %s}\nflow: [in -> line -> out]\n",
             source, sink);
    return add_part(name, text);
}

void run_until(double until)
{
    devs_status status = devs_run(sim, until);
    cr_assert(status == DEVS_OK || status == DEVS_IDLE, "status %d: %s", status, devs_error(sim));
    cr_assert_eq(devs_advance(sim, devs_ticks(sim, until)), DEVS_OK);
}

void expect_fault(const char *cause)
{
    cr_expect_eq(devs_run(sim, 1000), DEVS_FAULT);
    expect_contains(devs_error(sim), cause);
}

conveyor_totals totals_of(part of)
{
    return conveyor_plant_totals(of.plant);
}

conveyor_usage usage_of(part of, const char *id)
{
    cr_assert_geq(conveyor_find(of.layout, id), 0, "there is no %s", id);
    return conveyor_plant_usage(of.plant, conveyor_find(of.layout, id));
}
