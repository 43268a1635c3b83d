#include "library/traffic/road/ports.h"

#include "library/traffic/road/commands.h"
#include "library/traffic/road/demand.h"
#include "library/traffic/road/events.h"
#include "library/traffic/road/routing.h"

#include <stdlib.h>

static int port_of(const traffic_run *run, const flow *spec)
{
    return (int)(spec - run->scenario->flows);
}

static void on_offer(devs_context *ctx, void *data, int input)
{
    traffic_run *run = data;
    begin_acting(run, ctx);
    demand_answer_offer(run, &run->scenario->flows[input]);
}

static void see_couplings(void *data)
{
    traffic_run *run = data;
    run->is_alone = !run->options.parent.generation && !process_boundary_is_connected(run->boundary);
    run->is_heard = run->listener || process_events_are_heard(run->boundary);
    if (!process_commands_can_come(run->boundary))
        return;
    run->sources++;
    if (!routing_start(run))
        devs_fail_no_memory(run->sim);
}

bool ports_add(traffic_run *run, const char *name)
{
    const traffic_scenario *scenario = run->scenario;
    int count = scenario->flow_count < TRAFFIC_MOST_FLOW_PORTS ? (int)scenario->flow_count : TRAFFIC_MOST_FLOW_PORTS;
    const char **ids = calloc((size_t)count + 1, sizeof *ids);
    if (!ids) {
        devs_fail_no_memory(run->sim);
        return false;
    }
    for (int port = 0; port < count; port++)
        ids[port] = scenario->flows[port].id;

    process_boundary_spec spec = {.inputs = ids,
                                  .outputs = ids,
                                  .input_count = count,
                                  .output_count = count,
                                  .command = &traffic_command_type,
                                  .event = &traffic_event_type,
                                  .commanded = traffic_obey,
                                  .data = run,
                                  .offered = on_offer};
    run->boundary = process_add_boundary(run->sim, run->options.parent, name, &spec);
    free(ids);
    if (!run->boundary)
        return false;
    run->port_count = count;
    run->model = process_boundary_model(run->boundary);
    devs_before_start(run->sim, see_couplings, run);
    return true;
}

devs_model traffic_run_model(const traffic_run *run)
{
    return run->model;
}

bool ports_feed(const traffic_run *run, const flow *fed)
{
    return port_of(run, fed) < run->port_count && process_input_is_coupled(run->boundary, port_of(run, fed));
}

bool ports_have_offer(traffic_run *run, const flow *fed)
{
    return process_input_peek(run->ctx, run->boundary, port_of(run, fed)) != NULL;
}

/* Cargo arrives as what it was. */
static void give_form(process_entity *entity, const vehicle_type *type)
{
    if (entity->type)
        return;
    entity->type = type->id;
    entity->length = type->length;
    entity->width = type->width;
    entity->height = 0;
}

void ports_load(traffic_run *run, booking *due)
{
    int port = port_of(run, due->flow);
    if (port >= run->port_count)
        return;
    if (due->awaits_entity)
        due->entity = process_input_take(run->ctx, run->boundary, port);
    else if (process_input_is_coupled(run->boundary, port))
        due->entity = process_boundary_make(run->boundary, NULL);
    else if (process_output_is_coupled(run->boundary, port))
        due->entity = process_input_make(run->boundary, port, NULL);
    if (due->entity)
        give_form(due->entity, due->outcome->type);
}

void ports_unload(traffic_run *run, booking *arrived)
{
    process_output_put(run->ctx, run->boundary, port_of(run, arrived->flow), arrived->entity);
    arrived->entity = NULL;
}

void ports_pause_if_over(traffic_run *run)
{
    if (run->is_alone && traffic_is_over(run))
        devs_pause(run->sim);
}
