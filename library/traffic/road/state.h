/* The state of running traffic. Metres and seconds.
 *
 * A vehicle measures all places by its own odometer. Its stop point is where its front would come to rest if it braked
 * fully now; as it never brakes harder, the stop point never moves back. Three invariants keep vehicles apart:
 *   1. A vehicle holds a claim on every lane from its tail to its stop point, and the stop point never passes its
 *      authority, which ends within its last claim. Only a tail that is put onto the road before the start of its lane
 *      lies on no claim; those who come up behind it keep clear of it as if it lay on their own way.
 *   2. The claims on a lane are in the order of driving, and each stop point stays behind the place where the tail of
 *      the vehicle ahead would come to rest.
 *   3. Authority over a conflict zone is granted only if each foe that has it will be gone in time, however it brakes.
 */
#ifndef TRAFFIC_STATE_H
#define TRAFFIC_STATE_H

#include "base/chain.h"
#include "base/name_map.h"
#include "base/pool.h"
#include "library/motion/motion.h"
#include "library/process/wait_graph.h"
#include "library/traffic/road/itinerary.h"
#include "library/traffic/scenario/memo.h"

#include <math.h>
#include <rouse/process_boundary.h>
#include <rouse/traffic_control.h>

/* Places this close are one. It is far above the error of rounding times to ticks. */
#define SAME_PLACE 1e-5

/* A standing vehicle does not start for less room than this. */
#define LEAST_MOVE 0.25

#define NOT_OF_A_FLOW UINT64_MAX

typedef struct vehicle vehicle;

typedef struct claim {
    struct claim *ahead, *behind; /* on the lane */
    struct claim *next;           /* of the same vehicle, further on */
    vehicle *owner;
    double start; /* the owner's odometer at the lane's start */
    double clear; /* and where its front is once others can ignore the claim; INFINITY until that is known */
    const lane *lane;
    const stage *stage; /* on a way across: that of the lane before */
    double speed;       /* at which the owner would drive here */
    bool has_lanes_beside;
    bool must_leave;  /* for the route, sooner or later */
    bool cuts_across; /* onto a way, from beside the lane that it leaves */
    bool is_listed;   /* on the lane. Whoever finds a cleared claim takes it off, but only its owner frees it */
} claim;

typedef struct lane_state {
    claim *first, *last;
    int count;
    int booking_count;           /* the entrant included */
    double parting;              /* the furthest of its exits' */
    devs_time granted;           /* of a way across: when a vehicle that gives way was last let onto it */
    const lane_link *entered_by; /* the last vehicle that a junction let onto it */
    chain bookings;              /* that wait to depart here, behind the entrant */
    chain obstacles;             /* the vehicles at a planned stop here */
} lane_state;

/* What ends a vehicle's authority. */
typedef enum barrier_kind {
    BARRIER_NONE, /* it arrives first */
    BARRIER_LINE,
    BARRIER_WAITING_POINT,
    BARRIER_INSIDE, /* it stood in a junction, and gave up the conflict zones ahead */
    BARRIER_STOP,
    BARRIER_DEAD_END
} barrier_kind;

/* Why a vehicle whose stop point is at a barrier does not go on. */
typedef enum hold_kind {
    HOLD_NONE,
    HOLD_LOOKING, /* it cannot see yet, or has to stop first */
    HOLD_SIGNAL,
    HOLD_ROOM,
    HOLD_CROSSING,
    HOLD_PRIORITY,
    HOLD_BARRIER /* a stop or a dead end */
} hold_kind;

/* It is worth asking again once the blocker's odometer reads `release`, or after `delay`. */
typedef struct refusal {
    hold_kind kind;
    vehicle *blocker;
    double release;
    double delay;
} refusal;

#define GRANTED ((refusal){HOLD_NONE, NULL, 0, INFINITY})

static inline refusal refused_by(hold_kind kind, vehicle *blocker, double release)
{
    return (refusal){kind, blocker, release, INFINITY};
}

static inline refusal refused_for(hold_kind kind, double delay)
{
    return (refusal){kind, NULL, 0, delay};
}

typedef enum vehicle_phase {
    VEHICLE_ENTERING,
    VEHICLE_DRIVING,
    VEHICLE_STOPPED, /* at a planned stop */
    VEHICLE_PARKED,
    VEHICLE_UNPARKING,
    VEHICLE_TELEPORTING,
    VEHICLE_GONE
} vehicle_phase;

