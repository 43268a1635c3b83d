/* Builds a system, and checks what its user asks of it. */
#include "library/dynamics/system.h"

#include "base/array.h"

#include <math.h>
#include <stdlib.h>

enum {
    NO_VARIABLE = -2,
    MOST_DEPTH = 1000
};

static bool is_sound(const dynamics_system *system)
{
    return system && !*devs_error(system->sim);
}

static void *take(dynamics_system *system, size_t count, size_t size)
{
    void *memory = arena_take(&system->memory, count, size);
    if (!memory)
        devs_fail_no_memory(system->sim);
    return memory;
}

static variable *variable_at(dynamics_system *system, int index, const char *asker)
{
    if (!system)
        return NULL;
    if (index >= 0 && (size_t)index < system->count)
        return system->variables[index];
    devs_refuse(system->sim, "%s: %d is no variable; use what a dynamics_add function returned", asker, index);
    return NULL;
}

static variable *stock_at(dynamics_system *system, int index, const char *asker)
{
    variable *found = variable_at(system, index, asker);
    if (!found || holds_amount(found))
        return found;
    devs_refuse(system->sim, "%s: '%s' is not a stock or a parameter", asker, found->name);
    return NULL;
}

static variable *add_variable(dynamics_system *system, const char *name, variable_kind kind)
{
    if (!is_sound(system))
        return NULL;
    if (!name || !*name || name_map_find(&system->names, name) >= 0) {
        devs_refuse(system->sim, "the variable '%s' needs a name of its own", name ? name : "");
        return NULL;
    }
    variable *self = take(system, 1, sizeof *self);
    const char *copy = arena_copy_text(&system->memory, name);
    if (!self || !copy || !ARRAY_RESERVE(system->variables, system->capacity, system->count + 1) ||
        !name_map_put(&system->names, copy, (int)system->count)) {
        devs_fail_no_memory(system->sim);
        return NULL;
    }
    *self = (variable){.system = system, .name = copy, .kind = kind};
    system->variables[system->count++] = self;
    return self;
}

static int newest(const dynamics_system *system)
{
    return is_sound(system) ? (int)system->count - 1 : NO_VARIABLE;
}

dynamics_system *dynamics_create(devs_sim *sim, const char *name, double tolerance)
{
    return dynamics_create_in(sim, devs_root(sim), name, tolerance);
}

dynamics_system *dynamics_create_in(devs_sim *sim, devs_model parent, const char *name, double tolerance)
{
    if (!(tolerance >= 1e-12 && tolerance <= 0.1)) {
        devs_refuse(sim, "the tolerance is %g; choose one from 1e-12 to 0.1, such as 1e-4", tolerance);
        return NULL;
    }
    dynamics_system *system = malloc(sizeof *system);
    if (!system) {
        devs_fail_no_memory(sim);
        return NULL;
    }
    *system = (dynamics_system){.sim = sim, .tolerance = tolerance, .figures_since = devs_clock(sim)};
    if (add_variable(system, "DYNAMICS_TIME", VARIABLE_TIME))
        stock_ports_add_model(system, parent, name);
    if (system->clock.generation)
        return system;
    dynamics_destroy(system);
    return NULL;
}

void dynamics_destroy(dynamics_system *system)
{
    if (!system)
        return;
    name_map_release(&system->names);
    arena_release(&system->memory);
    free(system->variables);
    free(system);
}

static int add_amount(dynamics_system *system, const char *name, variable_kind kind, double value)
{
    variable *self = add_variable(system, name, kind);
    if (!self)
        return NO_VARIABLE;
    curve level = {devs_clock(system->sim), {.position = value}};
    self->curves = (stock_curves){level, level};
    self->peak = fabs(value);
    self->figures = (stock_figures){.until = level.since, .least = value, .most = value};
    self->model = devs_add(system->sim, system->model, &dynamics_stock_class, name, &self);
    return newest(system);
}

int dynamics_add_stock(dynamics_system *system, const char *name, double initial)
{
    return add_amount(system, name, VARIABLE_STOCK, initial);
}

int dynamics_add_parameter(dynamics_system *system, const char *name, double value)
{
    return add_amount(system, name, VARIABLE_PARAMETER, value);
}

static variable *add_formula(dynamics_system *system, const char *name, variable_kind kind, dynamics_formula formula)
{
    if (!is_sound(system))
        return NULL;
    if (formula.input_count < 0 || formula.input_count > DYNAMICS_MOST_INPUTS) {
        devs_refuse(system->sim, "a formula has %d inputs, and the limit is %d; gather some in an auxiliary",
                    formula.input_count, DYNAMICS_MOST_INPUTS);
        return NULL;
    }
    int depth = 0;
    for (int at = 0; at < formula.input_count; at++) {
        const variable *input = variable_at(system, formula.inputs[at], name ? name : "");
        depth = input && input->depth > depth ? input->depth : depth;
    }
    if (depth >= MOST_DEPTH)
        devs_refuse(system->sim, "a chain of formulas is longer than the limit of %d", MOST_DEPTH);
    variable *self = add_variable(system, name, kind);
    if (self) {
        self->formula = formula;
        self->depth = depth + 1;
    }
    return self;
}

