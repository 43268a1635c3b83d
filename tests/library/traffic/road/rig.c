#include "rig.h"

#include "audit.h"

enum {
    MOST_PIECES = 100000,
    NAME_SIZE = 24
};

/* A piece holds from `from` to `to`. */
typedef struct traced_piece {
    rouse_piece piece;
    char id[NAME_SIZE];
    double from, to;
} traced_piece;

static const double latest_end = 20000;

devs_sim *sim;
traffic_run *run;
records seen;

static char trip_texts[MOST_RECORDS][2][NAME_SIZE];
static traced_piece pieces[MOST_PIECES];
static int piece_count;
static audit *check;

void expect_within(double found, double expected, double slack, const char *what, const char *file, int line)
{
    cr_expect(fabs(found - expected) <= slack, "%s:%d: %s is %.9g, not %.9g within %.3g", file, line, what, found,
              expected, slack);
}

static int next_record(int *count, int most)
{
    cr_assert_lt(*count, most, "the run is too long for the rig");
    return (*count)++;
}

static const char *keep_name(char *kept, const char *name)
{
    snprintf(kept, NAME_SIZE, "%s", name);
    return kept;
}

static void record_arrival(void *data, const traffic_trip *trip)
{
    (void)data;
    int at = next_record(&seen.trip_count, MOST_RECORDS);
    seen.trips[at] = *trip;
    seen.trips[at].id = keep_name(trip_texts[at][0], trip->id);
    seen.trips[at].type = keep_name(trip_texts[at][1], trip->type);
}

static void record_stay(void *data, const traffic_stay *stay)
{
    (void)data;
    seen.stay_distance += stay->distance;
    seen.stay_time += stay->to - stay->from;
}

static void record_passage(void *data, const traffic_passage *passage)
{
    (void)data;
    seen.passages[next_record(&seen.passage_count, MOST_RECORDS)] = *passage;
}

static void record_detection(void *data, const traffic_detection *detection)
{
    (void)data;
    seen.detections[next_record(&seen.detection_count, MOST_RECORDS)] = *detection;
}

static void end_last_piece(const char *id, double time)
{
    for (int at = piece_count - 1; at >= 0; at--)
        if (strcmp(pieces[at].id, id) == 0) {
            pieces[at].to = time;
            return;
        }
}

static void record_piece(void *data, const rouse_piece *piece)
{
    (void)data;
    audit_piece(check, piece);
    double time = devs_units(sim, piece->time);
    end_last_piece(piece->subject, time);

    traced_piece *kept = &pieces[next_record(&piece_count, MOST_PIECES)];
    *kept = (traced_piece){.piece = *piece, .from = time, .to = INFINITY};
    kept->piece.subject = keep_name(kept->id, piece->subject);
    if (piece->place)
        kept->piece.place = traffic_id(scenario, TRAFFIC_LANE, lane_number(piece->place));
}

static void stop_run(void)
{
    if (run)
        traffic_run_destroy(run);
    devs_destroy(sim);
    audit_destroy(check);
    run = NULL;
    sim = NULL;
    check = NULL;
    piece_count = seen.trip_count = seen.passage_count = seen.detection_count = 0;
    seen.stay_distance = seen.stay_time = 0;
}

void open_rig(void)
{
    stop_run();
    open_scenario();
}

void close_rig(void)
{
    stop_run();
    close_scenario();
}

void start(const run_spec *spec)
{
    finish();
    traffic_options options = spec->options;
    if (!spec->is_unobserved)
        options.observer = (traffic_observer){NULL, record_arrival, record_stay, record_passage, record_detection};
    if (!spec->is_untraced) {
        check = audit_create(scenario);
        options.tracer.piece = record_piece;
    }
    sim = devs_create(&(devs_options){.seed = spec->seed});
    cr_assert_not_null(sim);
    devs_advance(sim, devs_ticks(sim, spec->begin));
    run = traffic_run_create(sim, "traffic", scenario, &options);
    cr_assert_not_null(run, "%s", devs_error(sim));
}

static devs_status run_and_check(double until)
{
    if (!sim)
        START(.seed = 1);
    devs_status status = devs_run(sim, until);
    cr_assert(status == DEVS_OK || status == DEVS_IDLE || status == DEVS_PAUSED, "%s", devs_error(sim));
    if (check) {
        audit_advance(check, devs_clock(sim));
        cr_assert_str_empty(audit_fault(check), "%s", audit_fault(check));
    }
    return status;
}

void run_until(double until)
{
    while (run_and_check(until) == DEVS_PAUSED)
        continue;
    cr_assert_eq(devs_advance(sim, devs_ticks(sim, until)), DEVS_OK, "%s", devs_error(sim));
}

