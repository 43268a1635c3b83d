#include "library/conveyor/plant/store_room.h"

void store_count_leg(const leg *claim, int change)
{
    store_state *state = &claim->conveyor->store;
    for (int line = claim->line; line < leg_end_line(claim); line++) {
        state->legs[line] += change;
        state->kept[line] += claim->keeps ? change : 0;
        state->spans[line] += line + 1 < leg_end_line(claim) ? change : 0;
    }
}

static void change_booking(const load *item, int change)
{
    equipment *store = item->booked;
    int end = item->booked_line + lines_covered(store->plan, item->width);
    for (int line = item->booked_line; line < end; line++)
        store->store.booked[line] += change * (item->length + store->gap);
}

void store_book(equipment *store, load *item, int line)
{
    item->booked = store;
    item->booked_line = line;
    change_booking(item, 1);
}

void store_cancel_booking(load *item)
{
    if (item->booked)
        change_booking(item, -1);
    item->booked = NULL;
}

double store_fullness(const equipment *store)
{
    double taken = store->claimed;
    for (int line = 0; line < store->lines; line++)
        taken += store->store.booked[line];
    return taken / (store->length * store->lines);
}

/* A belt takes a load only by carrying all that is tied to those lines forward, so its room is the way that the
 * foremost of them has left. While some are being called off, that way is not known. */
static double belt_room(const equipment *store, int first, int end)
{
    const store_state *state = &store->store;
    double parked_tail = store->gap + (double)store->plan->conveyor.overlap;
    double way_left = INFINITY;
    double still_to_move = 0;
    bool some_leave = false;
    for (int line = first; line < end; line++) {
        some_leave |= state->kept[line] < state->legs[line];
        if (state->kept[line] == 0)
            continue;
        const leg *foremost = store->line[line].first;
        const leg *last = store->line[line].last;
        double front = leg_tail(foremost, store->plant->now).position + foremost->load->length;
        way_left = lesser(way_left, store->length - front);
        still_to_move = greater(still_to_move, parked_tail - leg_tail(last, store->plant->now).position);
    }
    if (way_left == INFINITY)
        return store->length - (double)store->plan->conveyor.overlap;
    return some_leave ? 0 : way_left - still_to_move;
}

static bool is_next_on_its_lines(const leg *claim, const leg *const *next)
{
    for (int line = claim->line; line < leg_end_line(claim); line++)
        if (next[line] != claim)
            return false;
    return true;
}

/* How far along the lines one more load would get, once all that stay have closed up. */
static double roller_room(const equipment *store, int first, int end)
{
    const leg *next[CONVEYOR_MAX_LINES] = {0};
    double reach[CONVEYOR_MAX_LINES] = {0};
    for (int line = 0; line < store->lines; line++) {
        next[line] = store->line[line].first;
        reach[line] = store->length;
    }
    for (int line = 0; line < store->lines;) {
        const leg *claim = next[line];
        if (!claim || !is_next_on_its_lines(claim, next)) {
            line++;
            continue;
        }
        double front = INFINITY;
        for (int at = claim->line; at < leg_end_line(claim); at++)
            front = lesser(front, reach[at]);
        for (int at = claim->line; at < leg_end_line(claim); at++) {
            reach[at] = claim->keeps ? front - claim->load->length - store->gap : reach[at];
            next[at] = claim->behind[at];
        }
        line = 0;
    }
    double room = INFINITY;
    for (int line = first; line < end; line++)
        room = lesser(room, reach[line]);
    return room;
}

bool store_has_room(const equipment *store, const load *item, int line, room_kind room)
{
    int first = line;
    int end = line + lines_covered(store->plan, item->width);
    double needed = item->length + store->gap - distance_tolerance(store->speed);
    if (room == ROOM_SOME_DAY)
        return store->length - (double)store->plan->conveyor.overlap >= needed;
    while (store->kind == KIND_BELT && first > 0 && store->store.spans[first - 1] > 0)
        first--;
    while (store->kind == KIND_BELT && store->store.spans[end - 1] > 0)
        end++;
    double booked = 0;
    for (int at = first; at < end && room == ROOM_UNBOOKED; at++)
        booked = greater(booked, store->store.booked[at]);
    double free_length = store->kind == KIND_BELT ? belt_room(store, first, end) : roller_room(store, first, end);
    return free_length - booked >= needed;
}
