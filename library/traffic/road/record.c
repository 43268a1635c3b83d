#include "library/traffic/road/record.h"

#include "library/traffic/road/edge_speeds.h"

#include <inttypes.h>

const char *vehicle_name(const vehicle *car)
{
    if (car->booking.number == NOT_OF_A_FLOW)
        return car->booking.id;
    snprintf(car->run->name, car->run->name_size, "%s.%" PRIu64, car->booking.id, car->booking.number);
    return car->run->name;
}

/* When the present piece passed `odometer`, which it has done by `now`. */
static double time_of_passing(const vehicle *car, double odometer, double now)
{
    if (odometer <= car->piece.position)
        return motion_seconds(car->since);
    return lesser(motion_seconds(car->since) + motion_time_to_rise(car->piece, odometer), now);
}

static void report_stay(vehicle *car, double time, double odometer, bool leaves_edge)
{
    trip_log *log = &car->log;
    const traffic_observer *observer = &car->run->options.observer;
    traffic_stay stay = {.lane = car->front->lane->number,
                         .from = log->stay_from,
                         .to = greater(time, log->stay_from),
                         .distance = greater(odometer - log->stay_odometer, 0),
                         .has_entered_edge = log->has_entered_edge,
                         .has_left_edge = leaves_edge};
    if (observer->stay)
        observer->stay(observer->data, &stay);
    log->stay_from = stay.to;
    log->stay_odometer += stay.distance;
    log->has_entered_edge = false;
}

static double ideal_time_to(const vehicle *car, double odometer)
{
    return car->log.ideal_time + (odometer - car->log.joined) / wanted_speed(car, car->front->lane);
}

static void end_stay(vehicle *car, double time, double odometer, bool leaves_edge)
{
    report_stay(car, time, odometer, leaves_edge);
    car->log.ideal_time = ideal_time_to(car, odometer);
    car->log.joined = odometer;
}

static double loss_by(const vehicle *car, double time, double ideal_time)
{
    return time - car->log.depart - ideal_time - car->log.stop_time;
}

/* `line` is the odometer at the link's start. */
static void report_passage(vehicle *car, const lane_link *link, double line, double loss)
{
    trip_log *log = &car->log;
    const traffic_observer *observer = &car->run->options.observer;

    traffic_passage passage = {.link = link->number,
                               .time = log->line_time,
                               .delay = greater(loss - log->loss_at_passage, 0),
                               .stops = log->stops_since_passage,
                               .queue =
                                   log->stops_since_passage ? greater(line - log->first_stop + car->length, 0) : 0};
    if (observer->passage)
        observer->passage(observer->data, &passage);
    log->loss_at_passage = loss;
    log->stops_since_passage = 0;
}

static void pass_to_next_lane(vehicle *car, double now)
{
    const claim *left = car->front;
    double time = time_of_passing(car, left->next->start, now);
    end_stay(car, time, left->next->start, left->lane->edge != NULL);
    if (left->lane->link && left->lane->link->junction->is_controlled)
        report_passage(car, left->lane->link, left->start, loss_by(car, time, car->log.ideal_time));
    car->front = left->next;
    car->log.line_time = time;
    car->log.has_entered_edge = car->front->lane->edge != NULL;
}

/* Reports the detectors of one claim that were covered since the last report. Returns the next mark among them. */
static double report_detections(vehicle *car, const claim *held, double now, double odometer)
{
    traffic_run *run = car->run;
    const trip_log *log = &car->log;
    for (int index = 0; index < held->lane->detector_count; index++) {
        const detector *loop = held->lane->detectors[index];
        double on = held->start + loop->position;
        double off = on + car->length;
        if (odometer < on)
            return index > 0 && odometer < held->start + held->lane->detectors[index - 1]->position + car->length
                       ? -INFINITY
                       : on;
        if (log->odometer >= off)
            continue;

        traffic_detection detection = {.detector = loop->number,
                                       .from = log->odometer < on ? time_of_passing(car, on, now) : log->time,
                                       .to = odometer >= off ? time_of_passing(car, off, now) : now,
                                       .length = car->length,
                                       .has_entered = log->odometer < on,
                                       .has_passed = odometer >= off};
        run->detected[loop->number] = greater(run->detected[loop->number], detection.to);
        if (loop->id && run->options.observer.detection)
            run->options.observer.detection(run->options.observer.data, &detection);
    }
    double last_off = held->start + held->lane->detectors[held->lane->detector_count - 1]->position + car->length;
    return odometer < last_off ? -INFINITY : INFINITY;
}

void record_progress(vehicle *car, devs_time time)
{
    double odometer = greater(motion_at(car, time).position, car->log.odometer);
    if (odometer < car->log.mark)
        return;

    double now = motion_seconds(time);
    while (car->front->next && odometer >= car->front->next->start - SAME_PLACE) {
        pass_to_next_lane(car, now);
        if (car->run->speeds)
            edge_speeds_note_crossing(car, time);
    }

    double mark = car->front->next ? car->front->next->start - SAME_PLACE : INFINITY;
    for (const claim *held = car->rear; held; held = held->next) {
        if (held->lane->detector_count > 0)
            mark = lesser(mark, report_detections(car, held, now, odometer));
    }
    car->log.mark = mark;
    car->log.time = now;
    car->log.odometer = odometer;
}

