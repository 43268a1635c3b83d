/* SUMO's output files, of vehicles whose motion is known. */
#include "tests/library/traffic/results/site.h"

#include <math.h>

TestSuite(files, .init = site_enter, .fini = site_leave);

static FILE *create(const char *path)
{
    FILE *file = fopen(path, "w");
    cr_assert(file);
    return file;
}

static int count_in(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

static void add_car(const char *id, double depart)
{
    traffic_vehicle_spec vehicle = site_vehicle(id, depart, TRAFFIC_NAMES("road"));
    traffic_add_vehicle(site, &vehicle);
}

static void add_loop(const char *id, double position, double period)
{
    traffic_add_detector(
        site,
        &(traffic_detector_spec){.id = id, .lane = "road_0", .position = position, .period = period, .file = "loops"});
}

Test(files, tripinfo_and_statistic_tell_the_trips_that_have_ended)
{
    site_add_road();
    add_car("<b>\"&", 3);
    add_car("unfinished", 100);
    site_finish();
    site_run((results_settings){.tripinfo = create("trips"), .statistic = create("statistic")}, 150);

    expect_contains(read_file("trips"),
                    "tripinfo_file.xsd\">\n    <tripinfo id=\"&lt;b&gt;&quot;&amp;\" depart=\"3.00\" "
                    "departLane=\"road_0\" departPos=\"0.00\" departSpeed=\"10.00\" departDelay=\"0.00\" "
                    "arrival=\"103.00\" arrivalLane=\"road_0\" arrivalPos=\"1000.00\" arrivalSpeed=\"10.00\" "
                    "duration=\"100.00\" routeLength=\"1000.00\" waitingTime=\"0.00\" waitingCount=\"0\" "
                    "stopTime=\"0.00\" timeLoss=\"0.00\" rerouteNo=\"0\" devices=\"\" vType=\"steady\" "
                    "speedFactor=\"1.00\" vaporized=\"\"/>\n</tripinfos>\n");
    expect_contains(read_file("statistic"), "<vehicles loaded=\"2\" inserted=\"2\" running=\"1\" waiting=\"0\"/>");
    expect_contains(read_file("statistic"), "count=\"1\" routeLength=\"1000.00\" speed=\"10.00\" duration=\"100.00\"");
}

Test(files, fcd_samples_from_the_beginning_at_its_period)
{
    site_add_road();
    add_car("car", 1000);
    site_finish();
    site_run((results_settings){.begin = 1000, .fcd = create("fcd"), .fcd_period = 2.5}, 1011);

    const char *fcd = read_file("fcd");
    cr_expect_eq(count_in(fcd, "<timestep"), 5);
    cr_expect_eq(count_in(fcd, "<vehicle"), 5, "a vehicle is seen at the instant of its departure");
    expect_contains(fcd, "<timestep time=\"1007.50\">\n        <vehicle id=\"car\" x=\"75.00\" y=\"0.00\" "
                         "angle=\"90.00\" type=\"steady\" speed=\"10.00\" pos=\"75.00\" lane=\"road_0\" "
                         "slope=\"0.00\"/>\n    </timestep>\n");
    expect_contains(fcd, "</timestep>\n</fcd-export>\n");
}

Test(files, a_parked_vehicle_is_stopped_in_the_summary_and_absent_from_fcd)
{
    site_add_road();
    traffic_vehicle_spec parker = site_vehicle("parker", 0, TRAFFIC_NAMES("road"));
    parker.stops = &(traffic_stop_spec){.lane = "road_0", .has_end = true, .end = 100, .duration = 500, .parks = true};
    parker.stop_count = 1;
    traffic_add_vehicle(site, &parker);
    add_car("passer", 30);
    site_finish();
    site_run((results_settings){.fcd = create("fcd"), .fcd_period = 50, .summary = create("summary")}, 60.5);

    cr_expect_eq(count_in(read_file("fcd"), "parker"), 1);
    cr_expect_eq(count_in(read_file("summary"), "<step"), 61);
    expect_contains(
        read_file("summary"),
        "<step time=\"50.00\" loaded=\"2\" inserted=\"2\" running=\"2\" waiting=\"0\" ended=\"0\" "
        "arrived=\"0\" collisions=\"0\" teleports=\"0\" halting=\"0\" stopped=\"1\" "
        "meanWaitingTime=\"0.00\" meanTravelTime=\"-1.00\" meanSpeed=\"10.00\" meanSpeedRelative=\"1.00\"/>");
}

Test(files, a_vehicle_that_stops_on_its_lane_is_halting_and_the_end_has_no_sample)
{
    site_add_road();
    traffic_vehicle_spec bus = site_vehicle("bus", 0, TRAFFIC_NAMES("road"));
    bus.stops = &(traffic_stop_spec){.lane = "road_0", .has_end = true, .end = 100, .duration = 500};
    bus.stop_count = 1;
    traffic_add_vehicle(site, &bus);
    site_finish();
    site_run((results_settings){.end = 60, .fcd = create("fcd"), .summary = create("summary"), .summary_period = 30},
             60);

    cr_expect_eq(count_in(read_file("fcd"), "<timestep"), 60);
    cr_expect_eq(count_in(read_file("summary"), "<step"), 2);
    expect_contains(read_file("summary"), "halting=\"1\" stopped=\"1\"");
}

Test(files, loops_share_a_file_and_split_a_vehicle_between_intervals)
{
    site_add_road();
    add_loop("near", 198, 20);
    add_loop("far", 900, 0);
    add_car("car", 0);
    site_finish();
    FILE *file = create("loops");
    site_run((results_settings){.detector_files = (FILE *[]){file, file}}, 50);
    fclose(file);

    const char *loops = read_file("loops");
    cr_expect_eq(count_in(loops, "<detector"), 1);
    cr_expect_eq(count_in(loops, "</detector>"), 1);
    cr_expect_eq(count_in(loops, "<interval"), 4);
    expect_contains(loops,
                    "begin=\"0.00\" end=\"20.00\" id=\"near\" nVehContrib=\"0\" flow=\"0.00\" occupancy=\"1.00\" "
                    "speed=\"-1.00\" harmonicMeanSpeed=\"-1.00\" length=\"-1.00\" nVehEntered=\"1\"");
    expect_contains(loops, "end=\"40.00\" id=\"near\" nVehContrib=\"1\" flow=\"180.00\" occupancy=\"1.50\" "
                           "speed=\"10.00\" harmonicMeanSpeed=\"10.00\" length=\"5.00\" nVehEntered=\"0\"");
    expect_contains(loops, "begin=\"40.00\" end=\"50.00\" id=\"near\"");
    expect_contains(loops, "begin=\"0.00\" end=\"50.00\" id=\"far\"");
}

Test(files, a_loop_joins_the_parts_of_each_visit_in_any_order)
{
    site_add_road();
    add_loop("loop", 500, 0);
    add_car("late", 1000);
    site_finish();
    FILE *file = create("loops");
    traffic_observer observer = site_start((results_settings){.detector_files = &file});

    /* Twenty leave sideways and one comes from the side. Of the two that pass, one makes 2 m/s and one 8 m/s. */
    for (int second = 0; second < 20; second++)
        observer.detection(observer.data, &(traffic_detection){0, second, second + 0.5, 5, true, false});
    const traffic_detection parts[] = {{0, 30, 31, 4, true, false},
                                       {0, 40, 40.5, 8, true, false},
                                       {0, 50, 51, 5, false, true},
                                       {0, 31, 32, 4, false, true},
                                       {0, 40.5, 41, 8, false, true}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        observer.detection(observer.data, &parts[i]);
    site_end(100);
    fclose(file);

    expect_contains(read_file("loops"), "nVehContrib=\"2\" flow=\"72.00\" occupancy=\"14.00\" speed=\"5.00\" "
                                        "harmonicMeanSpeed=\"3.20\" length=\"6.00\" nVehEntered=\"23\"");
}

static void add_stream(const char *id, const char *const *edges)
{
    traffic_add_flow(
        site, &(traffic_flow_spec){.vehicle = {.id = id, .edges = edges}, .has_end = true, .end = 600, .rate = 0.12});
}

Test(files, sampling_neither_changes_nor_prolongs_a_run)
{
    site_add_crossing(NULL, 0);
    add_stream("major", TRAFFIC_NAMES("west", "east"));
    add_stream("turning", TRAFFIC_NAMES("west", "north"));
    add_stream("minor", TRAFFIC_NAMES("south", "north"));
    site_finish();

    double plain_end = site_run((results_settings){.tripinfo = create("plain")}, INFINITY);
    double plain_speed = site_number("mean_speed");
    json_t *plain_junctions = json_incref(site_json("junctions"));
    cr_assert_gt(site_number("junctions/centre/stops"), 0);

    results_settings sampled = {
        .tripinfo = create("sampled"), .fcd = create("fcd"), .fcd_period = 0.7, .summary = create("summary")};
    cr_expect_eq(site_run(sampled, INFINITY), plain_end);
    expect_number("mean_speed", plain_speed, 1e-9);
    cr_expect(json_equal(site_json("junctions"), plain_junctions));
    cr_expect_str_eq(read_file("sampled"), read_file("plain"));
    expect_contains(read_file("fcd"), "lane=\":centre");
    json_decref(plain_junctions);
}