void run_to_end(void)
{
    if (!sim || !traffic_is_over(run))
        run_and_check(latest_end);
    traffic_catch_up(run);
    traffic_totals totals = traffic_count(run);
    cr_assert(traffic_is_over(run), "%d vehicles are left at %g s", (int)(totals.running + totals.waiting),
              devs_units(sim, devs_clock(sim)));
    cr_expect_eq(totals.collisions, 0);
}

void run_smoothly(void)
{
    run_to_end();
    traffic_totals totals = traffic_count(run);
    cr_assert_eq(totals.arrived, totals.loaded, "only %d of %d arrive", (int)totals.arrived, (int)totals.loaded);
    cr_expect_eq(totals.teleports, 0, "there are %d teleports", (int)totals.teleports);
}

traffic_trip trip_of(const char *id)
{
    int at = 0;
    while (at < seen.trip_count && strcmp(seen.trips[at].id, id) != 0)
        at++;
    cr_assert_lt(at, seen.trip_count, "%s has not arrived", id);
    return seen.trips[at];
}

static void copy_if_named(void *data, const traffic_trip *trip)
{
    traffic_trip *wanted = data;
    if (!wanted->id || strcmp(wanted->id, trip->id) != 0)
        return;
    *wanted = *trip;
    wanted->id = wanted->type = NULL;
}

traffic_trip trip_so_far(const char *id)
{
    traffic_trip wanted = {.id = id};
    traffic_each_vehicle(run, copy_if_named, &wanted);
    cr_assert_null(wanted.id, "%s is not under way", id);
    return wanted;
}

double arrival_time(const char *id)
{
    traffic_trip trip = trip_of(id);
    return trip.depart + trip.duration;
}

bool is_of_flow(const traffic_trip *trip, const char *flow)
{
    size_t length = strlen(flow);
    return strncmp(trip->id, flow, length) == 0 && trip->id[length] == '.';
}

static rouse_piece reached_at(const traced_piece *traced, double time)
{
    rouse_piece now = traced->piece;
    double elapsed = time - traced->from;
    now.position += (now.speed + now.accel * elapsed / 2) * elapsed;
    now.speed += now.accel * elapsed;
    return now;
}

/* The vehicle's next piece on the road after `last`, which is NULL at first. NULL at the end. */
static const traced_piece *next_piece(const char *id, const traced_piece *last)
{
    for (const traced_piece *traced = last ? last + 1 : pieces; traced < pieces + piece_count; traced++)
        if (traced->piece.place && strcmp(traced->id, id) == 0)
            return traced;
    return NULL;
}

rouse_piece vehicle_at(const char *id, double time)
{
    const traced_piece *traced = next_piece(id, NULL);
    while (traced && traced->to <= time)
        traced = next_piece(id, traced);
    cr_assert(traced && traced->from <= time, "%s is not on the road at %g s", id, time);
    return traced ? reached_at(traced, time) : (rouse_piece){.place = ""};
}

double entry_time(const char *id, const char *lane)
{
    return passing_time(id, lane, -INFINITY);
}

static int edge_of(const traced_piece *traced)
{
    return traffic_describe_lane(scenario, lane_number(traced->piece.place)).edge;
}

double line_time(const char *id)
{
    const traced_piece *first = next_piece(id, NULL);
    for (const traced_piece *traced = first; traced; traced = next_piece(id, traced))
        if (edge_of(traced) != edge_of(first))
            return traced->from;
    return NAN;
}

double passing_time(const char *id, const char *lane, double position)
{
    for (const traced_piece *traced = next_piece(id, NULL); traced; traced = next_piece(id, traced)) {
        const rouse_piece *piece = &traced->piece;
        if (strcmp(piece->place, lane) != 0)
            continue;
        double distance = position - piece->position;
        if (distance <= 0)
            return traced->from;
        double speed_there = sqrt(piece->speed * piece->speed + 2 * piece->accel * distance);
        double time = traced->from + 2 * distance / (piece->speed + speed_there);
        if (isfinite(time) && time <= traced->to)
            return time;
    }
    return NAN;
}

halt first_halt(const char *id)
{
    const double crawl = 0.1;
    for (const traced_piece *traced = next_piece(id, NULL); traced; traced = next_piece(id, traced)) {
        const rouse_piece *piece = &traced->piece;
        if (piece->speed < crawl || piece->accel >= 0)
            continue;
        double time = traced->from + (crawl - piece->speed) / piece->accel;
        if (time <= traced->to)
            return (halt){time, piece->place, reached_at(traced, time).position};
    }
    return (halt){NAN, "", NAN};
}

bool has_been_used(const char *lane)
{
    const char *id = traffic_id(scenario, TRAFFIC_LANE, lane_number(lane));
    for (int at = 0; at < piece_count; at++)
        if (pieces[at].piece.place == id)
            return true;
    return false;
}
