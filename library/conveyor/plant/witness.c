#include "library/conveyor/plant/witness.h"

#include "library/conveyor/plant/reserve.h"
#include "library/conveyor/plant/store_stock.h"
#include "library/conveyor/plant/waiting.h"

#include <string.h>

conveyor_load_facts witness_facts(const plant *site, const load *item)
{
    conveyor_load_facts facts = {
        .number = item->number,
        .type = item->type,
        .length = item->length / MICROMETRES_PER_METRE,
        .width = (double)item->width / MICROMETRES_PER_METRE,
        .height = item->height / MICROMETRES_PER_METRE,
        .arrived = devs_units(site->sim, item->arrived),
    };
    memcpy(facts.attributes, item->attributes, sizeof facts.attributes);
    return facts;
}

double witness_time(const plant *site)
{
    return devs_units(site->sim, site->now);
}

void witness_tell_rules(plant *site, conveyor_happening what, const load *item, const equipment *place)
{
    if (site->reserving) {
        /* Loads leave a loop, or settle their way through it, only at splits and into stores. */
        if (what == CONVEYOR_LEFT && (place->plan->exit_count > 1 || (place->successor && place->successor->is_store)))
            reserve_note_leaving(site, place);
        if (!site->reserving->has_own_rules)
            return;
    }
    if (site->rules->notice) {
        conveyor_notice notice = {witness_time(site), what, witness_facts(site, item), index_of(place)};
        site->rules->notice(site->rules->data, &notice);
    }
    waiting_review(site, &site->waiting_for_rule);
    if (site->rule_holds_calls)
        store_prompt_all_callers(site);
}

static rouse_piece piece_in(const plant *site, const load *item, const equipment *place)
{
    return (rouse_piece){
        .time = site->now,
        .subject = site->layout->load_types[item->type].name,
        .number = item->number,
        .place = place->plan->id,
        .line = 1,
        .lines = 1,
        .length = item->length / MICROMETRES_PER_METRE,
        .width = (double)item->width / MICROMETRES_PER_METRE,
    };
}

void witness_state(const equipment *place, const char *state, double value)
{
    const plant *site = place->plant;
    if (site->tracer.mark)
        site->tracer.mark(site->tracer.data, &(rouse_mark){site->now, place->plan->id, state, value, place->work.time});
}

static void trace_motion(plant *site, load *item)
{
    trace_memory *last = &item->traced;
    motion_piece motion = drive_motion(item->drive, site->now);
    double foreseen = last->speed + last->accel * motion_seconds(site->now - last->time);
    bool is_same = motion.accel == last->accel && fabs(motion.speed - foreseen) < speed_tolerance(0);
    chain_remove(&last->link);
    if (is_same && !last->has_entered)
        return;
    *last = (trace_memory){.time = site->now, .speed = motion.speed, .accel = motion.accel};

    rouse_piece piece = piece_in(site, item, item->front->conveyor);
    piece.line = item->front->line + 1;
    piece.lines = item->front->lines;
    double position = motion.position - item->front->start;
    piece.position = position > item->drive->tolerance ? position / MICROMETRES_PER_METRE : 0;
    piece.speed = motion.speed / MICROMETRES_PER_METRE;
    piece.accel = motion.accel / MICROMETRES_PER_METRE;
    site->tracer.piece(site->tracer.data, &piece);
}

void witness_motion(plant *site, load *item)
{
    if (site->tracer.piece)
        chain_append(&site->untraced, &item->traced.link);
}

void witness_entry(plant *site, load *item, const equipment *place)
{
    if (!site->tracer.piece)
        return;
    if (item->traced.has_entered)
        trace_motion(site, item);
    if (is_machine(place)) {
        chain_remove(&item->traced.link);
        rouse_piece piece = piece_in(site, item, place);
        site->tracer.piece(site->tracer.data, &piece);
        return;
    }
    item->traced.has_entered = true;
    witness_motion(site, item);
}

void witness_hand_over(const plant *site, const load *item, const equipment *sink)
{
    if (!site->tracer.piece)
        return;
    rouse_piece piece = piece_in(site, item, sink);
    piece.place = NULL;
    site->tracer.piece(site->tracer.data, &piece);
}

void witness_ride(const plant *site, const load *item, const equipment *sorter, motion_piece motion)
{
    if (!site->tracer.piece)
        return;
    rouse_piece piece = piece_in(site, item, sorter);
    piece.position = motion.position / MICROMETRES_PER_METRE;
    piece.speed = motion.speed / MICROMETRES_PER_METRE;
    site->tracer.piece(site->tracer.data, &piece);
}

void witness_flush(plant *site)
{
    while (!chain_is_empty(&site->untraced))
        trace_motion(site, OWNER_OF(site->untraced.next, load, traced.link));
}
