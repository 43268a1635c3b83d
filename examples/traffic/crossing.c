/* A signalised crossing, run with its fixed program and then with a controller that serves whoever waits. */
#include <rouse/traffic.h>

enum {
    MAIN_GREEN,
    MAIN_YELLOW,
    SIDE_GREEN,
    SIDE_YELLOW
};

/* Each arm has three links: right, straight and left. The first six are the main road's. */
static const traffic_phase_spec phases[] = {
    [MAIN_GREEN] = {"GGgGGgrrrrrr", .duration = 27},
    [MAIN_YELLOW] = {"yyyyyyrrrrrr", .duration = 3},
    [SIDE_GREEN] = {"rrrrrrGGgGGg", .duration = 27},
    [SIDE_YELLOW] = {"rrrrrryyyyyy", .duration = 3},
};

static void describe_crossing(traffic_scenario *scenario)
{
    static const struct arm {
        const char *id, *in, *out, *ahead;
        double x, y, per_hour;
    } arms[] = {
        {"west", "from_west", "to_west", "to_east", -300, 0, 700},
        {"east", "from_east", "to_east", "to_west", 300, 0, 500},
        {"south", "from_south", "to_south", "to_north", 0, -300, 150},
        {"north", "from_north", "to_north", "to_south", 0, 300, 100},
    };
    traffic_add_junction(scenario, &(traffic_junction_spec){.id = "centre", .type = "traffic_light"});
    for (const struct arm *arm = arms; arm < arms + 4; arm++) {
        traffic_add_junction(scenario, &(traffic_junction_spec){.id = arm->id, .x = arm->x, .y = arm->y});
        traffic_add_edge(scenario, &(traffic_edge_spec){.id = arm->in, .from = arm->id, .to = "centre"});
        traffic_add_edge(scenario, &(traffic_edge_spec){.id = arm->out, .from = "centre", .to = arm->id});
    }
    traffic_add_signal(scenario, &(traffic_signal_spec){.id = "centre", .phases = phases, .phase_count = 4});
    for (const struct arm *arm = arms; arm < arms + 4; arm++)
        traffic_add_flow(scenario, &(traffic_flow_spec){.vehicle = {.id = arm->id, .from = arm->in, .to = arm->ahead},
                                                        .rate = arm->per_hour / 3600});
}

/* A green lasts at least 6 s. It ends once someone waits at red, if nobody is about to use it or the wait is long. */
static traffic_signal_answer serve_those_who_wait(void *data, const traffic_signal_request *request,
                                                  const traffic_approach *by_link)
{
    const double *patience = data;
    int next = (request->phase + 1) % request->phase_count;
    if (next == MAIN_GREEN || next == SIDE_GREEN)
        return (traffic_signal_answer){.phase = next, .duration = 6};

    bool is_used = false;
    bool is_awaited = false;
    bool is_overdue = false;
    for (int link = 0; link < request->link_count; link++) {
        bool is_red = phases[request->phase].states[link] == 'r';
        is_used |= !is_red && by_link[link].nearest < 40;
        is_awaited |= is_red && by_link[link].standing > 0;
        is_overdue |= is_red && by_link[link].longest_wait > *patience;
    }
    if (is_overdue || (is_awaited && !is_used))
        return (traffic_signal_answer){.phase = next, .duration = phases[next].duration};
    return (traffic_signal_answer){.phase = request->phase, .duration = 1};
}

static bool run_an_hour(const char *title, const traffic_scenario *scenario)
{
    devs_sim *sim = devs_create(NULL);
    traffic_run *run = traffic_run_create(sim, "traffic", scenario, NULL);
    bool has_run = run && devs_run(sim, 3600) == DEVS_OK;
    if (has_run) {
        traffic_totals totals = traffic_count(run);
        printf("%s: %d cars arrived, and lost %.1f s each\n", title, (int)totals.arrived,
               totals.arrived_time_loss / (double)totals.arrived);
    } else {
        fprintf(stderr, "%s\n", devs_error(sim));
    }
    traffic_run_destroy(run);
    devs_destroy(sim);
    return has_run;
}

static bool try_control(const char *title, const traffic_signal_rule *rule)
{
    traffic_scenario *scenario = traffic_scenario_create();
    describe_crossing(scenario);
    if (rule)
        traffic_set_signal_rule(scenario, "centre", *rule);
    bool is_valid = traffic_finish(scenario);
    if (!is_valid)
        fprintf(stderr, "%s\n", traffic_scenario_error(scenario)->message);
    bool has_run = is_valid && run_an_hour(title, scenario);
    traffic_scenario_destroy(scenario);
    return has_run;
}

int main(void)
{
    double patience = 40;
    traffic_signal_rule own = {.decide = serve_those_who_wait, .data = &patience};
    return !(try_control("fixed program", NULL) && try_control("own controller", &own));
}
