#include "model/json_building.h"
#include "simnet_compat/results/results.h"

const char *simnet_kind_name(node_kind kind)
{
    static const char *const names[] = {"source", "queue", "facility", "auxiliary"};
    return names[kind];
}

static double mean_level(const network *self, const level *counted)
{
    return self->now > self->began ? level_area(counted, self->now) / (double)(self->now - self->began)
                                   : (double)counted->value;
}

/* NAN of nothing. */
static double mean_time(const network *self, double ticks, uint64_t count)
{
    return count > 0 ? ticks / (double)count * simnet_units(self, 1) : NAN;
}

static json_t *with_queue(json_t *figures, const node *self)
{
    const node_figures *own = &self->figures;
    figures =
        with(figures, "capacity", self->plan->capacity == INT64_MAX ? json_null() : json_integer(self->plan->capacity));
    figures = with_number(figures, "mean_length", mean_level(self->network, &self->present));
    figures = with_number(figures, "mean_wait", mean_time(self->network, own->waited_ticks, own->out));
    figures = with_number(figures, "mean_wait_of_waiting", mean_time(self->network, own->waited_ticks, own->waited));
    return with_number(figures, "share_waiting", own->out > 0 ? (double)own->waited / (double)own->out : NAN);
}

static json_t *with_facility(json_t *figures, const node *self)
{
    const network *site = self->network;
    double servers = (double)self->plan->capacity;
    double busy = mean_level(site, &self->present);
    uint64_t spells = self->figures.idle_spells + (uint64_t)(self->plan->capacity - self->present.value);
    figures = with_count(figures, "servers", (uint64_t)self->plan->capacity);
    figures = with_number(with_number(figures, "mean_busy", busy), "load", busy / servers);
    figures = with_number(figures, "mean_blocked", mean_level(site, &self->blocked));
    figures =
        with_number(figures, "mean_blocked_time", mean_time(site, self->figures.waited_ticks, self->figures.waited));
    return with_number(figures, "mean_idle_time",
                       mean_time(site, (servers - busy) * (double)(site->now - site->began), spells));
}

static json_t *node_json(const node *self)
{
    json_t *routes = json_array();
    for (const branch *way = self->branches; way < self->branches + self->plan->branch_count; way++)
        routes = with(
            routes, NULL,
            json_pack("{s:s, s:I}", "to", way->to ? way->to->plan->name : "TERM", "count", (json_int_t)way->count));
    json_t *figures =
        json_pack("{s:s, s:I, s:I, s:I, s:I, s:o}", "type", simnet_kind_name(self->plan->kind), "in",
                  (json_int_t)self->figures.in, "out", (json_int_t)self->figures.out, "residing",
                  (json_int_t)self->present.value, "destroyed", (json_int_t)self->figures.destroyed, "routes", routes);
    if (self->plan->kind == NODE_SOURCE)
        return figures;
    figures = with_count(figures, "most", (uint64_t)self->figures.most);
    if (self->plan->kind == NODE_AUXILIARY)
        return with_number(figures, "mean_length", mean_level(self->network, &self->present));
    return self->plan->kind == NODE_QUEUE ? with_queue(figures, self) : with_facility(figures, self);
}

/* A RUN.END that has no finite value is null, and no fault. */
static json_t *variable_json(network *self, int number)
{
    const variable_plan *plan = &self->plan->variables[number];
    const variable *own = &self->variables[number];
    if (plan->kind == VARIABLE_FINAL)
        return with_number(json_object(), "value", simnet_evaluate(self, plan->value, NULL, NULL));
    const tally *observed = &own->observed;
    bool is_timed = plan->kind == VARIABLE_TIMED;
    double timed_mean = self->now > self->began ? own->area / (double)(self->now - self->began) : own->last;
    json_t *figures = with_number(json_object(), "mean", is_timed ? timed_mean : tally_mean(observed));
    figures = with_number(with_number(with_number(figures, "min", own->least), "max", own->most), "last", own->last);
    return is_timed
               ? figures
               : with_number(with_count(figures, "count", observed->count), "deviation", tally_deviation(observed));
}

static json_t *run_json(network *self, devs_time now)
{
    self->now = self->stopped < now ? self->stopped : now;
    self->is_over = true;
    simnet_follow_variables(self);
    json_t *nodes = json_object();
    json_t *variables = json_object();
    json_t *scalars = json_object();
    for (const node *each = self->nodes; each < self->nodes + self->plan->node_count; each++)
        nodes = with(nodes, each->plan->name, node_json(each));
    for (int at = 0; at < self->plan->variable_count; at++)
        variables = with(variables, self->plan->variables[at].name, variable_json(self, at));
    for (int at = 0; at < self->plan->scalar_count; at++)
        scalars = with_number(scalars, self->plan->scalars[at].name, self->scalars[at]);
    self->is_over = false;
    return json_pack("{s:f, s:o, s:o, s:o}", "observed_time", simnet_units(self, self->now - self->began), "nodes",
                     nodes, "variables", variables, "scalars", scalars);
}

/* `all` is an array of trees of one shape. A null counts in no mean. */
static json_t *mean_of(const json_t *all)
{
    json_t *first = json_array_get(all, 0);
    if (!json_is_object(first) && !json_is_array(first)) {
        tally numbers = {0};
        for (size_t run = 0; run < json_array_size(all); run++)
            if (json_is_number(json_array_get(all, run)))
                tally_add(&numbers, json_number_value(json_array_get(all, run)));
        return numbers.count > 0 ? json_real(tally_mean(&numbers)) : json_incref(first);
    }
    json_t *mean = json_is_object(first) ? json_object() : json_array();
    void *member = json_object_iter(first);
    for (size_t at = 0; at < json_object_size(first) + json_array_size(first);
         at++, member = json_object_iter_next(first, member)) {
        const char *key = json_object_iter_key(member);
        json_t *parts = json_array();
        for (size_t run = 0; run < json_array_size(all); run++)
            parts = with(parts, NULL,
                         json_incref(key ? json_object_get(json_array_get(all, run), key)
                                         : json_array_get(json_array_get(all, run), at)));
        mean = with(mean, key, mean_of(parts));
        json_decref(parts);
    }
    return mean;
}

json_t *simnet_results(network *runs, devs_time now)
{
    if (runs->plan->runs == 1)
        return run_json(runs, now);
    json_t *all = json_array();
    for (int run = 0; run < runs->plan->runs; run++)
        all = with(all, NULL, run_json(&runs[run], now));
    return with(mean_of(all), "runs", all);
}
