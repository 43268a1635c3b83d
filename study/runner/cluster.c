/* Open MPI is loaded only for --mpi, since linking it would slow the start of every command by milliseconds. Its own
 * waits spin, and would take a core from a worker, so messages are probed for between short sleeps. */
#include "study/runner/cluster.h"

#include <dlfcn.h>
#include <limits.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define NAP_MICROSECONDS 200
#define SERVING_MILLISECONDS 50

enum tag {
    TAG_ORDER,
    TAG_DISMISSAL,
    TAG_REPLY,
    TAG_DEATH,
    TAG_FAREWELL,
    TAG_SHARED
};

#define MPI_FUNCTIONS(DO) \
    DO(MPI_Init)          \
    DO(MPI_Finalize)      \
    DO(MPI_Abort) DO(MPI_Comm_rank) DO(MPI_Comm_size) DO(MPI_Send) DO(MPI_Recv) DO(MPI_Iprobe) DO(MPI_Get_count)

typedef struct ranks {
    cluster cluster;
    crew crew;
    rouse_problem *problem;
    MPI_Comm world;
    MPI_Datatype byte;
    bytes received;
#define DECLARE(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
    MPI_FUNCTIONS(DECLARE)
} ranks;

static ranks *ranks_of(crew *base)
{
    return (ranks *)(void *)((char *)base - offsetof(ranks, crew));
}

static void give_up(const ranks *self)
{
    rouse_fail_no_memory(self->problem);
    fprintf(stderr, "rank %d: %s\n", self->cluster.rank, self->problem->message);
    self->MPI_Abort(self->world, self->problem->blame == ROUSE_BAD_INPUT ? 2 : 1);
}

static void send_to(const ranks *self, int rank, enum tag tag, const void *data, size_t size)
{
    if (size > INT_MAX)
        give_up(self);
    self->MPI_Send(data, (int)size, self->byte, rank, tag, self->world);
}

/* Waits for ever if `milliseconds` is negative. */
static bool receive(ranks *self, int rank, int milliseconds, MPI_Status *status)
{
    int has_come = 0;
    for (long waited = 0;; waited += NAP_MICROSECONDS) {
        self->MPI_Iprobe(rank, MPI_ANY_TAG, self->world, &has_come, status);
        if (has_come)
            break;
        if (milliseconds >= 0 && waited >= 1000L * milliseconds)
            return false;
        nanosleep(&(struct timespec){.tv_nsec = NAP_MICROSECONDS * 1000L}, NULL);
    }

    int size = 0;
    self->MPI_Get_count(status, self->byte, &size);
    self->received.size = 0;
    char *room = bytes_room(&self->received, (size_t)size);
    if (!room)
        give_up(self);
    self->MPI_Recv(room, size, self->byte, status->MPI_SOURCE, status->MPI_TAG, self->world, status);
    self->received.size = (size_t)size;
    return true;
}

/* ---- The leader ---- */

static bool give(crew *base, int member, order jobs)
{
    send_to(ranks_of(base), member + 1, TAG_ORDER, &jobs, sizeof jobs);
    return true;
}

static news await_news(crew *base, int milliseconds)
{
    ranks *self = ranks_of(base);
    MPI_Status status;
    if (!receive(self, MPI_ANY_SOURCE, milliseconds, &status))
        return (news){.kind = NEWS_NONE};
    return (news){status.MPI_TAG == TAG_REPLY ? NEWS_REPLY : NEWS_DEATH, status.MPI_SOURCE - 1, self->received.data,
                  self->received.size};
}

/* Replies that were on their way are dropped. */
static void dismiss(crew *base)
{
    ranks *self = ranks_of(base);
    for (int rank = 1; rank < self->cluster.size; rank++)
        send_to(self, rank, TAG_DISMISSAL, NULL, 0);
    MPI_Status status;
    for (int left = base->size; left > 0; left -= status.MPI_TAG == TAG_FAREWELL)
        receive(self, MPI_ANY_SOURCE, -1, &status);
}

static crew *hire(cluster *base)
{
    ranks *self = (ranks *)base;
    self->crew = (crew){base->size - 1, give, await_news, dismiss};
    return &self->crew;
}

/* ---- The others ---- */

static void serve(cluster *base, const batch *work)
{
    ranks *self = (ranks *)base;
    crew *own = workers_hire(work, 1, self->problem);
    if (!own) {
        give_up(self);
        return;
    }

    bool is_working = false;
    for (;;) {
        news latest = is_working ? own->wait(own, SERVING_MILLISECONDS) : (news){.kind = NEWS_NONE};
        if (latest.kind == NEWS_PROBLEM)
            give_up(self);
        if (latest.kind != NEWS_NONE) {
            send_to(self, 0, latest.kind == NEWS_REPLY ? TAG_REPLY : TAG_DEATH, latest.data, latest.size);
            is_working = false;
        }

        MPI_Status status;
        if (!receive(self, 0, is_working ? 0 : -1, &status))
            continue;
        if (status.MPI_TAG == TAG_DISMISSAL)
            break;
        order jobs;
        memcpy(&jobs, self->received.data, sizeof jobs);
        is_working = own->give(own, 0, jobs);
        if (!is_working)
            give_up(self);
    }
    own->dismiss(own);
    send_to(self, 0, TAG_FAREWELL, NULL, 0);
}

/* ---- All ---- */

static void share(cluster *base, bytes *shared)
{
    ranks *self = (ranks *)base;
    MPI_Status status;
    if (base->rank == 0) {
        for (int rank = 1; !shared->no_memory && rank < base->size; rank++)
            send_to(self, rank, TAG_SHARED, shared->data, shared->size);
    } else {
        receive(self, 0, -1, &status);
        shared->size = 0;
        bytes_add(shared, self->received.data, self->received.size);
    }
    if (shared->no_memory)
        give_up(self);
}

static void leave(cluster *base, bool has_failed_alone)
{
    ranks *self = (ranks *)base;
    if (has_failed_alone)
        give_up(self);
    self->MPI_Finalize();
    free(self->received.data);
    free(self);
}

static bool load(ranks *self)
{
    void *library = dlopen(ROUSE_MPI_LIBRARY, RTLD_NOW | RTLD_GLOBAL);
    if (!library)
        return false;
    self->world = dlsym(library, "ompi_mpi_comm_world");
    self->byte = dlsym(library, "ompi_mpi_byte");
    bool has_all = self->world && self->byte;
#define FIND(name) has_all &= (*(void **)&self->name = dlsym(library, #name)) != NULL;
    MPI_FUNCTIONS(FIND)
    return has_all;
}

cluster *cluster_join(rouse_problem *problem)
{
    ranks *self = calloc(1, sizeof *self);
    if (!self) {
        rouse_fail_no_memory(problem);
        return NULL;
    }
    if (!load(self)) {
        rouse_refuse(problem, (rouse_place){0},
                     "--mpi needs Open MPI's %s, which cannot be loaded; install it, or load its module",
                     ROUSE_MPI_LIBRARY);
        free(self);
        return NULL;
    }

    self->cluster = (cluster){.hire = hire, .serve = serve, .share = share, .leave = leave};
    self->problem = problem;
    self->MPI_Init(NULL, NULL);
    self->MPI_Comm_rank(self->world, &self->cluster.rank);
    self->MPI_Comm_size(self->world, &self->cluster.size);
    return &self->cluster;
}
