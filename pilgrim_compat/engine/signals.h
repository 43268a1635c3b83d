/* Signal functions reach their nodes as refining interrupts. */
#ifndef PILGRIM_SIGNALS_H
#define PILGRIM_SIGNALS_H

#include "pilgrim_compat/engine/state.h"

/* Whether the run is on. A call before modbeg() is a fault. */
bool signals_are_heard(const char *function);

/* Before `network` it takes effect at once. In node text it waits for the text's end, and is dropped on a refusal. */
void signals_send(node *target, node_signal signal);

/* Replaces what supply() and assign() have given the nodes whose stock is overridden. */
void signals_override_stocks(void);

/* Between micro-steps: delivers those that wait, and those that they cause. */
void signals_deliver(void);

/* Runs the next micro-step, if there is one by `until`. False if there is none, or the run has ended. */
bool step_until(devs_time until);

#endif
