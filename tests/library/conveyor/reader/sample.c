#include "tests/library/conveyor/reader/sample.h"

#include <math.h>

const char sample[] = "format: 1\n"
                      "until: 1 h\n"
                      "types:\n"
                      "  lane: {kind: roller, speed: 0.5 m/s, gap: 0.3 m}\n"
                      "loads:\n"
                      "  box: {length: 1 m, width: 0.6 m, height: 0.5 m}\n"
                      "equipment:\n"
                      "  - {id: in, kind: source, load: box, every: exp(9 s), to: out}\n"
                      "  - {id: infeed, kind: belt, length: 10 m, speed: 0.3 m/s, accel: 0.25 m/s2}\n"
                      "  - {id: \"lane[1..3]\", type: lane, length: 6 m}\n"
                      "  - {id: out, kind: sink, time: 2 s}\n"
                      "flow:\n"
                      "  - in -> infeed -> lane[*] -> out\n";

rouse_model model;
rouse_problem problem;

static void forget_model(void)
{
    if (model.description)
        conveyor_layout_destroy(model.description);
    model = (rouse_model){.seed = 1, .until = INFINITY, .ticks_per_unit = 1000000000};
    problem = (rouse_problem){0};
}

void sample_leave(void)
{
    forget_model();
    scratch_leave();
}

const conveyor_layout *try_file(const char *path, const char *value)
{
    rouse_request request = {.path = "plant.yaml", .sets = &(rouse_setting){path, value}, .set_count = path != NULL};
    forget_model();
    return conveyor_read(&request, NULL, &model, &problem) ? model.description : NULL;
}

const conveyor_layout *read_with(const char *text, const char *path, const char *value)
{
    write_file("plant.yaml", text);
    cr_assert(try_file(path, value), "%s", problem.message);
    return model.description;
}

const conveyor_layout *read_text(const char *text)
{
    return read_with(text, NULL, NULL);
}

const equipment_plan *plan_of(const conveyor_layout *layout, const char *id)
{
    cr_assert(conveyor_find(layout, id) >= 0, "there is no %s", id);
    return &layout->equipment[conveyor_find(layout, id)];
}

const char *links_of(const conveyor_layout *layout)
{
    static char text[2048];
    FILE *file = fmemopen(text, sizeof text, "w");
    for (const equipment_plan *plan = layout->equipment; plan < layout->equipment + layout->equipment_count; plan++)
        for (int i = 0; i < plan->exit_count; i++)
            fprintf(file, "%s>%s ", plan->id, layout->equipment[plan->exits[i].to].id);
    fclose(file);
    return text;
}

void expect_refused(const char *text, const char *where, const char *cause)
{
    char place[64];
    snprintf(place, sizeof place, "plant.yaml:%s:", where);
    write_file("plant.yaml", text);
    cr_expect(!try_file(NULL, NULL), "no refusal for: %s", cause);
    cr_expect_eq(problem.blame, ROUSE_BAD_INPUT);
    expect_contains(problem.message, place);
    expect_contains(problem.message, cause);
}
