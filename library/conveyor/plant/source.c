#include "library/conveyor/plant/source.h"

#include "library/conveyor/plant/alarm.h"
#include "library/conveyor/plant/memory.h"
#include "library/conveyor/plant/request.h"
#include "library/conveyor/plant/usage.h"
#include "library/conveyor/plant/ways.h"

static const double gravity = 9.81 * MICROMETRES_PER_METRE;

static bool is_always_ready(const source_plan *plan)
{
    return plan->every.shape == ROUSE_FIXED && rouse_mean(&plan->every) == 0;
}

static devs_time arrival_after(const equipment *source, devs_time previous, devs_random *stream)
{
    devs_time delay = devs_ticks(source->plant->sim, rouse_draw(&source->plan->source.every, stream));
    return delay < DEVS_NEVER - previous ? previous + delay : DEVS_NEVER;
}

static void await_next(plant *site, equipment *source)
{
    source_state *state = &source->source;
    if (state->arrivals >= source->plan->source.limit)
        return;
    if (is_always_ready(&source->plan->source) && state->arrivals > 0)
        state->next_arrival = site->now;
    alarm_set(&source->work, source, state->next_arrival > site->now ? state->next_arrival : site->now);
}

void source_start(plant *site, equipment *source)
{
    double first = rouse_draw(&source->plan->source.first, &source->streams[STREAM_TIME]);
    source->source.next_arrival = alarm_time_after(site, first);
    await_next(site, source);
}

static void draw_load(const plant *site, equipment *source, load *item)
{
    const source_plan *plan = &source->plan->source;
    devs_random *stream = &source->streams[STREAM_LOAD];
    item->type = plan->load_types[lottery_draw(&plan->load_draw, stream)];
    const load_type *type = &site->layout->load_types[item->type];
    item->length = (double)layout_draw_size(&type->length, stream);
    item->width = layout_draw_size(&type->width, stream);
    item->height = (double)layout_draw_size(&type->height, stream);
    item->width_class = layout_width_class(site->layout, item->width);
    item->tipping_rate = gravity * item->length / (item->height * site->layout->tip_margin);
    int outcome = lottery_draw(&plan->destination_draw, &source->streams[STREAM_DESTINATION]);
    item->stage = ways_set_out(item, &plan->destinations[outcome]);
}

void source_present(plant *site, equipment *source)
{
    load *item = pool_take(site, &site->loads, sizeof *item);
    if (!item)
        return;
    source_state *state = &source->source;
    *item = (load){
        .number = ++site->arrivals,
        .arrived = state->next_arrival,
        .asked = DEVS_NEVER,
        .stood_since = DEVS_NEVER,
        .holder = source,
        .alarm.purpose = ALARM_LOAD,
    };
    draw_load(site, source, item);
    state->arrivals++;
    state->next_arrival = arrival_after(source, state->next_arrival, &source->streams[STREAM_TIME]);
    source->held = item;
    source->usage.entered++;
    usage_count_load(source, 1);
    usage_change(source, ACTIVITY_NONE, ACTIVITY_BLOCKED);
    request_raise(site, item);
}

static void make_way(plant *site, equipment *source)
{
    source->held = NULL;
    usage_count_load(source, -1);
    usage_change(source, ACTIVITY_BLOCKED, ACTIVITY_NONE);
    await_next(site, source);
}

void source_release(plant *site, equipment *source)
{
    site->created++;
    source->usage.left++;
    make_way(site, source);
}

void source_lose(plant *site, equipment *source)
{
    site->lost++;
    pool_give(&site->loads, source->held);
    make_way(site, source);
}

uint64_t source_waiting(const equipment *source, devs_time now)
{
    const source_plan *plan = &source->plan->source;
    if (!source->held)
        return 0;
    uint64_t most = plan->limit - source->source.arrivals;
    devs_time arrival = source->source.next_arrival;
    if (arrival > now)
        return 1;
    if (plan->every.shape == ROUSE_FIXED) {
        devs_time every = devs_ticks(source->plant->sim, rouse_mean(&plan->every));
        uint64_t behind = every > 0 ? (uint64_t)((now - arrival) / every) + 1 : 0;
        return 1 + (behind < most ? behind : most);
    }
    devs_random stream = source->streams[STREAM_TIME];
    uint64_t behind = 0;
    for (; arrival <= now && behind < most; behind++)
        arrival = arrival_after(source, arrival, &stream);
    return 1 + behind;
}