/* A vehicle that is due to depart. */
typedef struct booking {
    chain queued;
    const char *id;
    uint64_t number; /* in its flow, or NOT_OF_A_FLOW */
    const trip_plan *plan;
    const trip_outcome *outcome;
    devs_random random;
    devs_time due;
    double timetable_shift;  /* added to the `until` of its stops */
    devs_time routed;        /* when its route was last chosen */
    const struct flow *flow; /* or NULL */
    process_entity *entity;  /* that it carries, or NULL */
    bool awaits_entity;      /* it only keeps a place in the queue for what is on offer at its flow's input */
} booking;

/* The bookkeeping of a trip. Bringing it up to date sooner or later changes nothing that a vehicle or signal does. */
typedef struct trip_log {
    double mark;           /* nothing is to be recorded until the odometer reads this */
    double time, odometer; /* up to which detections are reported */
    double stay_from, stay_odometer;
    bool has_entered_edge;
    double joined;     /* the odometer when its front came onto its lane */
    double ideal_time; /* up to there, at the speeds that it wants */
    double depart, depart_position, depart_speed;
    int depart_lane;
    int waiting_count, teleports;
    double waiting_time, stop_time;
    double line_time;       /* when it entered the way that it is on */
    double loss_at_passage; /* the last one */
    int stops_since_passage;
    double first_stop; /* since that passage, by the odometer */
    const lane *traced_lane;
    double traced_start, traced_accel;
} trip_log;

/* A speed at each sample of the edges' speeds: `base` plus `slope` times the sample's number, modulo 2^64. */
typedef struct speed_line {
    uint64_t base, slope;
} speed_line;

/* How a vehicle counts in the mean speed of an edge. */
typedef struct speed_report {
    const lane *lane; /* NULL if it does not */
    double accel;
    speed_line speeds;
} speed_report;

struct vehicle {
    /* What its neighbours read. */
    motion_piece piece; /* of the front, at `since` */
    devs_time since;
    devs_time until; /* when the piece reaches `final_speed` */
    devs_time wake;
    devs_time rethink; /* until then its acceleration stands, unless it meets something new. Not before `wake` */
    double length;
    double braking; /* 1 / (2 decel) */
    double min_gap;
    double tau;      /* the time by which it aims to trail its leader */
    double reaction; /* and the time that it guarantees */
    double authority;
    hold_kind hold;
    bool is_free;       /* it follows nobody */
    bool is_unhindered; /* it accelerates as on an empty road, though it may follow */
    bool insists;       /* it has to clear a junction, and those who would enter let it */
    bool is_waiting;    /* it stands, though not at a planned stop */
    bool is_gridlocked;
    devs_model model;

    traffic_run *run;
    vehicle_phase phase;
    barrier_kind barrier;
    claim *rear, *front, *last; /* the first claim, the one that holds its front, and the last */
    double accel, decel, final_speed;
    double free_accel; /* what it would do on an empty road */
    double zipper;     /* from where it sees that its next link is one; INFINITY if that is none */
    double arrival;    /* by the odometer; INFINITY until its lane is claimed */

    /* Besides the vehicles ahead on its claims, a vehicle watches at most one other, or a signal. */
    chain watchers;
    chain watching;
    vehicle *watched;
    double release; /* as in a refusal; NAN if it follows the watched one */

    devs_time next_look; /* at the lanes beside it */
    vehicle *favoured;   /* that it lets in, */
    double favoured_at;  /* and whose odometer reads this much less than its own at the same place */
    vehicle *helper;     /* that lets it in */
    int pressing;        /* the side to which it must change soon, or 0 */
    devs_time looked, changed;
    double look_interval;       /* if it is free, and could keep further right */
    double gain[2], keep_right; /* the urges to change to the kerb and outward for speed, and to keep right */
    devs_model landmarks[2];    /* vehicles that were beside it, on either side, when it last looked */

    devs_time stood; /* since when it waits, or has been at its stop */
    devs_time stop_end;
    chain obstructing;
    devs_random stop_draws; /* a child for each stop of its route */
    const vehicle_type *type;
    double speed_factor, top_speed, dawdling;
    double arrival_position, arrival_speed;
    trip_log log;
    speed_report reported;
    double told; /* the odometer up to which events have told its detections */

    uint64_t serial;
    wait_mark mark;
    itinerary *itinerary;
    const stage *stage; /* this and the next two: while it is off the road */
    const lane *lane;
    double position;
    booking booking;
    chain running;
};

typedef struct signal_state {
    const char *states; /* NULL while it is off */
    chain waiting;
    devs_model model;
    bool is_dormant; /* it rests in green, and sleeps until a vehicle comes that could call */
} signal_state;

