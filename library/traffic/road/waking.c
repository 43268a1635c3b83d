#include "library/traffic/road/waking.h"

/* No vehicle asks again sooner than this, so that estimates that fall short cannot stall the clock. */
#define LEAST_RETRY 0.1

/* Ticks by which two solutions for one instant may differ. */
#define SAME_TIME 100

static void watch(vehicle *car, vehicle *other, double release)
{
    stop_watching(car);
    car->watched = other;
    car->release = release;
    chain_append(&other->watchers, &car->watching);
}

static double time_to_release(const vehicle *blocker, double release)
{
    motion_piece piece = motion_at(blocker, blocker->run->now);
    return greater(motion_time_to_rise(piece, release), LEAST_RETRY);
}

void watch_leader(vehicle *car, vehicle *ahead)
{
    watch(car, ahead, NAN);
}

double watch_refusal(vehicle *car, const refusal *answer)
{
    if (!answer->blocker)
        return answer->delay;
    watch(car, answer->blocker, answer->release);
    return lesser(answer->delay, time_to_release(answer->blocker, answer->release));
}

static void wake_after(vehicle *car, double delay)
{
    devs_time time = motion_deadline(car->run->now, delay);
    if (time < car->rethink - SAME_TIME)
        wake_by(car, time);
}

/* The limit that the owner of `held` sets to the vehicle behind it there, by that one's odometer. */
static double limit_set_by(const claim *held)
{
    const vehicle *car = held->owner;
    motion_piece tail = car->piece;
    tail.position += held->behind->start - held->start - car->length;
    return limit_behind(held->behind->owner, car, tail).position;
}

static double time_to_limit(const vehicle *follower, motion_piece piece, double limit)
{
    return motion_time_to_rise(stop_point_motion(piece, follower->braking), limit);
}

static bool is_stopping_at(motion_piece piece, double limit)
{
    double room = limit - piece.position;
    double squared = piece.speed * piece.speed;
    return squared <= -2 * piece.accel * (room + SAME_PLACE) && squared >= -2 * piece.accel * (room - LEAST_MOVE);
}

/* Whether the owner of `held` hides another vehicle from the one behind it, there or on any lane further on. */
static bool hides_another(const claim *held)
{
    while (held && !held->ahead)
        held = held->next;
    return held != NULL;
}

/* A follower's plan keeps its stop point behind the present limit for its reaction time, whatever the leader does. */
static void warn_follower(const claim *held, bool is_faster, bool is_leaving)
{
    const vehicle *car = held->owner;
    vehicle *follower = held->behind->owner;
    devs_time now = car->run->now;
    if (follower->hold != HOLD_NONE ||
        (follower->is_unhindered && (is_faster || (is_leaving && !hides_another(held)))) ||
        motion_seconds(follower->rethink - now) <= follower->reaction)
        return;

    motion_piece piece = motion_at(follower, now);
    double limit = limit_set_by(held);
    if (!is_leaving && car->piece.speed == 0 && car->piece.accel == 0 && is_stopping_at(piece, limit))
        return;

    double delay = time_to_limit(follower, piece, limit);
    if (!follower->is_free)
        delay = lesser(delay, follower->tau);
    wake_after(follower, greater(delay, follower->reaction));
}

static void warn_followers(const vehicle *car, const claim *first, bool is_faster, bool is_leaving)
{
    const vehicle *warned = car;
    for (const claim *held = first; held; held = held->next) {
        if (!held->behind || held->behind->owner == warned)
            continue;
        warned = held->behind->owner;
        warn_follower(held, is_faster, is_leaving);
    }
}

void announce_motion(vehicle *car, double before)
{
    warn_followers(car, car->rear, car->piece.accel > before, false);
    for (chain *link = car->watchers.next; link != &car->watchers; link = link->next) {
        vehicle *watcher = OWNER_OF(link, vehicle, watching);
        if (isnan(watcher->release)) {
            wake_after(watcher, watcher->tau);
            continue;
        }
        double delay = time_to_release(car, watcher->release);
        wake_after(watcher, delay < INFINITY ? delay : watcher->reaction);
    }
}

void announce_intent(vehicle *car)
{
    for (chain *link = car->watchers.next; link != &car->watchers; link = link->next) {
        vehicle *watcher = OWNER_OF(link, vehicle, watching);
        if (watcher->hold == HOLD_PRIORITY || watcher->hold == HOLD_CROSSING)
            wake_after(watcher, watcher->reaction);
    }
}

void announce_leaving(vehicle *car, const claim *first)
{
    warn_followers(car, first, false, true);
    while (!chain_is_empty(&car->watchers)) {
        vehicle *watcher = OWNER_OF(car->watchers.next, vehicle, watching);
        stop_watching(watcher);
        wake_after(watcher, LEAST_RETRY);
    }
}

void announce_cutting_in(const claim *held)
{
    if (!held->behind)
        return;
    vehicle *follower = held->behind->owner;
    double delay = time_to_limit(follower, motion_at(follower, follower->run->now), limit_set_by(held));
    wake_after(follower, greater(lesser(delay - follower->reaction, follower->tau), 0));
}
