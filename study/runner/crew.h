/* Whoever works on a batch: forked processes, or the other ranks of an MPI job. Each member has one order at a time. */
#ifndef STUDY_CREW_H
#define STUDY_CREW_H

#include "study/runner/reply.h"

typedef enum news_kind {
    NEWS_NONE,
    NEWS_REPLY,
    NEWS_DEATH, /* the member's process died, and `data` is the cause as text. The member can take another order */
    NEWS_PROBLEM
} news_kind;

/* Its data is valid until the next call. */
typedef struct news {
    news_kind kind;
    int member;
    const char *data;
    size_t size;
} news;

typedef struct crew crew;
struct crew {
    int size;
    bool (*give)(crew *self, int member, order jobs);
    news (*wait)(crew *self, int milliseconds);

    /* Stops any work, and frees the crew. */
    void (*dismiss)(crew *self);
};

/* Workers are forked when they get their first order, and so share the models that have been read. NULL after a
 * problem. */
crew *workers_hire(const batch *work, int count, rouse_problem *problem);

int workers_available(void);

#endif
