/* Clock times, as spreadsheets save them and people type them. */
#ifndef BASE_CLOCK_TIME_H
#define BASE_CLOCK_TIME_H

#include <rouse/input.h>

/* Whether the text is meant as `6:00`, `30:00:15.5` or `2 PM`, and not as a time with its unit. */
bool clock_time_is_meant(const char *text);

/* The seconds from midnight. */
bool clock_time_read(const rouse_field *field, double *seconds);

#endif
