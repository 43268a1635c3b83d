/* A tank that a conveyor fills. The tipper empties each drum into it, and it drains through an orifice. A high level
 * blocks the tipper, and so the conveyor, until the level has fallen.
 *
 *   tank run tank.yaml --report tank.html
 *   tank study tank.yaml --runs 100 --vary "dock.every=exp(50 s),exp(60 s)"
 */
#include <math.h>
#include <rouse/command.h>
#include <rouse/conveyor_model.h>
#include <rouse/conveyor_ports.h>
#include <rouse/dynamics.h>
#include <rouse/process.h>

static const double drum_litres = 200, high_litres = 1500, low_litres = 1100;
static const double orifice = 0.11; /* litres a second, at a content of one litre */

static double torricelli(const double *content, const void *data)
{
    (void)data;
    return orifice * sqrt(fmax(*content, 0));
}

/* The inlet stands between the plant and the tank. A drum that it does not take stays in the tipper. */
enum {
    DRUMS,
    LEVEL
};

static void inlet_on_message(devs_context *ctx, void *state)
{
    bool *is_high = state;
    for (const dynamics_crossing *crossing; (crossing = devs_receive(ctx, LEVEL));)
        *is_high = crossing->rising;
    process_entity *drum = *is_high ? NULL : process_take(ctx, DRUMS);
    if (!drum)
        return;
    process_dispose(devs_sim_of(ctx), drum);
    devs_send(ctx, 0, &(dynamics_change){"litres", drum_litres}, sizeof(dynamics_change));
}

static const devs_class inlet_class = {
    .name = "inlet",
    .state_size = sizeof(bool),
    .inputs = PORTS(PROCESS_PORT("drums"), PORT("level", dynamics_crossing)),
    .outputs = PORTS(PORT("pour", dynamics_change)),
    .external = inlet_on_message,
};

static void build(rouse_run *run)
{
    devs_sim *sim = run->sim;
    conveyor_kind.build(run);
    if (!run->state)
        return;

    dynamics_system *tank = dynamics_create(sim, "tank", 1e-4);
    int content = dynamics_add_stock(tank, "litres", 0);
    dynamics_add_flow(tank, "outflow", content, DYNAMICS_OUTSIDE, DYNAMICS_OF(torricelli, content));
    dynamics_watch_rise(tank, content, high_litres);
    dynamics_watch_fall(tank, content, low_litres);
    dynamics_chart(tank, content);

    devs_model inlet = devs_add(sim, devs_root(sim), &inlet_class, "inlet", NULL);
    devs_connect(sim, conveyor_plant_model(run->state), "tipper", inlet, "drums");
    devs_connect(sim, inlet, "pour", dynamics_model(tank), "add");
    devs_connect(sim, dynamics_model(tank), "crossed", inlet, "level");
}

/* The rest adds the tank to the plant's results. */
static dynamics_system *tank_of(const rouse_run *run)
{
    return dynamics_system_of(run->sim, devs_find(run->sim, devs_root(run->sim), "tank"));
}

static void end_warmup(rouse_run *run)
{
    conveyor_kind.end_warmup(run);
    dynamics_restart_figures(tank_of(run));
}

static json_t *measure(rouse_run *run, rouse_summary *summary)
{
    return dynamics_measure(tank_of(run), summary, conveyor_kind.measure(run, summary));
}

static void free_run(rouse_run *run)
{
    conveyor_kind.free_run(run);
    dynamics_destroy(tank_of(run));
}

int main(int argc, char **argv)
{
    rouse_kind kind = conveyor_kind;
    kind.build = build;
    kind.end_warmup = end_warmup;
    kind.measure = measure;
    kind.free_run = free_run;
    kind.main_metrics = CONVEYOR_NAMES("stocks.litres.mean", "stocks.litres.max", "lead_time.mean");
    return rouse_main(&kind, argc, argv);
}
