/* The $RUNS of a model are networks side by side in one simulation. */
#include "model/horizon.h"
#include "simnet_compat/results/results.h"

#include <stdlib.h>

static bool is_endless(const rouse_model *model, char *reason, size_t size)
{
    const network_plan *plan = model->description;
    for (const node_plan *each = plan->nodes; each < plan->nodes + plan->node_count && !plan->can_stop; each++) {
        bool leads_back = false;
        for (int at = 0; at < each->branch_count; at++)
            leads_back |= each->branches[at].to != TERM && each->branches[at].to <= each - plan->nodes;
        if (leads_back ||
            (each->kind == NODE_SOURCE && each->limit == INT64_MAX && !rouse_input_is_fed(model, each->name))) {
            snprintf(reason, size, "%s%s %s", model->fed ? "" : "the model has no $RUN-LENGTH and ", each->name,
                     leads_back ? "leads back" : "has no LIM");
            return true;
        }
    }
    return false;
}

static json_t *describe(const rouse_model *model, rouse_summary *summary)
{
    static const char *const labels[] = {"Sources", "Queues", "Facilities", "Auxiliaries"};
    const network_plan *plan = model->description;
    int counts[NODE_AUXILIARY + 1] = {0};
    for (int at = 0; at < plan->node_count; at++)
        counts[plan->nodes[at].kind]++;
    for (node_kind kind = NODE_SOURCE; kind <= NODE_AUXILIARY; kind++)
        rouse_add_figure(summary, labels[kind], "%s", rouse_count((uint64_t)counts[kind]).text);
    simnet_note_plan(plan, summary);
    return json_pack("{s:i, s:i, s:i, s:i, s:i, s:i}", "sources", counts[NODE_SOURCE], "queues", counts[NODE_QUEUE],
                     "facilities", counts[NODE_FACILITY], "auxiliaries", counts[NODE_AUXILIARY], "attributes",
                     plan->attribute_count, "runs", plan->runs);
}

static void build(rouse_run *run)
{
    const network_plan *plan = run->model->description;
    network *runs = run->state = calloc((size_t)plan->runs, sizeof *runs);
    if (!runs) {
        devs_fail_no_memory(run->sim);
        return;
    }
    simnet_options options = {.unit = run->unit, .tracer = run->tracer ? *run->tracer : (rouse_tracer){0}};
    double length = (run->until - devs_units(run->sim, devs_clock(run->sim))) / (run->unit > 0 ? run->unit : 1);
    if (length <= plan->transient && (plan->transient > 0 || !run->name))
        devs_refuse(run->sim, "the run would end within its $TRANSIENT-PERIOD of %g; give a later --until",
                    plan->transient);
    horizon_add(run);
    if (run->name) {
        options.parent = run->parent.generation ? run->parent : devs_root(run->sim);
        if (simnet_check_part(plan, run->sim))
            simnet_build(runs, plan, run->sim, run->name, &options);
        return;
    }
    for (int at = 0; at < plan->runs; at++) {
        char name[32];
        snprintf(name, sizeof name, "run %d", at + 1);
        if (!simnet_build(&runs[at], plan, run->sim, name, &options))
            return;
        options.tracer = (rouse_tracer){0};
    }
}

static const char *status_of(const rouse_run *run)
{
    const network *runs = run->state;
    const char *status = "ok";
    for (const network *each = runs; each < runs + runs->plan->runs; each++) {
        if (each->jammed)
            return "jam";
        status = each->stopped == DEVS_NEVER ? NULL : status;
    }
    return status;
}

static void end_warmup(rouse_run *run)
{
    network *runs = run->state;
    for (int at = 0; at < runs->plan->runs; at++)
        simnet_restart_figures(&runs[at], devs_clock(run->sim));
}

static json_t *measure(rouse_run *run, rouse_summary *summary)
{
    json_t *results = simnet_results(run->state, devs_clock(run->sim));
    simnet_report(run->state, results, summary);
    return results;
}

static void free_run(rouse_run *run)
{
    network *runs = run->state;
    for (int at = 0; runs && at < ((const network_plan *)run->model->description)->runs; at++)
        arena_release(&runs[at].memory);
    free(runs);
}

const rouse_kind simnet_kind = {
    .name = "simnet",
    .extensions = (const char *const[]){".sim", NULL},
    .trace_subject = "transaction",
    .trace_place = "node",
    .traces_visits = true,
    .read = simnet_read,
    .free_model = simnet_free,
    .is_endless = is_endless,
    .describe = describe,
    .build = build,
    .status = status_of,
    .measure = measure,
    .free_run = free_run,
    .end_warmup = end_warmup,
    .main_metrics =
        (const char *const[]){"nodes.*.mean_wait", "nodes.*.mean_busy", "variables.*.mean", "variables.*.value", NULL},
    .arrival_keys = (const char *const[]){"interval", "first", "mult", "lim", NULL},
};
