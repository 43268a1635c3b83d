#include "report/flows.h"

#include "base/array.h"
#include "model/json_building.h"
#include "report/page.h"

#include <rouse/process_boundary.h>
#include <stdlib.h>

#define KEY_SIZE 64

typedef struct watched_part {
    flows *all;
    devs_model model;
    int number;
} watched_part;

typedef struct flow_counter {
    const char *name;
    uint64_t value, marked;
    bool has_changed;
    int next_changed; /* as flows.changed */
} flow_counter;

void flows_catch_up(flows *self)
{
    while (self->changed) {
        flow_counter *counter = &self->counters[self->changed - 1];
        if (counter->value != counter->marked)
            film_add_mark(self->film, &(rouse_mark){self->time, counter->name, "", (double)counter->value, 0});
        counter->marked = counter->value;
        counter->has_changed = false;
        self->changed = counter->next_changed;
    }
}

static json_t *with_end(json_t *name, const watched_part *part, int port, bool is_input)
{
    const devs_class *ports = part && port >= 0 ? devs_class_of(part->all->sim, part->model) : NULL;
    name = with(name, NULL, part ? json_integer(part->number) : json_null());
    return with(name, NULL, ports ? page_text((is_input ? ports->inputs : ports->outputs)[port].name) : json_null());
}

static const char *name_of(flows *self, const process_passage *way, bool is_waiting)
{
    json_t *name = with_end(json_array(), way->from, way->output, false);
    name = is_waiting ? name : with_end(name, way->to, way->input, true);
    char *text = name ? json_dumps(name, JSON_COMPACT) : NULL;
    const char *kept = text ? arena_copy_text(&self->memory, text) : NULL;
    free(text);
    json_decref(name);
    return kept;
}

/* Its number, or -1 if memory is short. */
static int add_counter(flows *self, const char *key, const char *name)
{
    const char *kept = arena_copy_text(&self->memory, key);
    if (!ARRAY_RESERVE(self->counters, self->capacity, self->count + 1) || !name || !kept ||
        !name_map_put(&self->numbers, kept, (int)self->count))
        return -1;
    self->counters[self->count] = (flow_counter){.name = name};
    return (int)self->count++;
}

/* The counter that is about to change, or NULL if memory is short. */
static flow_counter *change(flows *self, const process_passage *way, bool is_waiting)
{
    const watched_part *from = way->from;
    const watched_part *to = way->to;
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "%d %d %d %d %d", from ? from->number : -1, way->output, to ? to->number : -1, way->input,
             is_waiting);
    int number = name_map_find(&self->numbers, key);
    number = number < 0 ? add_counter(self, key, name_of(self, way, is_waiting)) : number;
    self->film->no_memory |= number < 0;
    if (number < 0)
        return NULL;
    if (devs_clock(self->sim) != self->time)
        flows_catch_up(self);
    self->time = devs_clock(self->sim);
    flow_counter *counter = &self->counters[number];
    if (!counter->has_changed) {
        counter->has_changed = true;
        counter->next_changed = self->changed;
        self->changed = number + 1;
    }
    return counter;
}

static void on_passage(const process_passage *passage)
{
    const watched_part *part = passage->from ? passage->from : passage->to;
    flow_counter *counter = change(part->all, passage, false);
    if (counter)
        counter->value++;
}

static void on_waiting(void *data, int output, uint64_t count)
{
    const watched_part *part = data;
    flow_counter *counter = change(part->all, &(process_passage){.from = data, .output = output}, true);
    if (counter)
        counter->value = count;
}

void flows_watch(flows *self, devs_sim *sim, devs_model part, int number)
{
    static const process_boundary_observer observer = {on_passage, on_waiting};
    process_boundary *boundary = process_boundary_of(sim, part);
    watched_part *watched = arena_copy(&self->memory, &(watched_part){self, part, number}, 1, sizeof *watched);
    self->sim = sim;
    self->film->no_memory |= !watched;
    if (boundary && watched)
        process_boundary_observe(boundary, &observer, watched);
}

void flows_release(flows *self)
{
    name_map_release(&self->numbers);
    free(self->counters);
    arena_release(&self->memory);
}
