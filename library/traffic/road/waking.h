/* Who is woken when a vehicle changes its motion. An interrupt only ever brings a wake forward. */
#ifndef TRAFFIC_WAKING_H
#define TRAFFIC_WAKING_H

#include "library/traffic/road/state.h"

/* Sends a refining interrupt, unless the vehicle wakes by `time` anyway. */
static inline void wake_by(vehicle *car, devs_time time)
{
    car->rethink = earlier(car->rethink, time);
    if (time >= car->wake)
        return;
    car->wake = time;
    devs_interrupt(car->run->ctx, car->model, NULL, 0);
}

static inline void stop_watching(vehicle *car)
{
    chain_remove(&car->watching);
    car->watched = NULL;
}

/* Watches a vehicle that it follows without having a lane in common. */
void watch_leader(vehicle *car, vehicle *ahead);

/* Watches the blocker, if there is one. Returns the time until it is worth asking again. */
double watch_refusal(vehicle *car, const refusal *answer);

/* The vehicle's acceleration has changed from `before`. */
void announce_motion(vehicle *car, double before);

/* What others may expect of the vehicle has changed, though its motion has not. */
void announce_intent(vehicle *car);

/* The vehicle is about to drop `first` and all claims after it. */
void announce_leaving(vehicle *car, const claim *first);

/* The vehicle has just taken `held`, perhaps ahead of another. */
void announce_cutting_in(const claim *held);

#endif
