/* The state of a system.
 *
 * A flow is an atomic that publishes its rate as a straight line in time. So a stock, the sum of such lines, follows a
 * parabola exactly, and what one stock loses another gains. Formulas do not see that parabola but the stock's
 * *tangent*, which it renews when the two have parted by a *quantum*. That is QSS2. Each interrupts those who read it.
 */
#ifndef DYNAMICS_SYSTEM_H
#define DYNAMICS_SYSTEM_H

#include "base/arena.h"
#include "base/name_map.h"
#include "library/motion/motion.h"

#include <rouse/dynamics.h>

typedef enum variable_kind {
    VARIABLE_TIME,
    VARIABLE_STOCK,
    VARIABLE_PARAMETER,
    VARIABLE_AUXILIARY,
    VARIABLE_FLOW
} variable_kind;

/* A polynomial in the time since an instant. */
typedef struct curve {
    devs_time since;
    motion_piece piece;
} curve;

/* What a stock publishes. A flow publishes one curve: the amount that has flowed, whose speed is the rate. */
typedef struct stock_curves {
    curve exact, tangent;
} stock_curves;

typedef struct variable variable;

typedef struct variable_link {
    struct variable_link *next;
    variable *to;
} variable_link;

/* One end of a flow. Those at one stock form a balanced tree, in which each holds the sum of its branch. So a new rate
 * costs few additions, and unlike a running total the sum keeps no rounding error of earlier rates. */
typedef struct flow_end {
    variable *flow, *stock; /* the stock is NULL outside */
    double sign;
    struct flow_end *above, *below[2];
    curve sum;
} flow_end;

typedef struct threshold {
    struct threshold *next;
    double level;
    double direction; /* 1 for a rise, -1 for a fall */
    bool is_beyond;
    devs_time due; /* when is_beyond next changes */
    dynamics_action *action;
    void *data;
} threshold;

/* How often a stock has turned round near one value. */
typedef struct swinging {
    devs_time since;
    double around;
    double heading; /* its last speed that lasted, other than 0 */
    int count;
} swinging;

/* What a flow has seen of the jumps in a formula of time. */
typedef struct pulses {
    double peak; /* of the rate's size */
    double last_jump;
    devs_time last_time;
    devs_time shortest; /* between a jump and one the other way; 0 until there has been one */
} pulses;

typedef struct stock_figures {
    devs_time until;
    double area, least, most;
    double (*points)[2]; /* NULL unless charted */
    int point_count;
    double spacing;
} stock_figures;

struct variable {
    dynamics_system *system;
    const char *name;
    variable_kind kind;
    devs_model model;
    bool has_started;

    /* Of a stock or parameter. */
    stock_curves curves;
    double peak; /* its greatest size so far */
    devs_time renewal;
    flow_end *flows; /* the root */
    size_t flow_count;
    variable_link *readers;
    threshold *thresholds; /* in the order in which a jump passes them */
    swinging swings;
    stock_figures figures;

    /* Of an auxiliary or flow. */
    dynamics_formula formula;
    int depth;
    uint64_t visit; /* the walk that last came by; `value` is of that walk */
    double value;

    /* Of a flow. */
    flow_end ends[2];
    curve amount;
    devs_time step; /* for which its line last held */
    bool reads_time, has_function;
    pulses pulses;
    double amount_before; /* the figures began */
};

struct dynamics_system {
    devs_sim *sim;
    devs_model model, clock;
    double tolerance;
    arena memory;
    name_map names;
    variable **variables;
    size_t count, capacity;
    uint64_t walk;
    bool is_moving; /* some input of this walk changes with time */
    devs_time figures_since;
    devs_context *acting; /* during a threshold's action */
};

typedef enum stock_news {
    NEWS_RATE,
    NEWS_SET,
    NEWS_INCREASE
} stock_news;

typedef struct stock_interrupt {
    stock_news news;
    double amount;
    flow_end *end; /* whose rate is new */
} stock_interrupt;

static inline bool holds_amount(const variable *self)
{
    return self->kind == VARIABLE_STOCK || self->kind == VARIABLE_PARAMETER;
}

static inline motion_piece curve_at(const dynamics_system *system, curve path, devs_time time)
{
    return motion_after(path.piece, devs_units(system->sim, time - path.since));
}

/* stock.c */
extern const devs_class dynamics_stock_class;
const stock_curves *stock_as_published(const variable *stock);
double stock_quantum(const variable *stock);

/* stock_ports.c */

/* Adds the coupled model, and the atomic that serves its ports and keeps time passing. */
void stock_ports_add_model(dynamics_system *system, devs_model parent, const char *name);

/* net_flow.c */

/* Joins the end to its stock's tree. Its rate must still be 0. */
void net_flow_join(flow_end *end);

/* Takes up the rate that the end's flow has published, and returns the stock's net flow from the clock on. */
motion_piece net_flow_after(flow_end *end);

/* flow.c */
extern const devs_class dynamics_flow_class;

/* The value `ahead` units after the clock, from the stocks' tangents or from their exact courses. */
double formula_value(variable *self, double ahead, bool is_exact);

/* figures.c */
enum {
    MOST_POINTS = 2000
};

/* Counts the stock's course up to the clock. It is called before the course changes, and after a jump. */
void figures_follow(variable *stock);

#endif
