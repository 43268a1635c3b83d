/* A plant on the kernel. Each piece of equipment is a subject that sleeps until its next milestone. It settles what
 * concerns it alone, and sends everything contested to the control program. Whoever changes a plan wakes the
 * equipment that sleeps to it with a refining interrupt. */
#ifndef CONVEYOR_ATOMICS_H
#define CONVEYOR_ATOMICS_H

#include <rouse/devs.h>

/* The state of each is a pointer: to the equipment, and to the plant. */
extern const devs_class conveyor_equipment_class;
extern const devs_class conveyor_control_class;

#endif
