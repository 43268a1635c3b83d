/* The first of the line is on offer. A newcomer of a better rank has that offer withdrawn. */
#include "library/process/block.h"

#include <string.h>

typedef struct queue {
    block common;
    process_queue_spec spec;
    waiting_line line;
    waiting_record *offered; /* NULL if there is no offer */
    process_offering offer;
} queue;

/* The bits of a number, in its order. */
static waiting_rank rank_of(const queue *self, const process_entity *entity)
{
    const process_attribute *rank = self->spec.rank_by ? process_attribute_of(entity, self->spec.rank_by) : NULL;
    double size = rank && !rank->text ? fabs(rank->number) : 0;
    int64_t bits;
    memcpy(&bits, &size, sizeof bits);
    return (waiting_rank){rank && rank->number < 0 ? -bits : bits, 0};
}

static bool has_room(const queue *self)
{
    return self->spec.capacity == 0 || self->line.count < self->spec.capacity;
}

static void admit(devs_context *ctx, queue *self)
{
    for (process_entity *entity; has_room(self) && (entity = block_take(ctx, &self->common));) {
        waiting_record *record = block_join(ctx, &self->line, rank_of(self, entity));
        if (!record)
            return;
        record->entity = entity;
    }
    if (self->spec.loses_when_full)
        block_lose_overflow(ctx, &self->common);
    else if (!has_room(self))
        block_suspect_jam(ctx);
}

static void explain_queue(process_waits *waits, void *state, int input)
{
    (void)input;
    const queue *self = state;
    if (!has_room(self) && !self->spec.loses_when_full)
        process_waits_for_output(waits, BLOCK_OUT);
}

static void queue_on_message(devs_context *ctx, void *state)
{
    queue *self = state;
    if (block_hear_receipt(ctx, &self->common)) {
        waiting_line_leave(&self->line, &self->offered->place);
        block_end_wait(ctx, &self->common, self->offered);
        self->offered = NULL;
    }
    admit(ctx, self);

    waiting_record *first = (waiting_record *)self->line.first;
    if (first == self->offered || (self->offered && !process_withdraw(self->offer)))
        return;
    self->offered = first;
    self->offer = process_offer(ctx, BLOCK_OUT, first->entity, BLOCK_RECEIPTS);
}

static const devs_class queue_class = {.name = "queue",
                                       .state_size = sizeof(queue),
                                       .inputs = PORTS(BLOCK_INPUTS),
                                       .outputs = BLOCK_OUTPUTS,
                                       .external = queue_on_message,
                                       .interrupt = block_lose_now,
                                       .release = block_release};

devs_model process_add_queue(devs_sim *sim, devs_model parent, const char *name, const process_queue_spec *spec)
{
    queue state = {.spec = spec ? *spec : (process_queue_spec){0}};
    return block_add_explained(sim, parent, &queue_class, name, &state.common, explain_queue);
}
