/* Checks a trace against physics, from the motion pieces and the scenario alone.
 *
 * Each piece must continue the one before it, within the limits of some vehicle type of its length. Ten times a second
 * every body is laid out behind its front edge, on the lanes that it is known to have come by, and no two may meet: on
 * a lane, where ways part, in a conflict zone, or in the plane.
 */
#ifndef TESTS_TRAFFIC_AUDIT_H
#define TESTS_TRAFFIC_AUDIT_H

#include <rouse/traffic.h>

typedef struct audit audit;

/* The scenario is finished, and outlives the audit. */
audit *audit_create(const traffic_scenario *scenario);
void audit_destroy(audit *check);

/* Fits a rouse_tracer, with the audit as its data. */
void audit_piece(void *data, const rouse_piece *piece);

/* Takes the samples before `time`. */
void audit_advance(audit *check, port_time time);

/* The first fault, with its time, vehicles and lanes; or "". */
const char *audit_fault(const audit *check);

/* Vehicles that are on the road. */
int audit_present(const audit *check);

#endif
