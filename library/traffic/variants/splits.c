/* Green splits by formula, from the volumes of one run. */
#include "library/traffic/variants/timing.h"

#include <math.h>

#define SATURATION_FLOW 1800 /* vehicles in an hour of green */
#define YIELDING_SHARE 0.5   /* of that, for a link that gives way */
#define LOST_SECONDS 1       /* of a link's green in each cycle */
#define PEAK_HOURS 0.25

static int parallel_links(const lane_link *link)
{
    int count = 0;
    for (int i = 0; i < link->junction->link_count; i++) {
        const lane_link *other = link->junction->links[i];
        count += other->from->edge == link->from->edge && other->to->edge == link->to->edge;
    }
    return count;
}

double *traffic_link_flows(const traffic_scenario *scenario, const json_t *junctions, double hours, arena *memory)
{
    double *flows = arena_take(memory, (size_t)scenario->link_count, sizeof *flows);
    for (const lane_link *link = scenario->links; flows && link < scenario->links + scenario->link_count; link++) {
        const char *const path[] = {link->junction->id, "approaches",       link->from->edge->id,
                                    "movements",        link->to->edge->id, "volume"};
        const json_t *value = junctions;
        for (size_t i = 0; i < sizeof path / sizeof *path; i++)
            value = json_object_get(value, path[i]);
        if (value && hours > 0)
            flows[link->number] = json_number_value(value) / hours / parallel_links(link);
    }
    return flows;
}

static double green_share(const traffic_timed_signal *signal, const lane_link *link, const double *own)
{
    double seconds = -LOST_SECONDS;
    for (int index = 0; index < signal->plan->phase_count; index++) {
        char state = signal->plan->phases[index].states[link->signal_index];
        seconds += own[TRAFFIC_AT_WEIGHTS + index] * (state == 'G'                   ? 1
                                                      : state == 'g' || state == 's' ? YIELDING_SHARE
                                                                                     : 0);
    }
    return fmax(seconds, 1) / own[TRAFFIC_AT_CYCLE];
}

/* Webster's uniform delay and the Highway Capacity Manual's overflow delay, times the flow. */
static double lane_delay(const traffic_timed_signal *signal, const lane *road, const double *flows, const double *own)
{
    double volume = 0;
    double saturation = 0;
    for (const lane_link *link = road->exits; link < road->exits + road->exit_count; link++) {
        if (link->signal == signal->number) {
            volume += flows[link->number];
            saturation += flows[link->number] / (SATURATION_FLOW * green_share(signal, link, own));
        }
    }
    if (volume == 0)
        return 0;

    double capacity = volume / saturation;
    double green = fmin(capacity / SATURATION_FLOW, 0.99);
    double uniform = own[TRAFFIC_AT_CYCLE] * (1 - green) * (1 - green) / (2 * (1 - fmin(saturation, 1) * green));
    double excess = saturation - 1;
    double overflow = 900 * PEAK_HOURS * (excess + sqrt(excess * excess + 4 * saturation / (capacity * PEAK_HOURS)));
    return volume * (uniform + overflow);
}

static double signal_delay(const traffic_timed_signal *signal, const double *flows, const double *own)
{
    double delay = 0;
    for (int i = 0; i < signal->lane_count; i++)
        delay += lane_delay(signal, signal->lanes[i], flows, own);
    return delay;
}

double traffic_balance_splits(const traffic_timed_signal *signal, const double *flows, double *times)
{
    double *own = times + signal->first;
    double *greens = own + TRAFFIC_AT_WEIGHTS;
    own[TRAFFIC_AT_CYCLE] = timing_fit_cycle(signal, own[TRAFFIC_AT_CYCLE]);
    for (int index = 0; index < signal->plan->phase_count; index++)
        greens[index] = signal->least[index];

    double least = signal_delay(signal, flows, own);
    for (long left = lround(own[TRAFFIC_AT_CYCLE] - signal->shortest_cycle); left > 0; left--) {
        int best = 0;
        least = INFINITY;
        for (int index = 0; index < signal->plan->phase_count; index++) {
            greens[index]++;
            double delay = signal->is_free[index] ? signal_delay(signal, flows, own) : INFINITY;
            greens[index]--;
            if (delay < least) {
                least = delay;
                best = index;
            }
        }
        greens[best]++;
    }
    return least;
}
