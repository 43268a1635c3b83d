/* A plant, a road, a stock and an atomic of the program's own, coupled by devs_connect() alone.
 *
 * Vans take a farm's churns to a dairy, whose intake pours them into a tank. The dairy uses 54 churns an hour, and the
 * farm could fill 60. So the intake has the farm hold its churns while the tank is high.
 *
 *   dairy farm.yaml
 */
#include <rouse/conveyor_ports.h>
#include <rouse/dynamics.h>
#include <rouse/process.h>
#include <rouse/rouse.h>
#include <rouse/traffic.h>

static const double churn_litres = 200, litres_a_second = 3, low_litres = 1000, high_litres = 2000, hours = 8;

/* ---- The atomic ---- */

enum {
    CHURNS,
    LEVEL
};
enum {
    POUR,
    ORDERS
};

static void intake_on_message(devs_context *ctx, void *poured)
{
    for (const dynamics_crossing *crossing; (crossing = devs_receive(ctx, LEVEL));) {
        conveyor_command order = {.action = crossing->rising ? CONVEYOR_COMMAND_HOLD : CONVEYOR_COMMAND_RELEASE,
                                  .equipment = "rollers"};
        devs_send(ctx, ORDERS, &order, sizeof order);
    }
    for (process_entity *churn; (churn = process_take(ctx, CHURNS)); ++*(int *)poured) {
        devs_send(ctx, POUR, &(dynamics_change){"milk", churn_litres}, sizeof(dynamics_change));
        process_dispose(devs_sim_of(ctx), churn);
    }
}

static const devs_class intake_class = {.state_size = sizeof(int),
                                        .inputs = PORTS(PROCESS_PORT("churns"), PORT("level", dynamics_crossing)),
                                        .outputs =
                                            PORTS(PORT("pour", dynamics_change), PORT("orders", conveyor_command)),
                                        .external = intake_on_message};

/* ---- The road and the stock ---- */

static void describe_road(traffic_scenario *road)
{
    traffic_add_junction(road, &(traffic_junction_spec){.id = "farm"});
    traffic_add_junction(road, &(traffic_junction_spec){.id = "dairy", .x = 1500});
    traffic_add_edge(road, &(traffic_edge_spec){.id = "lane", .from = "farm", .to = "dairy"});
    traffic_add_flow(road, &(traffic_flow_spec){.vehicle = {.id = "vans", .from = "lane", .to = "lane"}, .period = 60});
    traffic_add_flow(road, &(traffic_flow_spec){.vehicle = {.id = "cars", .from = "lane", .to = "lane"}, .rate = 0.1});
}

static int describe_tank(dynamics_system *tank)
{
    int milk = dynamics_add_stock(tank, "milk", 1500);
    int use = dynamics_add_parameter(tank, "use", litres_a_second);
    dynamics_add_flow(tank, "to the dairy", milk, DYNAMICS_OUTSIDE, DYNAMICS_PRODUCT(use));
    dynamics_watch_rise(tank, milk, high_litres);
    dynamics_watch_fall(tank, milk, low_litres);
    return milk;
}

/* ---- All together ---- */

static void simulate(devs_sim *sim, devs_model farm, const traffic_scenario *road)
{
    traffic_run *traffic = traffic_run_create(sim, "road", road, NULL);
    if (!traffic)
        return;
    dynamics_system *tank = dynamics_create(sim, "tank", 1e-6);
    int milk = describe_tank(tank);
    devs_model intake = devs_add(sim, devs_root(sim), &intake_class, "intake", NULL);

    devs_connect(sim, farm, "gate", traffic_run_model(traffic), "vans");
    devs_connect(sim, traffic_run_model(traffic), "vans", intake, "churns");
    devs_connect(sim, intake, "pour", dynamics_model(tank), "add");
    devs_connect(sim, dynamics_model(tank), "crossed", intake, "level");
    devs_connect(sim, intake, "orders", farm, "command");

    if (devs_run(sim, hours * 3600) == DEVS_OK)
        printf("%d churns poured, and %.0f litres left\n", *(int *)devs_state(sim, intake), dynamics_value(tank, milk));
    dynamics_destroy(tank);
    traffic_run_destroy(traffic);
}

int main(int argc, char **argv)
{
    rouse_problem problem = {0};
    rouse_loaded *farm = rouse_load(argc > 1 ? argv[1] : "farm.yaml", NULL, &problem);
    traffic_scenario *road = traffic_scenario_create();
    devs_sim *sim = devs_create(NULL);
    if (road && sim) {
        describe_road(road);
        traffic_finish(road);
        devs_model added = rouse_add(sim, devs_root(sim), "farm", farm, NULL, &problem);
        if (problem.blame == ROUSE_NO_PROBLEM)
            simulate(sim, added, road);
    } else {
        rouse_fail_no_memory(&problem);
    }

    const char *error = problem.blame != ROUSE_NO_PROBLEM ? problem.message : devs_error(sim);
    bool has_failed = *error != '\0';
    if (has_failed)
        fprintf(stderr, "%s\n", error);
    devs_destroy(sim);
    traffic_scenario_destroy(road);
    rouse_unload(farm);
    return has_failed;
}
