/* Shows a paused run to the person at the terminal, and asks whether it is to go on. */
#ifndef CLI_PAUSE_H
#define CLI_PAUSE_H

#include <rouse/summary.h>

bool pause_is_possible(void);

/* Ctrl-C and the end of input both mean no. */
bool pause_and_ask(const char *time, const rouse_summary *so_far);

#endif
