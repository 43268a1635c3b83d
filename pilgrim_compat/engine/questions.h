/* The channels of a serv and the point of a proc are arguments of their operators, so only their text knows them. Where
 * they are constants, the compiler has left them in the mentions. Where the text computes them, it is *asked*: it runs
 * up to its operator with a stand-in for `t`, as on a refused attempt, and its signals, draws and faults are dropped.
 *
 * A proc is asked once. A serv is asked in a *round* whenever a transact comes to rest, since a model's own variables
 * give no notice when they change; and, if the model reads `timer`, for the time that the clock is to step to.
 */
#ifndef PILGRIM_QUESTIONS_H
#define PILGRIM_QUESTIONS_H

#include "pilgrim_compat/engine/state.h"

typedef struct question {
    struct question *next;
    node *subject;
    pilgrim_transact last_tried; /* which the stand-in copies, since channels may depend on it */
    devs_random draws;           /* the subject's, before it is asked */
    node *last_target;
} question;

/* Gives the node the argument that addr[] shows, or PILGRIM_COMPUTED. */
void questions_take_mention(node *self, int shown);

static inline void questions_begin_round(devs_time time)
{
    WORLD->questions.next = WORLD->questions.first;
    WORLD->questions.time = time;
    WORLD->questions.is_foreseen = WORLD->questions.can_wait = false;
}

/* If no code has run and the answers were foreseen, this round can wait for the transact that is about to move, which
 * begins another. */
static inline void questions_follow_clock(bool has_run_code)
{
    if (!WORLD->questions.first)
        return;
    bool can_wait = (WORLD->questions.is_foreseen || WORLD->host->ignores_timer) && !has_run_code;
    questions_begin_round(WORLD->now);
    WORLD->questions.can_wait = can_wait;
}

/* While the round has a `next`: prepares for that node's text to run. The second call follows the text. */
void questions_ask_next(void);
void questions_end_asking(void);

/* Channels may depend on `timer`. Brings `*until` forward to when they next change, which it finds by bisection. False
 * if it has begun a round for that, after which it is to be called again. */
bool questions_foresee(devs_time *until);

#endif
