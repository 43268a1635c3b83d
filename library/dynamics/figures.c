/* Means, extremes and charts of stocks, and totals of flows. */
#include "library/dynamics/system.h"

#include "model/json_building.h"

#include <math.h>

/* A full chart keeps the lowest and the highest of every four points, so that peaks survive. */
static void thin_out(stock_figures *figures)
{
    int kept = 0;
    for (int first = 0; first < figures->point_count; first += 4) {
        int low = first;
        int high = first + 3;
        for (int at = first; at < first + 4; at++) {
            low = figures->points[at][1] < figures->points[low][1] ? at : low;
            high = figures->points[at][1] > figures->points[high][1] ? at : high;
        }
        int order[2] = {low < high ? low : high, low < high ? high : low};
        for (int at = 0; at < 2; at++, kept++) {
            figures->points[kept][0] = figures->points[order[at]][0];
            figures->points[kept][1] = figures->points[order[at]][1];
        }
    }
    figures->point_count = kept;
    figures->spacing = 2 * (figures->points[kept - 1][0] - figures->points[0][0]) / kept;
}

/* The newest point is provisional: the next replaces it unless it is a spacing after the one before, or a turn. */
static void add_point(stock_figures *figures, double time, double value)
{
    int count = figures->point_count;
    if (count >= 2) {
        const double *last = figures->points[count - 1];
        const double *before = figures->points[count - 2];
        if (last[0] == time && last[1] == value)
            return;
        if (last[0] - before[0] < figures->spacing / 2 && (last[1] - before[1]) * (value - last[1]) > 0)
            figures->point_count--;
    }
    if (figures->point_count == MOST_POINTS)
        thin_out(figures);
    figures->points[figures->point_count][0] = time;
    figures->points[figures->point_count++][1] = value;
}

static void note_extreme(stock_figures *figures, double value)
{
    figures->least = lesser(figures->least, value);
    figures->most = greater(figures->most, value);
}

void figures_follow(variable *stock)
{
    const devs_sim *sim = stock->system->sim;
    stock_figures *figures = &stock->figures;
    motion_piece course = curve_at(stock->system, stock->curves.exact, figures->until);
    double span = devs_units(sim, devs_clock(sim) - figures->until);
    double value = motion_after(course, span).position;
    figures->until = devs_clock(sim);
    figures->area += motion_mean_position(course, span) * span;
    note_extreme(figures, value);

    double turn = -course.speed / course.accel;
    if (turn > 0 && turn < span)
        note_extreme(figures, motion_after(course, turn).position);
    if (figures->points)
        add_point(figures, devs_units(sim, figures->until), value);
}

static double amount_flowed(const variable *flow)
{
    return curve_at(flow->system, flow->amount, devs_clock(flow->system->sim)).position;
}

void dynamics_restart_figures(dynamics_system *system)
{
    if (!system)
        return;
    system->figures_since = devs_clock(system->sim);
    for (size_t at = 0; at < system->count; at++) {
        variable *self = system->variables[at];
        if (self->kind == VARIABLE_FLOW)
            self->amount_before = amount_flowed(self);
        if (!holds_amount(self))
            continue;
        figures_follow(self);
        self->figures.area = 0;
        self->figures.least = self->figures.most = curve_at(system, self->curves.exact, self->figures.until).position;
    }
}

static double span_measured(const dynamics_system *system)
{
    return devs_units(system->sim, devs_clock(system->sim) - system->figures_since);
}

/* One row of a table, and the same as a member of `rows`. The keys end with NULL. */
static json_t *with_row(json_t *rows, rouse_summary *summary, const char *name, const char *const *keys,
                        const double *values)
{
    json_t *row = json_object();
    rouse_add_cell(summary, "%s", name);
    for (int at = 0; keys[at]; at++) {
        rouse_add_cell(summary, isfinite(values[at]) ? "%.6g" : "-", values[at]);
        row = with_number(row, keys[at], values[at]);
    }
    return with(rows, name, row);
}

static json_t *stocks_of(dynamics_system *system, rouse_summary *summary)
{
    static const char *const keys[] = {"value", "mean", "min", "max", NULL};
    static const rouse_column columns[] = {{"Stock", false}, {"At the end", true}, {"Mean", true},
                                           {"Least", true},  {"Most", true},       {0}};
    rouse_add_table(summary, "Stocks", columns);
    json_t *rows = json_object();
    for (size_t at = 0; at < system->count; at++) {
        variable *self = system->variables[at];
        if (!holds_amount(self))
            continue;
        figures_follow(self);
        const double values[] = {formula_value(self, 0, true), self->figures.area / span_measured(system),
                                 self->figures.least, self->figures.most};
        rows = with_row(rows, summary, self->name, keys, values);
    }
    return rows;
}

static json_t *flows_of(dynamics_system *system, rouse_summary *summary)
{
    static const char *const keys[] = {"total", "mean_rate", NULL};
    static const rouse_column columns[] = {{"Flow", false}, {"Total", true}, {"Mean rate", true}, {0}};
    rouse_add_table(summary, "Flows", columns);
    json_t *rows = json_object();
    for (size_t at = 0; at < system->count; at++) {
        const variable *self = system->variables[at];
        if (self->kind != VARIABLE_FLOW)
            continue;
        double total = amount_flowed(self) - self->amount_before;
        rows = with_row(rows, summary, self->name, keys, (const double[]){total, total / span_measured(system)});
    }
    return rows;
}

static json_t *series_of(const dynamics_system *system)
{
    json_t *series = json_array();
    for (size_t at = 0; at < system->count; at++) {
        const variable *self = system->variables[at];
        if (!self->figures.points)
            continue;
        json_t *points = json_array();
        for (int i = 0; i < self->figures.point_count; i++) {
            const double *point = self->figures.points[i];
            points = with(points, NULL, json_pack("[fo]", point[0], rouse_json_number(point[1])));
        }
        series = with(series, NULL, json_pack("{ss so}", "name", self->name, "points", points));
    }
    return series;
}

json_t *dynamics_measure(dynamics_system *system, rouse_summary *summary, json_t *results)
{
    if (!system)
        return results;
    results = with(results, "stocks", stocks_of(system, summary));
    results = with(results, "flows", flows_of(system, summary));
    return with(results, "series", series_of(system));
}
