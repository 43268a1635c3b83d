/* The receiver's side of a hand-over, for one that keeps an offer beyond the transition in which it came. */
#ifndef PROCESS_HANDOVER_H
#define PROCESS_HANDOVER_H

#include <rouse/process.h>

typedef struct received_offer {
    process_offering offering;
    devs_model sender;
} received_offer;

/* False for the zero value, and once any receiver has taken the entity. */
static inline bool offer_is_open(const process_offering *offering)
{
    return offering->entity && offering->entity->ticket == offering->ticket;
}

/* Reads the oldest open offer from the input; the zero value if there is none. */
received_offer offer_receive(devs_context *ctx, int input);

/* Closes an open offer, and sends the receipt from any atomic. */
process_entity *offer_accept(devs_context *ctx, const received_offer *offer);

#endif
