/* A tank that a conveyor fills. Each drum is poured in while the tipper works on it, and the tank drains through an
 * orifice. A high level holds the drums on the conveyor until the level has fallen.
 *
 *   tank run tank.yaml --report tank.html
 *   tank study tank.yaml --runs 100 --vary "dock.every=exp(50 s),exp(60 s)"
 */
#include <math.h>
#include <rouse/command.h>
#include <rouse/conveyor_model.h>
#include <rouse/dynamics.h>

static const double drum_litres = 200, high_litres = 1500, low_litres = 1100;
static const double orifice = 0.11; /* litres a second, at a content of one litre */

/* A process makes one run at a time. */
static struct {
    conveyor_plant *plant;
    dynamics_system *system;
    int tipper, pouring;
    bool is_high;
} site;

static double torricelli(const double *content, const void *data)
{
    (void)data;
    return orifice * sqrt(fmax(*content, 0));
}

static void on_high(devs_context *ctx, void *data)
{
    (void)ctx, (void)data;
    site.is_high = true;
}

static void on_low(devs_context *ctx, void *data)
{
    (void)data;
    site.is_high = false;
    conveyor_plant_ask_again(ctx, site.plant);
}

static conveyor_admission hold_while_high(void *data, double time, const conveyor_move *move)
{
    (void)data, (void)time;
    return (conveyor_admission){.hold = move->to == site.tipper && site.is_high};
}

static double begin_to_pour(void *data, const conveyor_service_request *request)
{
    (void)data;
    if (request->at == site.tipper)
        dynamics_set(conveyor_plant_context(site.plant), site.system, site.pouring, drum_litres / request->drawn);
    return request->drawn;
}

static void stop_pouring(void *data, const conveyor_notice *notice)
{
    (void)data;
    if (notice->at == site.tipper && notice->what == CONVEYOR_SERVED)
        dynamics_set(conveyor_plant_context(site.plant), site.system, site.pouring, 0);
}

static bool read_layout(const rouse_request *request, rouse_model *model, rouse_problem *problem)
{
    conveyor_rules rules = {.admit = hold_while_high, .service = begin_to_pour, .notice = stop_pouring};
    return conveyor_read(request, &rules, model, problem);
}

static void build(rouse_run *run)
{
    conveyor_kind.build(run);
    site.plant = run->state;
    site.tipper = conveyor_find(run->model->description, "tipper");
    site.is_high = false;
    if (site.tipper < 0)
        devs_refuse(run->sim, "the layout has no 'tipper'; give a sink that id");

    site.system = dynamics_create(run->sim, "tank", 1e-4);
    int content = dynamics_add_stock(site.system, "litres", 0);
    site.pouring = dynamics_add_parameter(site.system, "pouring", 0);
    dynamics_add_flow(site.system, "inflow", DYNAMICS_OUTSIDE, content, DYNAMICS_PRODUCT(site.pouring));
    dynamics_add_flow(site.system, "outflow", content, DYNAMICS_OUTSIDE, DYNAMICS_OF(torricelli, content));
    dynamics_on_rise(site.system, content, high_litres, on_high, NULL);
    dynamics_on_fall(site.system, content, low_litres, on_low, NULL);
    dynamics_chart(site.system, content);
}

static void end_warmup(rouse_run *run)
{
    conveyor_kind.end_warmup(run);
    dynamics_restart_figures(site.system);
}

static json_t *measure(rouse_run *run, rouse_summary *summary)
{
    return dynamics_measure(site.system, summary, conveyor_kind.measure(run, summary));
}

static void free_run(rouse_run *run)
{
    conveyor_kind.free_run(run);
    dynamics_destroy(site.system);
}

int main(int argc, char **argv)
{
    rouse_kind kind = conveyor_kind;
    kind.read = read_layout;
    kind.build = build;
    kind.end_warmup = end_warmup;
    kind.measure = measure;
    kind.free_run = free_run;
    kind.has_remote_rules = false;
    kind.main_metrics = CONVEYOR_NAMES("stocks.litres.mean", "stocks.litres.max", "lead_time.mean");
    return rouse_main(&kind, argc, argv);
}
