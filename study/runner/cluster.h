/* The ranks of an MPI job. Rank 0 leads, and each other passes its orders to a worker of its own, so that a crash costs
 * no rank. */
#ifndef STUDY_CLUSTER_H
#define STUDY_CLUSTER_H

#include "study/runner/crew.h"

typedef struct cluster cluster;
struct cluster {
    int rank, size;

    /* For one batch, the leader has a crew, and the others serve until that is dismissed. */
    crew *(*hire)(cluster *self);
    void (*serve)(cluster *self, const batch *work);

    /* Gives every rank the leader's bytes. */
    void (*share)(cluster *self, bytes *shared);

    /* A rank that has failed where others may still expect it ends the whole job. */
    void (*leave)(cluster *self, bool has_failed_alone);
};

/* NULL after a problem, as in a build without MPI. */
cluster *cluster_join(rouse_problem *problem);

#endif
