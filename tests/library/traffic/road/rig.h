/* Runs the scenario of a test, keeps what is observed, and answers questions about where its vehicles were. */
#ifndef TESTS_TRAFFIC_RIG_H
#define TESTS_TRAFFIC_RIG_H

#include "sketch.h"

/* Expects a time or a length to a tenth of a millisecond or millimetre; to `slack`; or to a share of itself. */
#define EXPECT_CLOSE(found, expected) EXPECT_WITHIN(found, expected, 1e-4)
#define EXPECT_WITHIN(found, expected, slack) expect_within(found, expected, slack, #found, __FILE__, __LINE__)
#define EXPECT_PERCENT(found, expected, percent) EXPECT_WITHIN(found, expected, fabs((expected) * ((percent) / 100.0)))
void expect_within(double found, double expected, double slack, const char *what, const char *file, int line);

enum {
    MOST_RECORDS = 20000
};

/* What the observer has been told, in that order. */
typedef struct records {
    traffic_trip trips[MOST_RECORDS];
    traffic_passage passages[MOST_RECORDS];
    traffic_detection detections[MOST_RECORDS];
    int trip_count, passage_count, detection_count;
    double stay_distance, stay_time;
} records;

extern devs_sim *sim;
extern traffic_run *run;
extern records seen;

/* Opening replaces any earlier run and scenario. */
void open_rig(void);
void close_rig(void);

typedef struct run_spec {
    uint64_t seed;
    double begin;
    bool is_untraced; /* for long runs: no audit, and none of the questions about motion */
    bool is_unobserved;
    traffic_options options;
} run_spec;

/* Finishes the scenario and starts its run. */
#define START(...) start(&(run_spec){__VA_ARGS__})
void start(const run_spec *spec);

/* Both start a run if there is none. A collision, or any fault that the audit finds, fails the test. */
void run_until(double until);
void run_to_end(void);

/* Runs to the end, and expects every vehicle to arrive without a teleport. */
void run_smoothly(void);

/* Of a vehicle that has arrived; and of one that is under way, without its texts. */
traffic_trip trip_of(const char *id);
traffic_trip trip_so_far(const char *id);

double arrival_time(const char *id);
bool is_of_flow(const traffic_trip *trip, const char *flow);

/* The vehicle's piece at that time, with the position and speed that it has reached by then. */
rouse_piece vehicle_at(const char *id, double time);

/* When its front edge first came onto the lane, left its first edge, or passed a position. NAN if it never did. */
double entry_time(const char *id, const char *lane);
double line_time(const char *id);
double passing_time(const char *id, const char *lane, double position);

/* When and where it first slowed to 0.1 m/s. If it never did, the numbers are NAN and the lane is "". */
typedef struct halt {
    double time;
    const char *lane;
    double position;
} halt;
halt first_halt(const char *id);

/* Of any vehicle. */
bool has_been_used(const char *lane);

#endif
