#include "library/process/handover.h"

#include "library/process/entity.h"

process_offering process_offer(devs_context *ctx, int output, process_entity *entity, int receipts)
{
    devs_sim *sim = devs_sim_of(ctx);
    if (!entity || entity->ticket != 0) {
        devs_fail(ctx, "offers %s", entity ? "an entity that is on offer already; wait for its receipt" : "no entity");
        return (process_offering){0};
    }
    entity->ticket = entity_new_ticket(sim);
    process_offering offer = {entity, entity->ticket, receipts};
    devs_send(ctx, output, &offer, sizeof offer);
    if (!devs_has_receivers(sim, devs_self(ctx), output)) {
        process_dispose(sim, entity);
        devs_send_to(ctx, devs_self(ctx), receipts, NULL, 0);
    }
    return offer;
}

bool process_withdraw(process_offering offer)
{
    if (!offer_is_open(&offer))
        return false;
    offer.entity->ticket = 0;
    return true;
}

/* Drops the offers that another receiver has taken up. */
static const process_offering *first_open(devs_context *ctx, int input)
{
    const process_offering *first;
    while ((first = devs_peek(ctx, input)) && !offer_is_open(first))
        devs_receive(ctx, input);
    return first;
}

received_offer offer_receive(devs_context *ctx, int input)
{
    const process_offering *first = first_open(ctx, input) ? devs_receive(ctx, input) : NULL;
    return first ? (received_offer){*first, port_sender(first)} : (received_offer){0};
}

process_entity *offer_accept(devs_context *ctx, const received_offer *offer)
{
    offer->offering.entity->ticket = 0;
    if (devs_alive(devs_sim_of(ctx), offer->sender))
        devs_send_to(ctx, offer->sender, offer->offering.receipts, NULL, 0);
    return offer->offering.entity;
}

const process_entity *process_peek(devs_context *ctx, int input)
{
    const process_offering *first = first_open(ctx, input);
    return first ? first->entity : NULL;
}

process_entity *process_take(devs_context *ctx, int input)
{
    received_offer offer = offer_receive(ctx, input);
    return offer.offering.entity ? offer_accept(ctx, &offer) : NULL;
}
