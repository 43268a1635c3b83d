/* Loaded models in a simulation that is the caller's. The simulation keeps the list of them. */
#include "api/loading.h"
#include "api/results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TICKS_PER_SECOND 1000000000

typedef struct added_model {
    struct added_model *next;
    devs_model handle;
    running running;
    outcome outcome;
    bool is_measured;
    char name[];
} added_model;

static void free_added(void *state)
{
    for (added_model *added = *(added_model **)state, *next; added; added = next) {
        next = added->next;
        free(added);
    }
}

static void end_run(void *data)
{
    running *own = data;
    if (own->kind->free_run)
        own->kind->free_run(&own->run);
}

static const devs_class list_class = {.state_size = sizeof(added_model *), .release = free_added};

static added_model *find_added(devs_sim *sim, devs_model handle)
{
    added_model **list = devs_shared(sim, &list_class);
    added_model *added = list && devs_alive(sim, handle) ? *list : NULL;
    while (added && memcmp(&added->handle, &handle, sizeof handle) != 0)
        added = added->next;
    return added;
}

static bool check_addition(devs_sim *sim, const char *name, const rouse_loaded *model, double unit,
                           rouse_problem *problem)
{
    if (!sim || !name || !model)
        return rouse_refuse(problem, (rouse_place){0}, "rouse_add() needs a simulation, a name and a loaded model");
    const rouse_kind *kind = model->source.kind;
    rouse_place file = {.file = model->source.request.path};
    if (!kind->build)
        return rouse_refuse(problem, file, "a %s model cannot be a part of another; use rouse_simulate()", kind->name);
    if (devs_ticks(sim, 1) != TICKS_PER_SECOND)
        return rouse_refuse(problem, file, "it needs a clock of nanoseconds; leave `ticks_per_unit` at its default");
    if (kind->in_seconds && unit != 0 && unit != 1)
        return rouse_refuse(problem, file, "a %s model counts in seconds; leave out `unit`", kind->name);
    return kind->in_seconds || (unit > 0 && isfinite(unit)) ||
           rouse_refuse(problem, file, "`unit` is %g; give the seconds in the model's unit of time", unit);
}

/* NULL if memory is short. */
static added_model *list_addition(devs_sim *sim, const char *name)
{
    added_model **list = devs_shared(sim, &list_class);
    added_model *added = list ? calloc(1, sizeof *added + strlen(name) + 1) : NULL;
    if (!added)
        return NULL;
    memcpy(added->name, name, strlen(name) + 1);
    added->next = *list;
    *list = added;
    return devs_before_destroy(sim, end_run, &added->running) ? added : NULL;
}

static bool build(added_model *self, rouse_problem *problem)
{
    running *own = &self->running;
    devs_sim *sim = own->run.sim;
    own->kind->build(&own->run);
    if (*devs_error(sim))
        return rouse_refuse(problem, (rouse_place){0}, "'%s' cannot be added: %s", self->name, devs_error(sim));
    self->handle = devs_find(sim, own->run.parent, self->name);
    own->is_built = devs_alive(sim, self->handle);
    return own->is_built || rouse_refuse(problem, (rouse_place){0},
                                         "the kind '%s' has added no model '%s'; let its `build` heed run->name",
                                         own->kind->name, self->name);
}

devs_model rouse_add(devs_sim *sim, devs_model parent, const char *name, const rouse_loaded *model,
                     const rouse_add_options *options, rouse_problem *problem)
{
    rouse_add_options given = options ? *options : (rouse_add_options){0};
    if (has_problem(problem) || !check_addition(sim, name, model, given.unit, problem))
        return (devs_model){0};
    added_model *self = list_addition(sim, name);
    if (!self) {
        rouse_fail_no_memory(problem);
        return (devs_model){0};
    }
    devs_options keys = devs_options_of(sim);
    self->outcome.seed = keys.seed;
    self->running = (running){.kind = model->source.kind,
                              .result = &self->outcome,
                              .run = {.model = &model->model,
                                      .sim = sim,
                                      .seed = keys.seed,
                                      .replication = keys.replication,
                                      .until = INFINITY,
                                      .tracer = given.tracer,
                                      .name = self->name,
                                      .parent = parent.generation ? parent : devs_root(sim),
                                      .unit = given.unit > 0 ? given.unit : 1}};
    return build(self, problem) ? self->handle : (devs_model){0};
}

const char *rouse_status_of(devs_sim *sim, devs_model added)
{
    const added_model *self = find_added(sim, added);
    return self && self->running.kind->status ? self->running.kind->status(&self->running.run) : NULL;
}

rouse_results *rouse_results_of(devs_sim *sim, devs_model added, rouse_problem *problem)
{
    if (has_problem(problem))
        return NULL;
    added_model *self = find_added(sim, added);
    if (!self || self->is_measured) {
        rouse_refuse(problem, (rouse_place){0}, "%s",
                     self ? "this model's results have been taken; keep those"
                          : "this is no model that rouse_add() has added to this simulation; give its handle");
        return NULL;
    }
    self->is_measured = true;
    rouse_results *results = running_measure(&self->running, problem)
                                 ? results_from_run(self->name, self->running.kind, &self->outcome, problem)
                                 : NULL;
    outcome_release(&self->outcome);
    return results;
}
