/* What the ports `command` and `event` of a Pilgrim model carry, when it is a part of a larger model. */
#ifndef ROUSE_PILGRIM_PORTS_H
#define ROUSE_PILGRIM_PORTS_H

#include <stdint.h>

typedef enum pilgrim_signal {
    PILGRIM_SIGNAL_HOLD,
    PILGRIM_SIGNAL_RELS,
    PILGRIM_SIGNAL_ACTIV,
    PILGRIM_SIGNAL_PASSIV,
    PILGRIM_SIGNAL_FREED,
    PILGRIM_SIGNAL_SUPPLY,
    PILGRIM_SIGNAL_ASSIGN,
    PILGRIM_SIGNAL_DETACH,
    PILGRIM_SIGNAL_CHANGE,
    PILGRIM_SIGNAL_SEWK
} pilgrim_signal;

/* Acts as the signal function of that name does in the text of a node. */
typedef struct pilgrim_command {
    pilgrim_signal signal;
    int node;
    double value; /* units, money, the node that `change` sends to, or the point of `sewk` */
    int mode;     /* of `supply` and `assign`: 0 sets, and 1 adds */
} pilgrim_command;

/* A transact has entered a node. */
typedef struct pilgrim_event {
    int node;
    const char *name; /* of the node */
    uint64_t transact;
    uint64_t entity; /* its id, or 0 if the part keeps no entities */
} pilgrim_event;

#endif
