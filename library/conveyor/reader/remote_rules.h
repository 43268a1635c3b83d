/* Control rules that a peer decides. Requests and answers have the members of <rouse/conveyor_rules.h>. */
#ifndef CONVEYOR_REMOTE_RULES_H
#define CONVEYOR_REMOTE_RULES_H

#include "library/conveyor/layout/layout.h"

#include <rouse/model.h>

/* False after a problem. */
bool conveyor_remote_rules(const rouse_remote *remote, conveyor_rules *rules, rouse_problem *problem);

/* Tells the peer the names behind the indices. */
void conveyor_tell_layout(const rouse_remote *remote, const conveyor_layout *layout);

#endif
