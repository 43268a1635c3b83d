#include "library/traffic/road/vehicle.h"

#include "library/traffic/road/claims.h"
#include "library/traffic/road/courtesy.h"
#include "library/traffic/road/departure.h"
#include "library/traffic/road/draws.h"
#include "library/traffic/road/driving.h"
#include "library/traffic/road/edge_speeds.h"
#include "library/traffic/road/entry.h"
#include "library/traffic/road/events.h"
#include "library/traffic/road/gridlock.h"
#include "library/traffic/road/obstacles.h"
#include "library/traffic/road/ports.h"
#include "library/traffic/road/record.h"
#include "library/traffic/road/waking.h"

/* A teleported vehicle passes a full edge at the speed of its traffic, but no slower than this. */
#define SLOWEST_TELEPORT 1.0

/* A vehicle that stands this near to a stop's end has reached it. */
#define AT_STOP 0.3

static const choice standing_start = {CHOICE_GIVEN, 0};

/* ---- Leaving the road ---- */

static void end_waiting(vehicle *car)
{
    if (car->is_waiting)
        record_moving_off(car);
    car->is_waiting = false;
    car->is_gridlocked = false;
    car->insists = false;
    car->pressing = 0;
    stop_watching(car);
    courtesy_dismiss_helper(car);
    courtesy_withdraw(car);
}

static void leave_road(vehicle *car, bool leaves_edge)
{
    end_waiting(car);
    record_leaving(car, leaves_edge);
    record_absence(car);
    announce_leaving(car, car->rear);
    car->lane = car->front->lane;
    car->stage = car->front->stage;
    car->position = car->piece.position - car->front->start;
    car->front = NULL;
    claims_drop_from(car, car->rear);
    car->piece.accel = 0;
    car->until = DEVS_NEVER;
}

static void arrive(vehicle *car)
{
    traffic_run *run = car->run;
    car->phase = VEHICLE_GONE;
    car->wake = DEVS_NEVER;
    chain_remove(&car->running);

    traffic_trip trip = record_trip(car, run->now);
    traffic_totals *totals = &run->totals;
    totals->running--;
    totals->arrived++;
    totals->arrived_duration += trip.duration;
    totals->arrived_length += trip.route_length;
    totals->arrived_time_loss += trip.time_loss;
    totals->arrived_waiting_time += trip.waiting_time;
    totals->arrived_depart_delay += trip.depart_delay;
    if (run->options.observer.arrival) {
        trip.id = vehicle_name(car);
        run->options.observer.arrival(run->options.observer.data, &trip);
    }
    if (run->is_heard)
        events_tell_trip(car, TRAFFIC_ARRIVED);
    if (car->booking.entity)
        ports_unload(run, &car->booking);
    devs_retire(run->sim, car->model);
    ports_pause_if_over(run);
}

/* ---- Coming onto the road ---- */

static bool enter(vehicle *car, choice position, choice speed)
{
    stop_watching(car);
    refusal answer = entry_try(car, position, speed);
    if (answer.kind != HOLD_NONE)
        car->wake = car->rethink = motion_arrival(car->run->now, watch_refusal(car, &answer));
    return answer.kind == HOLD_NONE;
}

static void start_driving(vehicle *car, bool enters_edge)
{
    car->phase = VEHICLE_DRIVING;
    car->hold = HOLD_NONE;
    car->looked = car->run->now;
    car->look_interval = INFINITY;
    record_joining(car, enters_edge);
}

/* ---- Teleporting ---- */

/* Moves the vehicle past the rest of its lane and the stops there. Returns false if that ends its route. */
static bool skip_lane(vehicle *car)
{
    double end = car->lane->length;
    while (car->stage->stop)
        car->stage++;
    if (car->stage->is_last)
        end = lesser(end, car->arrival_position);
    car->piece.position += greater(end - car->position, 0);
    car->position = end;
    if (car->stage->is_last)
        return false;
    car->stage++;
    car->position = 0;
    return true;
}

