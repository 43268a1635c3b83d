#include "system/run.h"

#include "model/horizon.h"
#include "system/jam.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void build_part(running_system *self, const rouse_run *whole, devs_model parent)
{
    int number = self->built_count++;
    const rouse_part *part = &self->plan->parts[number];
    running_part *built = &self->parts[number];
    built->run = (rouse_run){.model = &part->model,
                             .sim = whole->sim,
                             .seed = whole->seed,
                             .replication = whole->replication,
                             .until = whole->until,
                             .tracer = rouse_tracer_of_part(whole->tracer, part->name, part->kind),
                             .outputs = whole->outputs ? whole->outputs + self->plan->plans[number].first_output : NULL,
                             .warmup = whole->warmup,
                             .name = part->name,
                             .parent = parent,
                             .unit = part->unit};
    if (whole->warmup > 0 && !part->kind->end_warmup)
        devs_refuse(whole->sim, "the part '%s' cannot restart its figures; leave out --warmup", part->name);
    part->kind->build(&built->run);
    built->model = devs_find(whole->sim, parent, part->name);
    built->boundary = process_boundary_of(whole->sim, built->model);
    if (built->boundary)
        process_boundary_keep_entities(built->boundary);
}

/* The outermost system has no model of its own, so its own ports lead nowhere. */
static void connect_parts(const running_system *self, devs_sim *sim, devs_model whole)
{
    const rouse_structure *structure = &self->plan->structure;
    for (int at = 0; at < structure->coupling_count; at++) {
        rouse_coupling each = structure->couplings[at];
        devs_model from = each.from.part == ROUSE_WHOLE ? whole : self->parts[each.from.part].model;
        devs_model to = each.to.part == ROUSE_WHOLE ? whole : self->parts[each.to.part].model;
        if (from.generation && to.generation)
            devs_connect(sim, from, each.from.name, to, each.to.name);
    }
}

void system_build(rouse_run *run)
{
    const system_plan *plan = run->model->description;
    running_system *self = run->state =
        calloc(1, sizeof *self + (size_t)plan->structure.part_count * sizeof *self->parts);
    if (!self) {
        devs_fail_no_memory(run->sim);
        return;
    }
    self->plan = plan;
    self->measured_from = devs_units(run->sim, devs_clock(run->sim));

    devs_model parent = run->parent.generation ? run->parent : devs_root(run->sim);
    devs_model whole = {0};
    if (run->name)
        parent = whole =
            devs_add_coupled(run->sim, parent, run->name, plan->ports[INPUTS].specs, plan->ports[OUTPUTS].specs);
    while (self->built_count < plan->structure.part_count && !*devs_error(run->sim))
        build_part(self, run, parent);
    connect_parts(self, run->sim, whole);
    horizon_add(run);
}

static const char *status_of_part(const running_system *self, int part)
{
    const rouse_kind *kind = self->plan->parts[part].kind;
    return kind->status ? kind->status(&self->parts[part].run) : NULL;
}

const char *system_part_stop(const running_system *self, int part)
{
    const char *status = status_of_part(self, part);
    return status && strcmp(status, "ok") != 0 ? status : NULL;
}

const char *system_status(const rouse_run *run)
{
    const running_system *self = run->state;
    bool have_all_finished = run->until == INFINITY;
    for (int at = 0; at < self->built_count; at++) {
        const char *status = status_of_part(self, at);
        if (status && strcmp(status, "ok") != 0)
            return status;
        have_all_finished &= status != NULL;
    }
    if (system_jam(run))
        return "jam";
    return have_all_finished ? "ok" : NULL;
}

void system_end_warmup(rouse_run *run)
{
    running_system *self = run->state;
    self->measured_from = devs_units(run->sim, devs_clock(run->sim));
    for (int at = 0; at < self->built_count; at++) {
        if (self->plan->parts[at].kind->end_warmup)
            self->plan->parts[at].kind->end_warmup(&self->parts[at].run);
        if (self->parts[at].boundary)
            process_boundary_restart(self->parts[at].boundary);
    }
}

uint64_t system_count_waiting(const rouse_run *run)
{
    const running_system *self = run->state;
    uint64_t waiting = 0;
    for (int at = 0; at < self->built_count; at++) {
        if (self->plan->parts[at].kind->count_waiting)
            waiting += self->plan->parts[at].kind->count_waiting(&self->parts[at].run);
    }
    return waiting;
}

void system_free_run(rouse_run *run)
{
    running_system *self = run->state;
    for (int at = 0; self && at < self->built_count; at++)
        if (self->plan->parts[at].kind->free_run)
            self->plan->parts[at].kind->free_run(&self->parts[at].run);
    free(self);
}
