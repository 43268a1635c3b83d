#include "library/traffic/road/demand.h"

#include "library/traffic/road/departure.h"

static void finish(traffic_run *run)
{
    run->sources--;
    if (traffic_is_over(run))
        devs_pause(run->sim);
}

/* ---- Single vehicles ---- */

typedef struct timetable {
    traffic_run *run;
    size_t next;
} timetable;

static void timetable_on_wake(devs_context *ctx, void *state)
{
    timetable *self = state;
    traffic_run *run = self->run;
    begin_acting(run, ctx);
    for (; self->next < run->scenario->departure_count; self->next++) {
        const departure *next = &run->scenario->departures[self->next];
        devs_time due = devs_ticks(run->sim, next->time);
        if (due > run->now) {
            devs_sleep_until(ctx, due);
            return;
        }
        if (due == run->now)
            departure_book(run, (booking){.id = next->id,
                                          .number = NOT_OF_A_FLOW,
                                          .plan = next->plan,
                                          .random = devs_named_stream(run->sim, next->id, "vehicle")});
    }
    finish(run);
}

static const devs_class timetable_class = {
    .name = "timetable", .state_size = sizeof(timetable), .start = timetable_on_wake, .internal = timetable_on_wake};

/* ---- Flows ---- */

typedef struct flow_state {
    traffic_run *run;
    const flow *flow;
    devs_random times, vehicles;
    uint64_t number; /* of the next vehicle */
    uint64_t booked; /* names count only those that the run sees */
    double elapsed;  /* from the flow's begin until it is due */
} flow_state;

static void draw_next(flow_state *self)
{
    const flow *spec = self->flow;
    if (spec->kind == FLOW_PERIODIC) {
        self->elapsed = self->number > 0 ? (double)self->number * spec->period : 0;
    } else if (spec->kind == FLOW_POISSON) {
        self->elapsed += devs_exponential(&self->times, spec->period);
    } else {
        double misses = spec->period > 1 ? floor(log(devs_uniform(&self->times)) / log1p(-1 / spec->period)) : 0;
        self->elapsed += misses + (self->number > 0);
    }
}

static void flow_on_wake(devs_context *ctx, void *state)
{
    flow_state *self = state;
    traffic_run *run = self->run;
    const flow *spec = self->flow;
    begin_acting(run, ctx);
    while (self->number < spec->limit) {
        devs_time due = devs_ticks(run->sim, spec->begin + self->elapsed);
        if (due == DEVS_NEVER || (due >= devs_ticks(run->sim, spec->end) && spec->period > 0))
            break;
        if (due > run->now) {
            devs_sleep_until(ctx, due);
            return;
        }
        if (due == run->now)
            departure_book(run, (booking){.id = spec->id,
                                          .number = self->booked++,
                                          .plan = spec->plan,
                                          .random = devs_random_child(&self->vehicles, self->number),
                                          .timetable_shift = self->elapsed});
        self->number++;
        draw_next(self);
    }
    finish(run);
}

static const devs_class flow_class = {
    .name = "flow", .state_size = sizeof(flow_state), .start = flow_on_wake, .internal = flow_on_wake};

void demand_add(traffic_run *run)
{
    const traffic_scenario *scenario = run->scenario;
    run->sources = 1 + scenario->flow_count;
    devs_add(run->sim, run->model, &timetable_class, NULL, &(timetable){run, 0});
    for (const flow *spec = scenario->flows; spec < scenario->flows + scenario->flow_count; spec++) {
        flow_state state = {.run = run,
                            .flow = spec,
                            .times = devs_named_stream(run->sim, spec->id, "flow"),
                            .vehicles = devs_named_stream(run->sim, spec->id, "vehicles")};
        double late = motion_seconds(devs_clock(run->sim)) - spec->begin;
        if (spec->kind == FLOW_PERIODIC && spec->period > 0 && late > 0)
            state.number = (uint64_t)(late / spec->period);
        else if (late > 0 && spec->limit == UINT64_MAX)
            state.elapsed = floor(late); /* a random flow has no memory */
        draw_next(&state);
        devs_add(run->sim, run->model, &flow_class, NULL, &state);
    }
}
