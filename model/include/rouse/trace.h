/* The record of motion that every kind of moving subject emits. */
#ifndef ROUSE_TRACE_H
#define ROUSE_TRACE_H

#include <rouse/ports.h>

#ifdef __cplusplus
extern "C" {
#endif

/* From `time` until its next piece, the subject follows this parabola. Metres and seconds; a tick is 1 ns. */
typedef struct rouse_piece {
    port_time time;
    const char *subject; /* a load type, or a vehicle */
    uint64_t number;     /* tells subjects of one name apart; 0 if the name is enough */
    const char *place;   /* equipment, or a lane; NULL ends the subject's presence */
    int line;            /* the first one covered, from 1 */
    int lines;
    double length;
    double position; /* of the front edge, from the start of the place */
    double speed;
    double accel;
    double width;        /* for drawing; 0 if it is unknown */
    port_address atomic; /* that is the subject, so that a report can show its interrupts; or the zero address */
} rouse_piece;

/* From `time` on, a place or a signal is in a state: "down" or "up", "tripped" or "reset", "fetches" or "carries" to
 * the position `value` until `until`, or a letter for each link of a signal. */
typedef struct rouse_mark {
    port_time time;
    const char *name, *state;
    double value;
    port_time until;
} rouse_mark;

struct rouse_kind;
struct rouse_summary;

/* Receives pieces in time order. Without `piece`, nothing is traced. */
typedef struct rouse_tracer {
    void (*piece)(void *data, const rouse_piece *piece);
    void *data;

    /* These may be NULL. Marks come in time order. Waits come once the run is over: each subject of a jam, from rank 0,
     * waits for the next, and the last for the first. */
    void (*mark)(void *data, const rouse_mark *mark);
    void (*wait)(void *data, double time, int rank, const char *subject, uint64_t number);

    /* A model that has parts traces no pieces of its own. As it builds each part, it asks for that part's tracer, which
     * lasts as long as this one. The answer is NULL if the part is not to be traced. `name` outlives the run. */
    const struct rouse_tracer *(*part)(void *data, const char *name, const struct rouse_kind *kind);

    /* It gives a part's tracer the summary from the part's `measure`, which is only lent. Both may be NULL. */
    void (*measured)(void *data, const struct rouse_summary *summary);
} rouse_tracer;

/* `whole` may be NULL. */
static inline const rouse_tracer *rouse_tracer_of_part(const rouse_tracer *whole, const char *name,
                                                       const struct rouse_kind *kind)
{
    return whole && whole->part ? whole->part(whole->data, name, kind) : NULL;
}

#ifdef __cplusplus
}
#endif
#endif
