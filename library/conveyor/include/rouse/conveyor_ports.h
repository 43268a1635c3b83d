/* A plant as a part of a larger model: its ports, and what travels on `command` and `event`.
 *
 * Each source is an input for entities and each sink an output, by id. A station has one of each, between which another
 * model can do its work.
 */
#ifndef ROUSE_CONVEYOR_PORTS_H
#define ROUSE_CONVEYOR_PORTS_H

#include <rouse/conveyor.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* As conveyor_plant_create(), under any coupled model. The zero handle stands for the root. */
conveyor_plant *conveyor_plant_create_in(devs_sim *sim, devs_model parent, const char *name,
                                         const conveyor_layout *layout, const rouse_tracer *tracer);

/* The plant's coupled model, for devs_connect(). Connect it before the plant starts to run. */
devs_model conveyor_plant_model(const conveyor_plant *site);

typedef enum conveyor_action {
    CONVEYOR_COMMAND_ASK_AGAIN, /* as conveyor_plant_ask_again() */
    CONVEYOR_COMMAND_HOLD,      /* no further load may leave `equipment`. A sink calls none off by itself */
    CONVEYOR_COMMAND_RELEASE,
    CONVEYOR_COMMAND_CLOSE, /* no further load may enter it */
    CONVEYOR_COMMAND_OPEN,
    CONVEYOR_COMMAND_SEND,    /* `load`, which is at `equipment`, is to go to the sink `to` */
    CONVEYOR_COMMAND_CALL_OFF /* the sink `equipment` calls one more load from its stores */
} conveyor_action;

/* For PORT("...", conveyor_command). Equipment is given by id, as text that lasts until the plant has read it. */
typedef struct conveyor_command {
    conveyor_action action;
    const char *equipment;
    uint64_t load;
    const char *to;
} conveyor_command;

/* The first five are as in conveyor_happening. */
typedef enum conveyor_event_kind {
    CONVEYOR_EVENT_ENTERED,
    CONVEYOR_EVENT_LEFT,
    CONVEYOR_EVENT_SERVED,
    CONVEYOR_EVENT_STORED,
    CONVEYOR_EVENT_CALLED,
    CONVEYOR_EVENT_DOWN,
    CONVEYOR_EVENT_UP,
    CONVEYOR_EVENT_TRIPPED, /* a photo-eye */
    CONVEYOR_EVENT_RESET
} conveyor_event_kind;

/* For PORT("...", conveyor_event). Its texts last as long as the layout. */
typedef struct conveyor_event {
    conveyor_event_kind kind;
    const char *equipment;
    uint64_t load;    /* its number; 0 if the event concerns no load */
    const char *type; /* of that load, or NULL */
    uint64_t entity;  /* the id of its entity; 0 unless some port for entities is connected */
} conveyor_event;

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
