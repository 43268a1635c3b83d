#include "tests/library/traffic/results/site.h"

#include "model/summary.h"

#include <stdlib.h>

traffic_scenario *site;

static devs_sim *sim;
static traffic_run *run;
static traffic_results *results;
static results_settings run_settings;
static json_t *measured;
static rouse_summary summary;

static void forget_results(void)
{
    json_decref(measured);
    measured = NULL;
    summary_release(&summary);
}

void site_enter(void)
{
    scratch_enter();
    site = traffic_scenario_create();
    traffic_type_spec steady = traffic_type_defaults("steady", NULL);
    steady.sigma = 0;
    steady.factor_deviation = 0;
    traffic_add_type(site, &steady);
}

void site_leave(void)
{
    forget_results();
    traffic_scenario_destroy(site);
    scratch_leave();
}

void site_add_road(void)
{
    traffic_add_junction(site, &(traffic_junction_spec){.id = "start"});
    traffic_add_junction(site, &(traffic_junction_spec){.id = "end", .x = 1000});
    traffic_lane_spec straight = {.shape = (const traffic_point[]){{0, 0}, {1000, 0}}, .shape_count = 2};
    traffic_add_edge(site, &(traffic_edge_spec){
                               .id = "road", .from = "start", .to = "end", .speed = SITE_SPEED, .lanes = &straight});
}

static void add_arm(const char *id, double east, double north, int lanes)
{
    bool is_incoming = east + north < 0;
    traffic_add_junction(site, &(traffic_junction_spec){.id = id, .x = east * SITE_ARM, .y = north * SITE_ARM});
    traffic_add_edge(site, &(traffic_edge_spec){.id = id,
                                                .from = is_incoming ? id : "centre",
                                                .to = is_incoming ? "centre" : id,
                                                .priority = lanes,
                                                .speed = SITE_SPEED,
                                                .length = SITE_ARM,
                                                .lane_count = lanes});
}

void site_add_crossing(const traffic_phase_spec *phases, int phase_count)
{
    traffic_add_junction(site, &(traffic_junction_spec){.id = "centre", .type = phases ? "traffic_light" : "priority"});
    add_arm("west", -1, 0, 2);
    add_arm("south", 0, -1, 1);
    add_arm("east", 1, 0, 2);
    add_arm("north", 0, 1, 1);
    traffic_add_connection(site, &(traffic_connection_spec){.from = "west", .to = "east"});
    traffic_add_connection(site,
                           &(traffic_connection_spec){.from = "west", .to = "east", .from_lane = 1, .to_lane = 1});
    traffic_add_connection(site, &(traffic_connection_spec){.from = "west", .to = "north", .from_lane = 1});
    traffic_add_connection(site, &(traffic_connection_spec){.from = "south", .to = "north"});
    if (phases)
        traffic_add_signal(site, &(traffic_signal_spec){.id = "centre", .phases = phases, .phase_count = phase_count});
}

traffic_vehicle_spec site_vehicle(const char *id, double depart, const char *const *edges)
{
    return (traffic_vehicle_spec){.id = id,
                                  .type = "steady",
                                  .depart = depart,
                                  .edges = edges,
                                  .depart_position = {TRAFFIC_GIVEN, 0},
                                  .depart_speed = {TRAFFIC_GIVEN, SITE_SPEED}};
}

void site_finish(void)
{
    cr_assert(traffic_finish(site), "%s", traffic_scenario_error(site)->message);
}

traffic_observer site_start(results_settings settings)
{
    run_settings = settings;
    sim = devs_create(NULL);
    results = traffic_results_create(site, &settings);
    cr_assert(sim && results);
    devs_advance(sim, devs_ticks(sim, settings.begin));

    traffic_observer observer = traffic_results_observer(results);
    run = traffic_run_create(sim, "traffic", site, &(traffic_options){.observer = observer});
    cr_assert(run, "%s", devs_error(sim));
    traffic_results_attach(results, sim, run);
    return observer;
}

void site_warm_up(double until)
{
    devs_run(sim, until);
    cr_assert_eq(devs_clock(sim), devs_ticks(sim, until));
    traffic_results_restart(results);
}

double site_end(double until)
{
    devs_run(sim, until);
    cr_assert_str_empty(devs_error(sim), "%s", devs_error(sim));
    double end = devs_units(sim, devs_clock(sim));
    forget_results();
    measured = traffic_results_measure(results, &summary);
    cr_assert(measured);

    traffic_run_destroy(run);
    traffic_results_destroy(results);
    devs_destroy(sim);
    FILE *files[] = {run_settings.tripinfo, run_settings.fcd, run_settings.summary, run_settings.statistic};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        cr_assert(!files[i] || fclose(files[i]) == 0);
    return end;
}

double site_run(results_settings settings, double until)
{
    site_start(settings);
    return site_end(until);
}

json_t *site_json(const char *path)
{
    json_t *value = measured;
    while (*path) {
        size_t length = strcspn(path, "/");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_getn(value, path, length);
        path += length + (path[length] == '/');
    }
    return value;
}

double site_number(const char *path)
{
    cr_assert(json_is_number(site_json(path)), "%s is no number", path);
    return json_number_value(site_json(path));
}

const char *site_text(const char *path)
{
    cr_assert(json_is_string(site_json(path)), "%s is no text", path);
    return json_string_value(site_json(path));
}

const char *cells_of(const rouse_summary *told)
{
    FILE *file = fopen("summary.txt", "w");
    cr_assert(file);
    for (size_t i = 0; i < told->cell_count; i++)
        fprintf(file, "%s|", told->cells[i].text);
    fclose(file);
    return read_file("summary.txt");
}

const char *site_summary(void)
{
    return cells_of(&summary);
}
