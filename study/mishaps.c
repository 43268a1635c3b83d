#include "study/mishaps.h"

#include <string.h>

#define MOST_ROWS 20

bool mishaps_note(mishaps *self, const run_record *record)
{
    if (self->runs++ == 0) {
        self->statuses = json_object();
        self->first = json_array();
    }
    json_t *count = json_object_get(self->statuses, record->status);
    if (count ? json_integer_set(count, json_integer_value(count) + 1)
              : json_object_set_new(self->statuses, record->status, json_integer(1)))
        return false;
    if (ended_well(record) || self->count++ >= MOST_MISHAPS_KEPT)
        return self->first != NULL;
    return json_array_append_new(self->first, json_pack("{s:I, s:s, s:f, s:s*}", "seed", (json_int_t)record->seed,
                                                        "status", record->status, "time", record->end_time, "error",
                                                        *record->error ? record->error : NULL)) == 0;
}

json_t *mishaps_add_to(const mishaps *self, json_t *object)
{
    json_t *own = self->runs == 0 ? json_pack("{s:i, s:{}, s:[]}", "runs", 0, "statuses", "stopped")
                                  : json_pack("{s:I, s:O, s:O}", "runs", (json_int_t)self->runs, "statuses",
                                              self->statuses, "stopped", self->first);
    if (json_object_update_new(object, own) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static void show_row(inquiry *owner, const mishaps *self, const char *label)
{
    rouse_summary *summary = &owner->result.summary;
    const json_t *first = json_array_get(self->first, 0);
    const char *error = json_string_value(json_object_get(first, "error"));
    const char *status = json_string_value(json_object_get(first, "status"));
    if (label)
        rouse_add_cell(summary, "%s", label);
    rouse_add_cell(summary, "%s of %s", rouse_count(self->count).text, rouse_count(self->runs).text);
    rouse_add_cell(summary, "%" JSON_INTEGER_FORMAT, json_integer_value(json_object_get(first, "seed")));
    if (error && strstr(error, status))
        rouse_add_cell(summary, "%s", error);
    else if (error)
        rouse_add_cell(summary, "%s: %s", status, error);
    else
        rouse_add_cell(summary, "%s at %s", status,
                       model_time(owner->kind, json_real_value(json_object_get(first, "time"))).text);
}

uint64_t mishaps_list(inquiry *owner, const mishaps *all, size_t count, const char *heading, const char *const *labels)
{
    const rouse_column columns[] = {
        {heading, false}, {"Runs", true}, {"Seed of the first", true}, {"What stopped it", false}, {0}};
    uint64_t total = 0;
    size_t rows = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i].count > 0 && rows == 0)
            rouse_add_table(&owner->result.summary, "Runs that stopped early", columns + !labels);
        if (all[i].count > 0 && rows++ < MOST_ROWS)
            show_row(owner, &all[i], labels ? labels[i] : NULL);
        total += all[i].count;
    }
    return total;
}

void mishaps_show(inquiry *owner, const mishaps *all, size_t count, const char *heading, const char *const *labels)
{
    uint64_t total = mishaps_list(owner, all, count, heading, labels);
    if (count == 1 && mostly_stop(all))
        rouse_add_note(&owner->result.summary,
                       "Most runs stopped early, so no mean describes the model; mend that first.");
    if (total > 0)
        rouse_add_note(&owner->result.summary,
                       "Runs that stopped early are in no mean, so the means may flatter the model: %s of them. "
                       "`run` with a run's --seed replays it.",
                       rouse_count(total).text);
}

void mishaps_release(mishaps *self)
{
    json_decref(self->statuses);
    json_decref(self->first);
}