struct traffic_run {
    devs_context *ctx; /* of the atomic that is acting */
    devs_time now;
    lane_state *lanes;
    signal_state *signals;
    struct leader *leaders; /* room for those of the acting vehicle */
    size_t leader_capacity;
    size_t obstacle_count;
    bool is_heard; /* by a listener, or at the output `event` */
    pool claims, bookings;
    struct edge_speeds *speeds; /* NULL unless trips are routed on them */
    traffic_options options;

    devs_sim *sim;
    const traffic_scenario *scenario;
    devs_model model;
    process_boundary *boundary;
    int port_count; /* the first flows have an input and an output each, by their position */
    bool is_alone;  /* it was given no parent, and no port is connected */
    struct flow_state **flows;
    traffic_listener *listener;
    void *listener_data;
    name_map flow_ids, vehicle_ids; /* this and the next: from the first command that inserts a vehicle */
    memo trip_plans;
    double *detected;                         /* by detector: when it was last covered */
    signal_state **listeners;                 /* by detector: the signal that it wakes, or NULL */
    struct insertion_queue *insertion_queues; /* by lane, from the first time that a vehicle waits to depart */
    double tau_shift;
    chain running;
    size_t sources;        /* that have vehicles still to come */
    traffic_totals totals; /* without the figures that grow with the clock */
    double due_times;      /* summed over those that wait to depart */
    uint64_t serials;
    traffic_gridlock gridlocks[TRAFFIC_MOST_GRIDLOCKS];
    size_t gridlock_count;
    char *name; /* room for that of any vehicle of a flow */
    size_t name_size;
    arena memory;
    struct router *router; /* NULL without trips */
    itinerary_cache itineraries;
};

static inline void begin_acting(traffic_run *run, devs_context *ctx)
{
    run->ctx = ctx;
    run->now = devs_now(ctx);
}

static inline lane_state *state_of_lane(const traffic_run *run, const lane *road)
{
    return &run->lanes[road->number];
}

static inline motion_piece motion_at(const vehicle *car, devs_time time)
{
    motion_piece piece = motion_after(car->piece, motion_seconds(time - car->since));
    piece.speed = greater(piece.speed, 0);
    return piece;
}

static inline double stop_point(const vehicle *car, motion_piece piece)
{
    return piece.position + piece.speed * piece.speed * car->braking;
}

/* The motion of a point that leads `piece` by its squared speed times `braking`. */
static inline motion_piece stop_point_motion(motion_piece piece, double braking)
{
    double pace = 1 + 2 * piece.accel * braking;
    return (motion_piece){piece.position + piece.speed * piece.speed * braking, piece.speed * pace, piece.accel * pace};
}

/* How far the stop point of `behind` may go, if `tail` is the motion of the tail of `ahead`. A follower that brakes
 * harder than its leader reckons with its own rate, or the two could touch before both had stopped. */
static inline motion_piece limit_behind(const vehicle *behind, const vehicle *ahead, motion_piece tail)
{
    tail.position -= behind->min_gap;
    return stop_point_motion(tail, lesser(behind->braking, ahead->braking));
}

static inline bool is_standing(motion_piece piece)
{
    return piece.speed < TRAFFIC_STANDING_SPEED && piece.accel <= 0;
}

static inline const course *course_on(const claim *held)
{
    return &held->stage->courses[held->lane->index];
}

/* The speed that it wants on a lane. Dawdling makes it drive a little slower. */
static inline double wanted_speed(const vehicle *car, const lane *road)
{
    return lesser(road->speed * car->speed_factor, car->top_speed);
}

static inline double cruising_speed(const vehicle *car, const lane *road)
{
    double wanted = wanted_speed(car, road);
    return greater(wanted - car->dawdling, wanted / 2);
}

/* The time to cover `distance` from `speed`, accelerating fully up to `top`. */
static inline double time_to_drive(const vehicle *car, double speed, double top, double distance)
{
    if (distance <= 0)
        return 0;
    if (speed >= top)
        return distance / speed;
    double reached = sqrt(speed * speed + 2 * car->accel * distance);
    if (reached <= top)
        return (reached - speed) / car->accel;
    return (distance + (top - speed) * (top - speed) / (2 * car->accel)) / top;
}

/* One of M m = s w Z O o, or of a signal's r y Y g G u. */
static inline char link_state(const traffic_run *run, const lane_link *link)
{
    const char *states = link->signal < 0 ? NULL : run->signals[link->signal].states;
    return states ? states[link->signal_index] : link->state;
}

static inline bool state_is_closed(char state)
{
    return state == 'r' || state == 'y' || state == 'Y' || state == 'u';
}

static inline bool state_has_priority(char state)
{
    return state == 'M' || state == 'G' || state == 'O';
}

#endif
