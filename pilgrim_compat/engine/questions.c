#include "pilgrim_compat/engine/questions.h"

#include "pilgrim_compat/engine/arguments.h"
#include "pilgrim_compat/engine/nodes.h"
#include "pilgrim_compat/engine/server.h"

bool pilgrim_is_asking;

/* Until a transact has tried, the stand-in has numbers that text can divide by, or count from. */
static void add_question(node *self)
{
    self->question = arena_take(&WORLD->memory, 1, sizeof *self->question);
    if (!self->question) {
        end_for_want_of_memory();
        return;
    }
    *self->question =
        (question){WORLD->questions.first, self, .last_tried = {.pr = 1, .iu0 = 1, .iu1 = 1, .iu2 = 1, .iu3 = 1}};
    WORLD->questions.first = self->question;
}

void questions_take_mention(node *self, int shown)
{
    if (self->written_type == PILGRIM_SERV)
        shown = (int)argument_of(self, ARGUMENT_CHANNELS, shown);
    else if (self->written_type == PILGRIM_PROC)
        self->shown.nc = 1;
    else
        return;

    if (shown == PILGRIM_COMPUTED)
        add_question(self);
    else if (self->written_type == PILGRIM_SERV)
        server_show_channels(self, shown);
    else
        self->shown.kx = shown;
}

void questions_ask_next(void)
{
    static pilgrim_transact stand_in;
    question *asked = WORLD->questions.current = WORLD->questions.next;
    WORLD->questions.next = asked->next;
    asked->draws = asked->subject->draws;
    asked->last_target = WORLD->target;
    WORLD->target = asked->subject;
    WORLD->stage = STAGE_ASKING;
    stand_in = asked->last_tried;
    pilgrim_t = &stand_in;
    pilgrim_next = asked->subject->number;
    pilgrim_timer = units_of(WORLD->questions.time);
    pilgrim_is_asking = true;
}

static void forget(const question *answered)
{
    question **slot = &WORLD->questions.first;
    while (*slot != answered)
        slot = &(*slot)->next;
    *slot = answered->next;
    answered->subject->question = NULL;
}

void questions_end_asking(void)
{
    const question *asked = WORLD->questions.current;
    asked->subject->draws = asked->draws;
    WORLD->target = asked->last_target;
    pilgrim_is_asking = false;
    if (asked->subject->written_type == PILGRIM_PROC)
        forget(asked);
}

/* A number that no serv can have is left for a transact to meet, which makes it a fault. */
static void take_channels(node *self, int channels)
{
    if (channels == self->shown.nc || channels < 0 || channels > MOST_CHANNELS)
        return;
    if (WORLD->questions.time > WORLD->now)
        WORLD->questions.has_differed = true;
    else
        server_change_channels(self, channels);
}

bool pilgrim_answer(int type, int shown)
{
    node *self = WORLD->target;
    if (type == PILGRIM_SERV && self->written_type == PILGRIM_SERV)
        take_channels(self, shown);
    else if (type == PILGRIM_PROC && self->shown.kx == 0)
        self->shown.kx = shown;
    return false;
}

bool questions_foresee(devs_time *until)
{
    question_round *own = &WORLD->questions;
    if (WORLD->host->ignores_timer)
        return true;
    if (!own->is_searching) {
        own->same = WORLD->now;
        own->changed = *until;
    } else if (own->has_differed) {
        own->changed = own->time;
    } else {
        own->same = own->time;
    }

    devs_time gap = own->changed - own->same;
    if (gap <= 1) {
        own->is_searching = false;
        own->is_foreseen = gap == 0;
        *until = own->changed;
        return true;
    }
    questions_begin_round(own->is_searching ? own->same + gap / 2 : own->changed);
    own->is_searching = true;
    own->has_differed = false;
    return false;
}