static const lane *emptiest_useful_lane(const vehicle *car)
{
    const edge *road = car->stage->edge;
    const lane *best = NULL;
    for (const lane *next = road->lanes; next < road->lanes + road->lane_count; next++) {
        if (class_is_in(car->type->vehicle_class, next->allowed) && car->stage->courses[next->index].shift == 0 &&
            (!best || claims_on(car->run, next)->count < claims_on(car->run, best)->count))
            best = next;
    }
    return best ? best : road->lanes;
}

static void teleport_onward(vehicle *car)
{
    if (!skip_lane(car)) {
        arrive(car);
        return;
    }
    car->lane = emptiest_useful_lane(car);
    if (entry_try(car, (choice){POSITION_FREE, 0}, (choice){SPEED_MAX, 0}).kind != HOLD_NONE) {
        double speed = greater(lane_mean_speed(car->run, car->lane), SLOWEST_TELEPORT);
        car->wake = motion_arrival(car->run->now, car->lane->length / speed);
        return;
    }

    claims_wind_odometer(car, car->piece.position - car->front->start);
    start_driving(car, true);
    record_end_of_teleport(car);
}

static void teleport(vehicle *car)
{
    traffic_totals *totals = &car->run->totals;
    totals->teleports++;
    if (car->barrier == BARRIER_DEAD_END)
        totals->teleports_wrong_lane++;
    else if (car->hold == HOLD_PRIORITY || car->hold == HOLD_SIGNAL)
        totals->teleports_yield++;
    else
        totals->teleports_jam++;
    record_teleport(car);

    leave_road(car, true);
    car->piece.speed = 0;
    car->phase = VEHICLE_TELEPORTING;
    teleport_onward(car);
}

/* ---- Stopping ---- */

/* Behind another vehicle, it serves the stop from any place that is wholly within it. */
static bool has_reached_stop(const vehicle *car)
{
    if (car->barrier != BARRIER_STOP || car->piece.speed > 0 || car->front != car->last)
        return false;
    if (car->piece.position >= car->authority - AT_STOP)
        return true;
    const claim *ahead = car->front->ahead;
    double position = car->piece.position - car->front->start;
    return ahead && position - car->length >= car->front->stage->stop->start - AT_STOP &&
           tail_of(ahead, 0, car->run->now).position < position + car->min_gap + AT_STOP;
}

static void begin_stop(vehicle *car)
{
    devs_time now = car->run->now;
    const planned_stop *stop = car->front->stage->stop;
    double accel_before = car->piece.accel;
    end_waiting(car);
    car->piece.accel = 0;
    car->until = DEVS_NEVER;
    car->hold = HOLD_BARRIER;
    car->stood = now;
    car->phase = stop->parks ? VEHICLE_PARKED : VEHICLE_STOPPED;
    if (stop->parks) {
        leave_road(car, false);
    } else {
        obstacle_add(car);
        announce_motion(car, accel_before);
    }

    double shift = stop->time.until_from_departure ? motion_seconds(car->booking.due) : car->booking.timetable_shift;
    double until = stop->time.until < 0 ? 0 : stop->time.until + shift - motion_seconds(now);
    car->stop_end = car->wake = motion_arrival(now, greater(draw_stop_duration(car, stop), until));
}

static void end_stop(vehicle *car)
{
    car->log.stop_time += motion_seconds(car->run->now - car->stood);
    car->phase = VEHICLE_DRIVING;
}

/* ---- The atomic ---- */

/* Arrives or begins its stop, if it is there. */
static bool reach_goal(vehicle *car)
{
    if (car->piece.position >= car->arrival - SAME_PLACE) {
        leave_road(car, true);
        arrive(car);
    } else if (has_reached_stop(car)) {
        begin_stop(car);
    }
    return car->phase != VEHICLE_DRIVING;
}

/* A lane change may put it at its goal. It is teleported only if it still cannot move. */
static void go_on_driving(vehicle *car)
{
    while (car->phase == VEHICLE_DRIVING && !reach_goal(car)) {
        drive(car);
        if (!car->front || reach_goal(car) || !car->is_waiting || !gridlock_patrol(car))
            return;
        teleport(car);
    }
}

