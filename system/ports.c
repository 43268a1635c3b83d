/* A kind shows its ports only by building its model. All leaves share the simulation, as they will in a run, so a kind
 * that cannot be there twice says so now. */
#include "system/reading.h"

#include <rouse/process.h>
#include <string.h>

static bool copy_ports(reading *self, const port_spec *specs, int part, port_list *list)
{
    static const port_spec for_entities = PROCESS_PORT("");
    while (specs && specs[list->count].name)
        list->count++;
    list->specs = take(self, self->memory, (size_t)list->count + 1, sizeof *list->specs);
    list->plans = take(self, self->memory, (size_t)list->count, sizeof *list->plans);
    for (int at = 0; specs && list->specs && list->plans && at < list->count; at++) {
        const char *name = print(self, self->memory, "%s", specs[at].name);
        list->specs[at] = (port_spec){name, print(self, self->memory, "%s", specs[at].type), specs[at].size, 0};
        list->plans[at] = (port_plan){.part = part,
                                      .position = at,
                                      .name = name,
                                      .carries_entities = strcmp(specs[at].type, for_entities.type) == 0,
                                      .coupled_depth = NOT_COUPLED,
                                      .reach = 1};
    }
    return self->problem->blame == ROUSE_NO_PROBLEM;
}

/* The kernel's errors begin with the time, which here says nothing. */
static const char *without_time(const char *error)
{
    const char *rest = strstr(error, ": ");
    return rest && strncmp(error, "at time", strlen("at time")) == 0 ? rest + 2 : error;
}

static bool try_leaf(reading *self, const part_draft *leaf, int number, rouse_run *run)
{
    const rouse_part *part = leaf->part;
    run->model = &part->model;
    run->name = leaf->full_name;
    run->unit = part->unit;
    part->kind->build(run);
    if (*devs_error(run->sim) && devs_step(run->sim) == DEVS_NO_MEMORY)
        return rouse_fail_no_memory(self->problem);
    if (*devs_error(run->sim))
        return rouse_refuse(self->problem, leaf->place, "the part '%s' cannot be built: %s", leaf->full_name,
                            without_time(devs_error(run->sim)));

    const devs_class *ports = devs_class_of(run->sim, devs_find(run->sim, run->parent, run->name));
    if (!ports)
        return rouse_refuse(self->problem, leaf->place, "a %s model has no ports, and cannot be a part",
                            part->kind->name);
    return copy_ports(self, ports->inputs, number, &leaf->plan->ports[INPUTS]) &&
           copy_ports(self, ports->outputs, number, &leaf->plan->ports[OUTPUTS]);
}

static bool try_leaves(reading *self, devs_sim *sim, rouse_run *runs, const rouse_kind **kinds)
{
    const rouse_model *whole = self->systems[0]->model;
    devs_advance(sim, devs_ticks(sim, whole->begin));
    for (int at = 0; at < self->system_count; at++) {
        const system_draft *system = self->systems[at];
        for (int number = 0; number < system->plan->structure.part_count; number++) {
            if (system->parts[number].inner)
                continue;
            *kinds++ = system->parts[number].part->kind;
            *runs = (rouse_run){.sim = sim, .seed = whole->seed, .until = whole->until, .parent = devs_root(sim)};
            if (!try_leaf(self, &system->parts[number], number, runs++))
                return false;
        }
    }
    return true;
}

bool learn_ports(reading *self)
{
    const rouse_model *whole = self->systems[0]->model;
    rouse_run *runs = take(self, &self->scratch, (size_t)self->leaf_count, sizeof *runs);
    const rouse_kind **kinds = take(self, &self->scratch, (size_t)self->leaf_count, sizeof(rouse_kind *));
    devs_sim *sim = runs && kinds
                        ? devs_create(&(devs_options){.seed = whole->seed, .ticks_per_unit = whole->ticks_per_unit})
                        : NULL;
    if (!sim)
        return rouse_fail_no_memory(self->problem);

    bool are_known = try_leaves(self, sim, runs, kinds);
    for (int at = 0; at < self->leaf_count && kinds[at]; at++)
        if (kinds[at]->free_run)
            kinds[at]->free_run(&runs[at]);
    devs_destroy(sim);
    return are_known;
}
