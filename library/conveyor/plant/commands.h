/* A plant's ports `command` and `event`. */
#ifndef CONVEYOR_COMMANDS_H
#define CONVEYOR_COMMANDS_H

#include "library/conveyor/plant/state.h"

#include <rouse/conveyor_ports.h>
#include <rouse/message.h>

extern const rouse_message_type commands_type, events_type;

/* Due before the plant starts, once it has been connected. */
void commands_open(plant *site);

/* `data` is the plant. */
void commands_obey(devs_context *ctx, void *data, const void *payload);

static inline bool commands_forbid(const plant *site, const equipment *from, const equipment *to)
{
    return site->is_commanded && (from->is_held || to->is_closed);
}

/* Sends an event. `item` may be NULL. */
void commands_tell(const plant *site, conveyor_event_kind what, const load *item, const equipment *place);

static inline void commands_tell_state(const equipment *place, conveyor_event_kind what)
{
    if (place->plant->is_heard)
        commands_tell(place->plant, what, NULL, place);
}

#endif
