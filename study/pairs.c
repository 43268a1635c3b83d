#include "study/pairs.h"

#include "model/json_building.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A difference this small beside the figures is their rounding. */
#define ROUNDING 1e-12

static bool observe(sample_row *row, size_t column, double value)
{
    sample *own = sample_at(row, column);
    if (own)
        sample_add(own, value);
    return own != NULL;
}

static bool take_value(pairs *self, size_t side, size_t column, double value)
{
    if (!observe(&self->alone[side], column, value))
        return false;
    if (side == SIDE_A)
        return observe(&self->held, column, value);
    const sample *partner = sample_of(&self->held, column);
    if (!self->is_holding || partner->count == 0 || isnan(value))
        return true;
    return observe(&self->sides[SIDE_A], column, partner->mean) && observe(&self->sides[SIDE_B], column, value) &&
           observe(&self->differences, column, value - partner->mean);
}

bool pairs_take(pairs *self, const run_record *record)
{
    rouse_problem *problem = self->metrics.inquiry->problem;
    if (!mishaps_note(&self->mishaps[record->variant], record))
        return rouse_fail_no_memory(problem);
    if (record->variant == SIDE_A) {
        self->is_holding = ended_well(record);
        if (self->held.items)
            memset(self->held.items, 0, self->held.capacity * sizeof(sample));
    }
    if (record->variant == SIDE_B)
        sample_add(&self->stops, (double)self->is_holding - (double)ended_well(record));
    if (!ended_well(record))
        return true;

    self->count += record->variant == SIDE_B && self->is_holding;
    for (size_t i = 0; i < record->value_count; i++) {
        int column = metric_observe(&self->metrics, record->values[i].metric, record->values[i].value);
        if (column < 0 || !take_value(self, record->variant, (size_t)column, record->values[i].value))
            return rouse_fail_no_memory(problem);
    }
    return true;
}

static const char *verdict_on(const sample *difference, double rounding)
{
    if (difference->count > 0 && difference->least >= -rounding && difference->most <= rounding)
        return "same";
    if (!(fabs(difference->mean) > sample_half_width(difference)))
        return "unclear";
    return difference->mean > 0 ? "higher" : "lower";
}

const char *pairs_verdict(const pairs *self, size_t column)
{
    return verdict_on(sample_of(&self->differences, column),
                      ROUNDING * fabs(sample_of(&self->sides[SIDE_A], column)->mean));
}

const char *pairs_verdict_on_stops(const pairs *self)
{
    return verdict_on(&self->stops, 0);
}

json_t *pairs_json(const pairs *self)
{
    json_t *metrics = json_object();
    for (size_t column = 0; column < self->metrics.count; column++) {
        const sample *difference = sample_of(&self->differences, column);
        if (difference->count == 0)
            continue;
        json_t *own = json_pack("{s:f, s:f, s:f, s:o, s:I, s:s}", "a", sample_of(&self->sides[SIDE_A], column)->mean,
                                "b", sample_of(&self->sides[SIDE_B], column)->mean, "difference", difference->mean,
                                "interval", interval_json(difference->mean, sample_half_width(difference)), "runs",
                                (json_int_t)difference->count, "verdict", pairs_verdict(self, column));
        metrics = with(metrics, self->metrics.columns[column].name, own);
    }
    return metrics;
}

void pairs_release(pairs *self)
{
    for (int side = 0; side < SIDES; side++) {
        free(self->sides[side].items);
        free(self->alone[side].items);
        mishaps_release(&self->mishaps[side]);
    }
    free(self->differences.items);
    free(self->held.items);
    metrics_release(&self->metrics);
}
