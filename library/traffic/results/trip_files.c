#include "library/traffic/results/trip_files.h"

#include "library/traffic/results/xml_writer.h"

#include <math.h>

/* The schema refuses a speed factor that is written as 0.00. */
#define LEAST_SPEED_FACTOR 0.01

void trip_files_open(const trip_files *files)
{
    if (files->tripinfo)
        xml_open_document(files->tripinfo, "tripinfos", "tripinfo_file");
}

static void write_tripinfo(FILE *file, const lane *lanes, const traffic_trip *trip)
{
    xml_writer out;
    xml_begin(&out, file);
    xml_markup(&out, "    <tripinfo");
    xml_text(&out, "id", trip->id);
    xml_number(&out, "depart", trip->depart);
    xml_text(&out, "departLane", lanes[trip->depart_lane].id);
    xml_number(&out, "departPos", trip->depart_position);
    xml_number(&out, "departSpeed", trip->depart_speed);
    xml_number(&out, "departDelay", trip->depart_delay);
    xml_number(&out, "arrival", trip->depart + trip->duration);
    xml_text(&out, "arrivalLane", trip->lane >= 0 ? lanes[trip->lane].id : "");
    xml_number(&out, "arrivalPos", trip->lane >= 0 ? trip->position : -1);
    xml_number(&out, "arrivalSpeed", trip->speed);
    xml_number(&out, "duration", trip->duration);
    xml_number(&out, "routeLength", trip->route_length);
    xml_number(&out, "waitingTime", trip->waiting_time);
    xml_count(&out, "waitingCount", (uint64_t)trip->waiting_count);
    xml_number(&out, "stopTime", trip->stop_time);
    xml_number(&out, "timeLoss", trip->time_loss);
    xml_markup(&out, " rerouteNo=\"0\" devices=\"\"");
    xml_text(&out, "vType", trip->type);
    xml_number(&out, "speedFactor", fmax(trip->speed_factor, LEAST_SPEED_FACTOR));
    xml_text(&out, "vaporized", trip->lane >= 0 ? "" : "teleport");
    xml_markup(&out, "/>\n");
    xml_flush(&out);
}

void trip_files_add(trip_files *files, const traffic_trip *trip)
{
    if (trip->duration > 0)
        files->speeds += trip->route_length / trip->duration;
    if (files->tripinfo)
        write_tripinfo(files->tripinfo, files->scenario->lanes, trip);
}

static void write_counts(xml_writer *out, const traffic_totals *totals)
{
    xml_markup(out, "    <vehicles");
    xml_count(out, "loaded", totals->loaded);
    xml_count(out, "inserted", totals->inserted);
    xml_count(out, "running", totals->running);
    xml_count(out, "waiting", totals->waiting);
    xml_markup(out, "/>\n    <teleports");
    xml_count(out, "total", totals->teleports);
    xml_count(out, "jam", totals->teleports_jam);
    xml_count(out, "yield", totals->teleports_yield);
    xml_count(out, "wrongLane", totals->teleports_wrong_lane);
    xml_markup(out, "/>\n    <safety");
    xml_count(out, "collisions", totals->collisions);
    xml_markup(out, " emergencyStops=\"0\"/>\n    <persons loaded=\"0\" running=\"0\" jammed=\"0\"/>\n");
}

/* Here SUMO writes 0 for the mean of no trips. */
static void write_means(xml_writer *out, const traffic_totals *totals, double speeds)
{
    uint64_t trips = totals->arrived > 0 ? totals->arrived : 1;
    xml_markup(out, "    <vehicleTripStatistics");
    xml_count(out, "count", totals->arrived);
    xml_mean(out, "routeLength", totals->arrived_length, trips);
    xml_mean(out, "speed", speeds, trips);
    xml_mean(out, "duration", totals->arrived_duration, trips);
    xml_mean(out, "waitingTime", totals->arrived_waiting_time, trips);
    xml_mean(out, "timeLoss", totals->arrived_time_loss, trips);
    xml_mean(out, "departDelay", totals->arrived_depart_delay, trips);
    xml_mean(out, "departDelayWaiting", totals->waiting_delay, totals->waiting);
    xml_number(out, "totalTravelTime", totals->arrived_duration);
    xml_number(out, "totalDepartDelay", totals->arrived_depart_delay + totals->waiting_delay);
    xml_markup(out, "/>\n");
}

static void write_statistic(FILE *file, const traffic_totals *totals, double speeds)
{
    xml_open_document(file, "statistics", "statistic_file");
    xml_writer out;
    xml_begin(&out, file);
    write_counts(&out, totals);
    write_means(&out, totals, speeds);
    xml_flush(&out);
    xml_close_document(file, "statistics");
}

void trip_files_close(const trip_files *files, const traffic_totals *totals)
{
    if (files->tripinfo)
        xml_close_document(files->tripinfo, "tripinfos");
    if (files->statistic)
        write_statistic(files->statistic, totals, files->speeds);
}
