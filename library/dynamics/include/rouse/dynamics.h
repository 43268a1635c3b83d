/* System dynamics among discrete subjects: stocks, flows and auxiliaries, integrated by quantised states.
 *
 * A variable is the index that its dynamics_add_*() returned, and names are copied. A mistake is an error of the
 * simulation, which the run then reports, so no call needs a check. Rates are per unit of the simulation's time.
 * A system can be added to between runs and micro-steps, and in its own actions. Its run needs a horizon.
 */
#ifndef ROUSE_DYNAMICS_H
#define ROUSE_DYNAMICS_H

#include <rouse/model.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct dynamics_system dynamics_system;

#define DYNAMICS_OUTSIDE (-1) /* where a flow may come from, or go to, without limit */
#define DYNAMICS_TIME 0       /* the variable that every system has */
#define DYNAMICS_MOST_INPUTS 16

/* `function` gets the values of `inputs`, in order. It is also asked about the near future, so it must depend on
 * nothing else that changes. Without a function, the formula is the product of its inputs. */
typedef struct dynamics_formula {
    double (*function)(const double *inputs, const void *data);
    const void *data;
    int input_count;
    int inputs[DYNAMICS_MOST_INPUTS];
} dynamics_formula;

/* In C: DYNAMICS_OF(torricelli, level, valve), and DYNAMICS_PRODUCT(birth_rate, population). */
#define DYNAMICS_OF(function, ...) \
    ((dynamics_formula){function, NULL, (int)(sizeof((int[]){__VA_ARGS__}) / sizeof(int)), {__VA_ARGS__}})
#define DYNAMICS_PRODUCT(...) DYNAMICS_OF(NULL, __VA_ARGS__)

/* Adds an empty system to `sim`, as the coupled model `name`. `tolerance` is relative, from 1e-12 to 0.1. Returns NULL
 * after an error, and every function here accepts that. */
dynamics_system *dynamics_create(devs_sim *sim, const char *name, double tolerance);

/* Call it once `sim` has stopped running, before or after devs_destroy(). */
void dynamics_destroy(dynamics_system *system);

int dynamics_add_stock(dynamics_system *system, const char *name, double initial);

/* A value that only dynamics_set() and dynamics_increase() change. */
int dynamics_add_parameter(dynamics_system *system, const char *name, double value);

/* The inputs of a formula are variables added before it. */
int dynamics_add_auxiliary(dynamics_system *system, const char *name, dynamics_formula value);

/* What leaves the stock `from` enters the stock `to`. A negative rate flows the other way. */
int dynamics_add_flow(dynamics_system *system, const char *name, int from, int to, dynamics_formula rate);

/* Runs in the stock's transition, so it may send, interrupt, set and pause. */
typedef void dynamics_action(devs_context *ctx, void *data);

/* Calls `action` each time that a stock or parameter reaches `level` from below, or from above, flowing or by a jump.
 * One that is beyond the level must first come back, by three times the tolerance; one that begins on it acts as soon
 * as it moves beyond. */
void dynamics_on_rise(dynamics_system *system, int stock, double level, dynamics_action *action, void *data);
void dynamics_on_fall(dynamics_system *system, int stock, double level, dynamics_action *action, void *data);

/* Each sends a stock or parameter a refining interrupt, which takes effect in the next micro-step. `ctx` is that of any
 * atomic, or NULL between runs and micro-steps. */
void dynamics_set(devs_context *ctx, dynamics_system *system, int index, double value);
void dynamics_increase(devs_context *ctx, dynamics_system *system, int index, double amount);

/* Of any variable, at the simulation's clock. */
double dynamics_value(dynamics_system *system, int index);

/* ---- Ports ---- */

/* As dynamics_create(), under any coupled model. The zero handle stands for the root. */
dynamics_system *dynamics_create_in(devs_sim *sim, devs_model parent, const char *name, double tolerance);

/* The system's coupled model, with the inputs `set` and `add` and the output `crossed`; and back, or NULL. */
devs_model dynamics_model(const dynamics_system *system);
dynamics_system *dynamics_system_of(const devs_sim *sim, devs_model model);

/* What `set` and `add` carry. Of the changes that arrive in one micro-step, those on `set` come first. */
typedef struct dynamics_change {
    const char *stock; /* the name of a stock or parameter, as text that lasts until the system has read it */
    double value;
} dynamics_change;

/* What `crossed` carries. */
typedef struct dynamics_crossing {
    const char *stock;
    double level;
    bool rising;
} dynamics_crossing;

/* As dynamics_on_rise() and dynamics_on_fall(), with a message on `crossed` as the action. */
void dynamics_watch_rise(dynamics_system *system, int stock, double level);
void dynamics_watch_fall(dynamics_system *system, int stock, double level);

/* ---- Results ---- */

/* Keeps the course of a stock or parameter, in at most 2,000 points, for a chart in the report. */
void dynamics_chart(dynamics_system *system, int index);

/* Ends a warm-up: the figures count from the clock on. */
void dynamics_restart_figures(dynamics_system *system);

/* Adds `stocks`, `flows` and `series` to the JSON object `results`, and two tables to `summary`. Returns `results`; if
 * memory is short or `results` is NULL, releases it and returns NULL. */
json_t *dynamics_measure(dynamics_system *system, rouse_summary *summary, json_t *results);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