int dynamics_add_auxiliary(dynamics_system *system, const char *name, dynamics_formula value)
{
    add_formula(system, name, VARIABLE_AUXILIARY, value);
    return newest(system);
}

static void tell(devs_context *ctx, const variable *stock, stock_interrupt told)
{
    if (ctx)
        devs_interrupt(ctx, stock->model, &told, sizeof told);
    else
        devs_inject_interrupt(stock->system->sim, stock->model, &told, sizeof told);
}

/* A stock that is asleep must plan anew for a threshold, a reader or a chart. */
static void rouse_if_asleep(const variable *stock)
{
    if (stock->has_started)
        tell(stock->system->acting, stock, (stock_interrupt){.news = NEWS_INCREASE});
}

static void add_reader(variable *stock, variable *flow)
{
    variable_link *link = take(stock->system, 1, sizeof *link);
    if (!link)
        return;
    *link = (variable_link){stock->readers, flow};
    stock->readers = link;
    rouse_if_asleep(stock);
}

static void subscribe(variable *flow, variable *to)
{
    if (to->visit == flow->system->walk)
        return;
    to->visit = flow->system->walk;
    flow->has_function |= to->formula.function != NULL;
    flow->reads_time |= to->kind == VARIABLE_TIME;
    if (holds_amount(to))
        add_reader(to, flow);
    for (int at = 0; at < to->formula.input_count; at++)
        subscribe(flow, flow->system->variables[to->formula.inputs[at]]);
}

static void attach(variable *flow, flow_end *end, int index, double sign)
{
    variable *stock = index == DYNAMICS_OUTSIDE ? NULL : variable_at(flow->system, index, flow->name);
    *end = (flow_end){flow, stock, .sign = sign};
    if (stock && stock->kind != VARIABLE_STOCK)
        devs_refuse(flow->system->sim, "%s: '%s' is not a stock, so nothing flows there", flow->name, stock->name);
    else if (stock)
        net_flow_join(end);
}

int dynamics_add_flow(dynamics_system *system, const char *name, int from, int to, dynamics_formula rate)
{
    variable *self = add_formula(system, name, VARIABLE_FLOW, rate);
    if (!self)
        return NO_VARIABLE;
    if (from == to)
        devs_refuse(system->sim, "%s: it ends where it begins; give it two different ends", name);
    attach(self, &self->ends[0], from, -1);
    attach(self, &self->ends[1], to, 1);
    self->amount.since = devs_clock(system->sim);
    self->step = 1;
    self->model = devs_add(system->sim, system->model, &dynamics_flow_class, name, &self);
    system->walk++;
    subscribe(self, self);
    return newest(system);
}

static void add_threshold(dynamics_system *system, int index, threshold wanted)
{
    variable *stock = stock_at(system, index, "a threshold");
    threshold *line = stock ? take(system, 1, sizeof *line) : NULL;
    if (!line)
        return;
    if (!wanted.action || !isfinite(wanted.level)) {
        devs_refuse(system->sim, "a threshold of '%s' needs an action and a finite level", stock->name);
        return;
    }
    *line = wanted;
    line->is_beyond = (dynamics_value(system, index) - line->level) * line->direction > 0;
    line->due = DEVS_NEVER;
    threshold **end = &stock->thresholds;
    while (*end && (*end)->level * (*end)->direction <= line->level * line->direction)
        end = &(*end)->next;
    line->next = *end;
    *end = line;
    rouse_if_asleep(stock);
}

void dynamics_on_rise(dynamics_system *system, int stock, double level, dynamics_action *action, void *data)
{
    add_threshold(system, stock, (threshold){.level = level, .direction = 1, .action = action, .data = data});
}

void dynamics_on_fall(dynamics_system *system, int stock, double level, dynamics_action *action, void *data)
{
    add_threshold(system, stock, (threshold){.level = level, .direction = -1, .action = action, .data = data});
}

void dynamics_set(devs_context *ctx, dynamics_system *system, int index, double value)
{
    const variable *stock = stock_at(system, index, "dynamics_set");
    if (stock)
        tell(ctx, stock, (stock_interrupt){NEWS_SET, .amount = value});
}

void dynamics_increase(devs_context *ctx, dynamics_system *system, int index, double amount)
{
    const variable *stock = stock_at(system, index, "dynamics_increase");
    if (stock)
        tell(ctx, stock, (stock_interrupt){NEWS_INCREASE, .amount = amount});
}

double dynamics_value(dynamics_system *system, int index)
{
    variable *found = variable_at(system, index, "dynamics_value");
    return found ? formula_value(found, 0, true) : NAN;
}

void dynamics_chart(dynamics_system *system, int index)
{
    variable *stock = stock_at(system, index, "dynamics_chart");
    if (!stock || stock->figures.points)
        return;
    stock->figures.points = take(system, MOST_POINTS, sizeof *stock->figures.points);
    figures_follow(stock);
    rouse_if_asleep(stock);
}
