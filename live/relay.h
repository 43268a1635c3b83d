/* A port that is bound to the peer has a *relay*: a sibling of its model that is connected to it. */
#ifndef LIVE_RELAY_H
#define LIVE_RELAY_H

#include "library/process/entity_queue.h"
#include "library/process/handover.h"
#include "live/link.h"

#include <rouse/message.h>

typedef struct relay {
    remote_link *link;
    const char *name;
    bool leaves;                    /* it is bound to an output */
    const rouse_message_type *type; /* NULL unless the port's type is declared */
    port_spec ports[2];
    devs_class kind;
    devs_model model;

    /* Of a port for entities. */
    bool has_entities;
    received_offer *offers; /* that the peer has been told of */
    size_t offer_count, offer_capacity;
    entity_queue waiting; /* from the peer, behind the one on offer */
    uint64_t offered;     /* the id of that one, or 0 */
} relay;

/* Sends the peer a message of that type from the relay, and owes it a turn. Takes over `payload`. */
void relay_tell(devs_context *ctx, const relay *self, const char *type, json_t *payload);

/* ---- relay.c: payloads as JSON if their type is declared, and else as bytes ---- */

devs_class relay_class(const relay *self);
void relay_deliver(devs_context *ctx, const relay *self, const json_t *payload);

/* The bytes that a payload in hexadecimal stands for, in new memory; NULL after a failure. */
unsigned char *payload_bytes(remote_link *link, const json_t *payload, size_t size, const char *target);

/* ---- entity_relay.c: the hand-over, with the peer at one end ---- */

devs_class entity_relay_class(const relay *self);
void entity_relay_offer(devs_context *ctx, relay *self, const json_t *payload);
void entity_relay_take(devs_context *ctx, relay *self, const json_t *payload);

#endif
