/* Signals that a peer controls. It names each in a rule such as "signal J1". */
#ifndef TRAFFIC_REMOTE_SIGNALS_H
#define TRAFFIC_REMOTE_SIGNALS_H

#include "base/arena.h"
#include "library/traffic/scenario/scenario.h"

#include <rouse/model.h>

/* Due once the signals have been added. `memory` must last as long as the scenario. False after a problem. */
bool traffic_hand_over_signals(traffic_scenario *scenario, const rouse_remote *remote, arena *memory,
                               rouse_problem *problem);

/* Tells the peer the phases of its signals, once the scenario is finished. */
void traffic_tell_signals(const traffic_scenario *scenario, const rouse_remote *remote);

#endif
