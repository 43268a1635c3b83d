#include "pilgrim_compat/engine/series.h"

#include "base/array.h"
#include "pilgrim_compat/engine/nodes.h"
#include "pilgrim_compat/engine/signals.h"

#include <stdlib.h>

#define INTERVALS 500
#define MOST_PATH_POINTS 20000

typedef struct recorder {
    struct recorder *next_of_node, *next;
    series_kind kind;
    int number;
    double balance, since;
    struct {
        series_point *items;
        size_t count, capacity;
    } path;
    bool is_cut_off;
    struct {
        double sum, weight;
    } intervals[INTERVALS];
} recorder;

void series_ask(int number, series_kind kind)
{
    recorder **end = &WORLD->recorders;
    for (; *end; end = &(*end)->next) {
        if ((*end)->number == number && (*end)->kind == kind)
            return;
    }
    if (number == 0)
        return;
    *end = arena_take(&WORLD->memory, 1, sizeof **end);
    if (!*end) {
        end_for_want_of_memory();
        return;
    }
    (*end)->kind = kind;
    (*end)->number = number;
}

static series_kind kind_for(pilgrim_type type)
{
    switch (type) {
    case PILGRIM_QUEUE:
    case PILGRIM_DYNAM:
        return SERIES_DELAY;
    case PILGRIM_TERM:
        return SERIES_FLOW;
    case PILGRIM_PROC:
        return SERIES_PATH;
    default:
        return SERIES_BALANCE;
    }
}

void pilgrim_sknot(int number)
{
    const node *watched = node_find(number);
    if (!signals_are_heard("sknot"))
        return;
    if (WORLD->stage == STAGE_SETTING_UP)
        series_ask(number, kind_for(watched ? watched->written_type : PILGRIM_SEND));
    else
        fault_at(speaking_node(), "sknot is inside `network`; put it before");
}

/* A series of a node that is missing, or of the wrong type, stays empty. It changes no figure. */
void series_settle(void)
{
    for (recorder *next = WORLD->recorders; next; next = next->next) {
        node *watched = node_find(next->number);
        if (!watched)
            continue;
        next->next_of_node = watched->recorders;
        next->balance = watched->shown.saldo;
        watched->recorders = next;
    }
}

static double interval_length(void)
{
    return units_of(WORLD->horizon) / INTERVALS;
}

static int interval_at(double time)
{
    return (int)fmin(time / interval_length(), INTERVALS - 1);
}

static recorder *recorder_of(const node *self, series_kind kind)
{
    recorder *found = self->recorders;
    while (found && found->kind != kind)
        found = found->next_of_node;
    return found;
}

static void observe(const node *self, series_kind kind, double value)
{
    recorder *own = recorder_of(self, kind);
    if (!own)
        return;
    int interval = interval_at(units_of(WORLD->now));
    own->intervals[interval].sum += value;
    own->intervals[interval].weight++;
}

void series_note_delay(node *self, double delay)
{
    observe(self, SERIES_DELAY, delay);
}

void series_note_arrival(node *self)
{
    observe(self, SERIES_FLOW, 1);
}

static void hold_balance_until_now(recorder *own)
{
    double now = units_of(WORLD->now);
    for (int interval = interval_at(own->since); own->since < now; interval++) {
        double end = interval == INTERVALS - 1 ? now : fmin(now, (interval + 1) * interval_length());
        own->intervals[interval].sum += own->balance * (end - own->since);
        own->intervals[interval].weight += end - own->since;
        own->since = end;
    }
}

void series_note_balance(node *self, double balance)
{
    recorder *own = recorder_of(self, SERIES_BALANCE);
    if (!own)
        return;
    hold_balance_until_now(own);
    own->balance = balance;
}

void series_note_location(node *self, location at)
{
    recorder *own = recorder_of(self, SERIES_PATH);
    if (!own)
        return;
    size_t count = own->path.count;
    if (count > 0 && own->path.items[count - 1].x == at.x && own->path.items[count - 1].y == at.y)
        return;
    own->is_cut_off = own->path.count == MOST_PATH_POINTS;
    if (own->is_cut_off)
        return;
    if (!ARRAY_RESERVE(own->path.items, own->path.capacity, own->path.count + 1)) {
        end_for_want_of_memory();
        return;
    }
    own->path.items[own->path.count++] = (series_point){at.x, at.y};
}

static bool gather_intervals(recorder *own, watched_series *series, arena *memory)
{
    series_point *points = arena_take(memory, INTERVALS, sizeof *points);
    if (!points)
        return false;
    if (own->kind == SERIES_BALANCE)
        hold_balance_until_now(own);

    double now = units_of(WORLD->now);
    series->points = points;
    for (int interval = 0; interval < INTERVALS && interval * interval_length() < now; interval++) {
        double start = interval * interval_length();
        double length = fmin(interval_length(), now - start);
        double weight = own->kind == SERIES_FLOW ? length : own->intervals[interval].weight;
        if (weight > 0)
            points[series->count++] = (series_point){start + length / 2, own->intervals[interval].sum / weight};
    }
    return true;
}

bool series_gather(pilgrim_findings *findings, arena *memory)
{
    size_t count = 0;
    for (const recorder *next = WORLD->recorders; next; next = next->next)
        count++;
    watched_series *all = arena_take(memory, count, sizeof *all);
    findings->series = all;
    for (recorder *next = WORLD->recorders; all && next; next = next->next) {
        watched_series *series = &all[findings->series_count++];
        *series = (watched_series){next->kind, next->number, next->path.items, next->path.count, next->is_cut_off};
        if (next->kind != SERIES_PATH && node_find(next->number) && !gather_intervals(next, series, memory))
            return false;
    }
    return all != NULL;
}

void series_release(void)
{
    for (const recorder *next = WORLD->recorders; next; next = next->next)
        free(next->path.items);
}