static void go_on_stopping(vehicle *car)
{
    car->wake = car->stop_end;
    if (car->run->now < car->stop_end)
        return;
    if (car->phase == VEHICLE_PARKED) {
        car->stage++;
        car->phase = VEHICLE_UNPARKING;
        return;
    }
    obstacle_remove(car);
    end_stop(car);
    claims_pass_stop(car);
}

static void go_on_otherwise(vehicle *car)
{
    if (car->phase == VEHICLE_ENTERING)
        departure_reconsider_route(car);
    if (car->phase == VEHICLE_STOPPED || car->phase == VEHICLE_PARKED)
        go_on_stopping(car);

    if (car->phase == VEHICLE_TELEPORTING) {
        teleport_onward(car);
    } else if (car->phase == VEHICLE_ENTERING &&
               enter(car, car->booking.plan->depart_position, car->booking.plan->depart_speed)) {
        start_driving(car, true);
        departure_done(car);
    } else if (car->phase == VEHICLE_UNPARKING && enter(car, (choice){CHOICE_GIVEN, car->position}, standing_start)) {
        end_stop(car);
        start_driving(car, false);
    }
}

static void bring_up_to_now(vehicle *car)
{
    devs_time now = car->run->now;
    if (car->front)
        record_progress(car, now);
    car->piece = motion_at(car, now);
    car->since = now;
    if (now >= car->until)
        car->piece.speed = car->final_speed;
    claims_drop_cleared(car);
}

/* A trace needs a piece at each lane's start, for which the vehicle wakes without deciding anything. */
static devs_time trace_until_next_lane(vehicle *car)
{
    devs_time now = car->run->now;
    record_progress(car, now);
    record_piece(car, now);
    const claim *next = car->front->next;
    return next ? motion_arrival(now, motion_time_to_rise(motion_at(car, now), next->start)) : DEVS_NEVER;
}

/* So it does at each detector, if events are heard. */
static devs_time next_wake(vehicle *car)
{
    devs_time wake = car->wake;
    if (car->run->options.tracer.piece && car->front)
        wake = earlier(wake, trace_until_next_lane(car));
    if (car->run->is_heard && car->front)
        wake = earlier(wake, events_next_detection(car));
    return wake;
}

static void vehicle_on_wake(devs_context *ctx, void *self)
{
    vehicle *car = self;
    traffic_run *run = car->run;
    begin_acting(run, ctx);
    if (run->is_heard && car->front)
        events_tell_detections(car);
    if (car->wake <= run->now) {
        bring_up_to_now(car);
        if (car->phase != VEHICLE_DRIVING)
            go_on_otherwise(car);
        if (car->phase == VEHICLE_DRIVING)
            go_on_driving(car);
        if (run->speeds)
            edge_speeds_note_motion(car);
    }
    devs_sleep_until(ctx, next_wake(car));
}

/* The sender has brought the wake forward. Even if that is now, the vehicle acts in the order of timed events. */
static void vehicle_on_interrupt(devs_context *ctx, void *self, const devs_interruption *interruption)
{
    const vehicle *car = self;
    (void)interruption;
    if (car->wake < devs_deadline(ctx))
        devs_sleep_until(ctx, car->wake);
}

static void vehicle_on_release(void *self)
{
    itinerary_release(((vehicle *)self)->itinerary);
}

static const devs_class vehicle_class = {.name = "vehicle",
                                         .state_size = sizeof(vehicle),
                                         .start = vehicle_on_wake,
                                         .internal = vehicle_on_wake,
                                         .interrupt = vehicle_on_interrupt,
                                         .release = vehicle_on_release};

vehicle *vehicle_create(traffic_run *run, itinerary *plan)
{
    devs_model model = devs_add(run->sim, run->model, &vehicle_class, NULL, NULL);
    vehicle *car = devs_state(run->sim, model);
    if (!car) {
        itinerary_release(plan);
        return NULL;
    }
    car->run = run;
    car->model = model;
    car->serial = run->serials++;
    car->itinerary = plan;
    car->stage = plan->stages;
    car->since = car->wake = run->now;
    car->changed = run->now - INT64_C(1000000000);
    car->until = DEVS_NEVER;
    car->barrier = BARRIER_LINE;
    chain_start(&car->watchers);
    return car;
}
