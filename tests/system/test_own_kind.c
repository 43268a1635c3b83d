/* A system knows its parts only as kinds, so a user's own kind can be one: here a desk that serves one at a time. */
#include "model/run.h"
#include "tests/base/scratch.h"

#include <math.h>
#include <rouse/process_boundary.h>
#include <rouse/system_model.h>

TestSuite(own_kind, .init = scratch_enter, .fini = scratch_leave);

/* Unless its input is coupled, it has `stock` entities to serve. It breaks as it finishes the `last`. */
typedef struct desk_plan {
    double time;
    int stock, last;
} desk_plan;

typedef struct desk {
    desk_plan plan;
    process_boundary *boundary;
    devs_model atomic;
    process_entity *held;
    int served;
} desk;

static void take_next(devs_context *ctx, void *data, int port)
{
    desk *self = data;
    if (self->held || process_output_waiting(self->boundary, port) > 0)
        return;
    if (process_input_is_coupled(self->boundary, port))
        self->held = process_input_take(ctx, self->boundary, port);
    else if (self->served < self->plan.stock)
        self->held = process_input_make(self->boundary, port, NULL);
    if (self->held)
        devs_interrupt(ctx, self->atomic, NULL, 0);
}

static void open_desk(devs_context *ctx, void *state)
{
    take_next(ctx, *(desk **)state, 0);
}

static void begin(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    (void)interruption;
    devs_sleep(ctx, (*(desk **)state)->plan.time);
}

static void end(devs_context *ctx, void *state)
{
    desk *self = *(desk **)state;
    process_output_put(ctx, self->boundary, 0, self->held);
    self->held = NULL;
    if (++self->served == self->plan.last)
        devs_pause(devs_sim_of(ctx));
    else
        take_next(ctx, self, 0);
}

static void build(rouse_run *run)
{
    static const devs_class kind = {
        .state_size = sizeof(desk *), .start = open_desk, .internal = end, .interrupt = begin};
    desk *self = run->state = calloc(1, sizeof *self);
    cr_assert(self);
    self->plan = *(const desk_plan *)run->model->parameters;
    self->plan.time *= run->unit;
    process_boundary_spec spec = {(const char *[]){"in"}, (const char *[]){"out"}, 1, 1, .data = self,
                                  .offered = take_next,   .taken = take_next};
    self->boundary = process_add_boundary(run->sim, run->parent, run->name, &spec);
    self->atomic = devs_add(run->sim, process_boundary_model(self->boundary), &kind, "clerk", &self);
}

static const char *status_of(const rouse_run *run)
{
    const desk *self = run->state;
    return self->served == self->plan.last ? "breakdown" : NULL;
}

static void free_desk(rouse_run *run)
{
    free(run->state);
}

static const rouse_kind desk_kind = {.name = "desk",
                                     .extensions = (const char *const[]){".desk", NULL},
                                     .parameters =
                                         (const rouse_parameter[]){{ROUSE_PARAMETER(desk_plan, time), .initial = "1"},
                                                                   {ROUSE_PARAMETER(desk_plan, stock), .initial = "10"},
                                                                   {ROUSE_PARAMETER(desk_plan, last), .initial = "-1"},
                                                                   {0}},
                                     .build = build,
                                     .status = status_of,
                                     .free_run = free_desk};

/* The caller frees the outcome. */
static outcome run_system(const char *text)
{
    write_file("any.desk", "");
    write_file("site.yaml", text);
    rouse_request request = {.path = "site.yaml", .kinds = (const rouse_kind *const[]){&system_kind, &desk_kind, NULL}};
    rouse_problem problem = {0};
    rouse_model model;
    outcome result = {0};
    cr_assert_eq(rouse_kind_of_file(&request, &problem), &system_kind);
    cr_assert(model_read(&system_kind, &request, &model, &problem), "%s", problem.message);
    cr_assert(model_run(&system_kind, &model, &(run_plan){.seed = 1, .until = model.until}, &result, &problem));
    model_release(&system_kind, &model);
    return result;
}

static const json_t *member(const outcome *result, const char *first, const char *second)
{
    const json_t *found = json_object_get(json_object_get(result->document, "results"), first);
    return second ? json_object_get(found, second) : found;
}

Test(own_kind, a_line_takes_one_passage_and_then_the_time_of_its_slowest_part_for_each)
{
    write_file("hall.yaml", "parts: {slow: {file: any.desk, unit: 1 min}}\ninputs: {in: slow}\noutputs: {out: slow}\n");
    outcome result = run_system("parts:\n"
                                "  first: {file: any.desk, unit: 2 s, set: {stock: 7}}\n"
                                "  hall: {file: hall.yaml, set: {slow.time: 3}}\n"
                                "  last: {file: any.desk, unit: 5 s}\n"
                                "couple: [first -> hall -> last]\n");
    cr_expect_eq(result.ending, RUN_IDLE, "%s", result.error);
    cr_expect_float_eq(result.end_time, 2 + 7 * 180 + 5, 1e-9);
    cr_expect_eq(json_integer_value(member(&result, "created", NULL)), 7);
    cr_expect_eq(json_integer_value(member(&result, "delivered", NULL)), 7);
    cr_expect_eq(json_integer_value(json_object_get(member(&result, "parts", "hall"), "delivered")), 7);
    cr_expect_float_eq(json_number_value(member(&result, "lead_time", "min")), 2 + 180 + 5, 1e-9);
    outcome_release(&result);
}

Test(own_kind, a_part_that_stops_stops_the_system_and_is_named)
{
    write_file("hall.yaml", "parts: {weak: {file: any.desk, unit: 1 s, set: {last: 3}}}\n");
    outcome result = run_system("until: 1 h\nparts: {sound: {file: any.desk, unit: 2 s}, hall: hall.yaml}\n");
    cr_expect_str_eq(result.status, "breakdown");
    cr_expect_float_eq(result.end_time, 3, 1e-9);
    cr_expect_str_eq(json_string_value(member(&result, "stopped_part", NULL)), "hall.weak");
    outcome_release(&result);
}
