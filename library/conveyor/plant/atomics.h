/* A plant on the kernel. Each piece of equipment is a subject that sleeps until its next milestone. It settles what
 * concerns it alone, and sends everything contested to the control program. Whoever changes a plan wakes the
 * equipment that sleeps to it with a refining interrupt. */
#ifndef CONVEYOR_ATOMICS_H
#define CONVEYOR_ATOMICS_H

#include "library/conveyor/plant/state.h"

/* The state of each is a pointer: to the equipment, and to the plant. */
extern const devs_class conveyor_equipment_class;
extern const devs_class conveyor_control_class;

/* For an atomic of the plant's ports: due before it changes the plant, and afterwards. */
void atomics_wake(devs_context *ctx, plant *site);
void atomics_conclude(devs_context *ctx, plant *site);

#endif
