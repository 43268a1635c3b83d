#include "pilgrim_compat/engine/transacts.h"

#include "pilgrim_compat/engine/faults.h"
#include "pilgrim_compat/engine/ports.h"

static layer_frame *new_frame(layer_frame content)
{
    layer_frame *frame = pool_take_from(&WORLD->frames, &WORLD->memory, sizeof *frame);
    if (frame)
        *frame = content;
    else
        end_for_want_of_memory();
    return frame;
}

static void copy_layers(transact *copy, const layer_frame *frame)
{
    for (layer_frame **end = &copy->layers; frame; frame = frame->outer) {
        *end = new_frame((layer_frame){NULL, frame->opener, frame->back, frame->depth});
        if (!*end)
            return;
        end = &(*end)->outer;
    }
}

transact *transact_create(node *at, const transact *pattern)
{
    if (WORLD->living == MOST_TRANSACTS) {
        fault_at(at, "the model holds %d transacts, which is the limit; a queue is probably growing without end",
                 MOST_TRANSACTS);
        return NULL;
    }
    transact *made = pool_take_from(&WORLD->transacts, &WORLD->memory, sizeof *made);
    if (!made) {
        end_for_want_of_memory();
        return NULL;
    }

    static const pilgrim_transact blank;
    WORLD->living++;
    made->fields = pattern ? pattern->fields : blank;
    made->at = at;
    made->ready.next = NULL;
    made->refused_in = NULL;
    made->born = pattern ? pattern->born : WORLD->now;
    made->entered = WORLD->now;
    made->deferred = -1;
    made->is_returning = false;
    made->serial = 0;
    made->layers = NULL;
    made->entity = NULL;
    if (pattern)
        copy_layers(made, pattern->layers);
    return made;
}

void transact_free(transact *subject)
{
    while (subject->layers)
        transact_ascend(subject);
    WORLD->living--;
    pool_give(&WORLD->transacts, subject, sizeof *subject);
}

void transact_destroy(transact *subject)
{
    if (WORLD->host->tracer)
        transact_trace(subject, NULL);
    if (WORLD->part)
        ports_note_death(subject);
    tally_add(&subject->at->counts.times, units_of(WORLD->now - subject->born));
    subject->at->counts.destroyed++;
    node_count_present(subject->at, -1);
    WORLD->destroyed++;
    transact_free(subject);
}

void transact_descend(transact *subject, const node *opener, int back)
{
    /* One that comes round to the same node again has left that layer by another way. */
    for (const layer_frame *frame = subject->layers; frame; frame = frame->outer) {
        if (frame->opener != opener)
            continue;
        for (int depth = frame->depth; subject->layers && subject->layers->depth >= depth;)
            transact_ascend(subject);
        break;
    }

    int depth = subject->layers ? subject->layers->depth + 1 : 1;
    if (depth > MOST_LAYERS) {
        fault_at(opener, "a transact is inside %d layers, which is the limit; send it back to t->updown", MOST_LAYERS);
        return;
    }
    layer_frame *frame = new_frame((layer_frame){subject->layers, opener, back, depth});
    if (frame)
        subject->layers = frame;
    subject->fields.updown = back;
}

void transact_ascend(transact *subject)
{
    layer_frame *frame = subject->layers;
    subject->layers = frame->outer;
    if (frame->outer)
        subject->fields.updown = frame->outer->back;
    pool_give(&WORLD->frames, frame, sizeof *frame);
}

void transact_trace(const transact *subject, const node *place)
{
    const rouse_tracer *tracer = WORLD->host->tracer;
    tracer->piece(tracer->data, &(rouse_piece){.time = WORLD->now,
                                               .subject = "",
                                               .number = subject->serial,
                                               .place = place ? place->name : NULL,
                                               .line = place ? place->number : 0});
}