void record_lane(traffic_run *run, const lane *road, devs_time time)
{
    for (const claim *held = state_of_lane(run, road)->first; held; held = held->behind)
        record_progress(held->owner, time);
}

void record_everything(vehicle *car, devs_time time)
{
    record_progress(car, time);
    report_stay(car, motion_seconds(time), motion_at(car, time).position, false);
}

void record_joining(vehicle *car, bool enters_edge)
{
    trip_log *log = &car->log;
    log->time = log->stay_from = motion_seconds(car->run->now);
    log->odometer = log->stay_odometer = log->joined = car->piece.position;
    log->has_entered_edge = enters_edge;
    log->mark = -INFINITY;
}

void record_leaving(vehicle *car, bool leaves_edge)
{
    if (car->run->options.tracer.piece)
        record_piece(car, car->run->now);
    end_stay(car, motion_seconds(car->run->now), car->piece.position, leaves_edge && car->front->lane->edge);
}

void record_halt(vehicle *car)
{
    car->log.waiting_count++;
    if (car->log.stops_since_passage++ == 0)
        car->log.first_stop = car->piece.position;
}

void record_moving_off(vehicle *car)
{
    car->log.waiting_time += motion_seconds(car->run->now - car->stood);
}

void record_teleport(vehicle *car)
{
    const claim *held = car->front;
    const lane_link *link = held->lane->link ? held->lane->link : course_on(held)->link;
    double now = motion_seconds(car->run->now);
    car->log.teleports++;
    if (!link || !link->junction->is_controlled)
        return;
    if (!held->lane->link)
        car->log.line_time = now;
    report_passage(car, link, held->start + (held->lane->link ? 0 : held->lane->length),
                   loss_by(car, now, ideal_time_to(car, car->piece.position)));
}

void record_end_of_teleport(vehicle *car)
{
    car->log.loss_at_passage = loss_by(car, motion_seconds(car->run->now), car->log.ideal_time);
    car->log.stops_since_passage = 0;
}

static void emit(const vehicle *car, rouse_piece piece)
{
    const rouse_tracer *tracer = &car->run->options.tracer;
    piece.subject = vehicle_name(car);
    piece.lines = 1;
    piece.length = car->length;
    piece.width = car->type->width;
    piece.atomic = car->model;
    tracer->piece(tracer->data, &piece);
}

void record_piece(vehicle *car, devs_time time)
{
    const lane *road = car->front->lane;
    if (road == car->log.traced_lane && car->front->start == car->log.traced_start &&
        car->piece.accel == car->log.traced_accel)
        return;

    motion_piece piece = motion_at(car, time);
    emit(car, (rouse_piece){.time = time,
                            .place = road->id,
                            .line = road->index + 1,
                            .position = greater(piece.position - car->front->start, 0),
                            .speed = piece.speed,
                            .accel = piece.accel});
    car->log.traced_lane = road;
    car->log.traced_start = car->front->start;
    car->log.traced_accel = piece.accel;
}

void record_absence(vehicle *car)
{
    if (car->run->options.tracer.piece)
        emit(car, (rouse_piece){.time = car->run->now, .line = 1});
    car->log.traced_lane = NULL;
}

traffic_trip record_trip(const vehicle *car, devs_time time)
{
    const trip_log *log = &car->log;
    motion_piece piece = motion_at(car, time);
    double standing = motion_seconds(time - car->stood);
    bool is_parked = car->phase == VEHICLE_PARKED || car->phase == VEHICLE_UNPARKING;
    bool is_stopped = car->phase == VEHICLE_STOPPED || is_parked;
    traffic_trip trip = {.type = car->type->id,
                         .length = car->length,
                         .depart = log->depart,
                         .depart_delay = log->depart - motion_seconds(car->booking.due),
                         .depart_position = log->depart_position,
                         .depart_speed = log->depart_speed,
                         .depart_lane = log->depart_lane,
                         .speed_factor = car->speed_factor,
                         .duration = motion_seconds(time) - log->depart,
                         .route_length = piece.position,
                         .waiting_time = log->waiting_time + (car->is_waiting ? standing : 0),
                         .waiting_count = log->waiting_count,
                         .stop_time = log->stop_time + (is_stopped ? standing : 0),
                         .teleports = log->teleports,
                         .lane = car->phase == VEHICLE_TELEPORTING ? -1 : car->lane->number,
                         .position = car->position,
                         .speed = piece.speed,
                         .accel = piece.accel,
                         .is_stopped = is_stopped,
                         .is_parked = is_parked};
    double ideal_time = log->ideal_time;
    if (car->front) {
        trip.lane = car->front->lane->number;
        trip.position = greater(piece.position - car->front->start, 0);
        ideal_time = ideal_time_to(car, piece.position);
    }
    trip.time_loss = greater(trip.duration - trip.stop_time - ideal_time, 0);
    return trip;
}
