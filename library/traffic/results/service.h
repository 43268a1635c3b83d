/* How well a stream of vehicles was served at a junction. The figures of streams, and of intervals, add up exactly. */
#ifndef TRAFFIC_SERVICE_H
#define TRAFFIC_SERVICE_H

#include <rouse/traffic_run.h>

#define QUEUE_CLASSES 40

/* The zero value has seen no vehicle. */
typedef struct service {
    uint32_t volume, stops;
    double delay; /* summed */
    double longest_queue;
    uint32_t queues[QUEUE_CLASSES]; /* how many of those that stopped did so how far back */
} service;

void service_add_passage(service *stream, const traffic_passage *passage);
void service_add(service *sum, const service *stream);

/* NAN without a vehicle. */
double service_mean_delay(const service *stream);

/* The queue that 95% of the vehicles did not exceed, in whole metres. It is rounded up by 7.5 m or an eighth at most,
 * and never beyond the longest. Above 900 m it is the longest. */
int64_t service_queue_95(const service *stream);

/* 'A' to 'F' by the mean delay, as in the Highway Capacity Manual; '-' without a vehicle. */
char service_level(const service *stream, bool has_signal);

#endif
