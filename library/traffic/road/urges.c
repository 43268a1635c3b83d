#include "library/traffic/road/urges.h"

/* The gain in speed, as a share of the faster lane's and summed over seconds, that is worth a change. */
#define GAIN_OUTWARD 0.1
#define GAIN_TO_KERB 0.4
#define LEAST_SPEED_COMPARED 10.0
#define ANTICIPATION 2.0
#define SAME_PROSPECT 0.5

/* Above 60 km/h nobody changes to the kerb side in order to pass. */
#define FASTEST_UNDERTAKING (60 / 3.6)

/* A driver keeps right after this long, if that lane stays free for this many seconds for each m/s of speed. */
#define KEEP_RIGHT_TIME 5.0
#define KEEP_RIGHT_FREE_TIME 7.0

double urge_prospect(const vehicle *car, const lane *road, const claim *ahead, double start)
{
    double cruising = cruising_speed(car, road);
    if (!ahead || claim_is_cleared(ahead, car->run->now))
        return cruising;
    motion_piece tail = tail_of(ahead, start, car->run->now);
    double room = limit_behind(car, ahead->owner, tail).position + tail.speed * ANTICIPATION - car->piece.position;
    return lesser(cruising, speed_to_stop_within(car, room, car->tau + ANTICIPATION));
}

/* How fast the urge to keep right grows, where 1 is enough. */
static double keep_right_rate(const vehicle *car, const berth *place, const claim *ahead)
{
    double cruising = cruising_speed(car, place->lane);
    const course *onward = &place->stage->courses[place->lane->index];
    double wanted = KEEP_RIGHT_FREE_TIME * greater(car->piece.speed, 1);
    double free = lesser(wanted, (place->start + onward->reach - car->piece.position) / cruising);
    if (ahead) {
        motion_piece other = tail_of(ahead, place->start, car->run->now);
        double gap = other.position - car->piece.position;
        if (other.speed < cruising)
            free = lesser(free, greater(gap - cruising * car->tau, 0) / (cruising - other.speed));
    }
    return car->type->lc_keep_right * free / (wanted * KEEP_RIGHT_TIME);
}

bool urge_is_felt(vehicle *car, const berth *place, double own, double elapsed)
{
    bool is_outward = place->lane > car->front->lane;
    const claim *ahead = claims_around(car, place->lane, car->piece.position - place->start).ahead;
    double other = urge_prospect(car, place->lane, ahead, place->start);
    double gain = (other - own) / greater(other, LEAST_SPEED_COMPARED) * car->type->lc_speed_gain;
    double *urge = &car->gain[is_outward];
    *urge = gain > 0.01 ? *urge + gain * lesser(elapsed, LOOK_INTERVAL) : 0;
    if (is_outward)
        return *urge > GAIN_OUTWARD;

    double rate = other > own - SAME_PROSPECT ? keep_right_rate(car, place, ahead) : 0;
    car->keep_right += rate * elapsed;
    car->look_interval =
        lesser(greater((1 - car->keep_right) / greater(rate, 1e-9), LOOK_INTERVAL), LONGEST_LOOK_INTERVAL);
    return (car->keep_right >= 1 && rate > 0) || (*urge > GAIN_TO_KERB && car->piece.speed < FASTEST_UNDERTAKING);
}
