/* Each piece of equipment sleeps until the earliest of the alarms that it hosts. */
#ifndef CONVEYOR_ALARM_H
#define CONVEYOR_ALARM_H

#include "library/conveyor/plant/state.h"

/* Sets an alarm, whether or not it was set. DEVS_NEVER cancels it. */
void alarm_set(alarm_clock *alarm, equipment *host, devs_time time);
void alarm_cancel(alarm_clock *alarm);

/* The tick `seconds` after `start`, or after now, rounded to the nearest; DEVS_NEVER beyond the range. */
devs_time alarm_time_from(const plant *site, devs_time start, double seconds);
devs_time alarm_time_after(const plant *site, double seconds);

devs_time alarm_earliest(const equipment *host);

/* Removes and returns an alarm whose time has come, or NULL. */
alarm_clock *alarm_take_due(equipment *host);

#endif
