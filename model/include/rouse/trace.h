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
} rouse_piece;

/* Receives pieces in time order. Without `piece`, nothing is traced. */
typedef struct rouse_tracer {
    void (*piece)(void *data, const rouse_piece *piece);
    void *data;
} rouse_tracer;

#ifdef __cplusplus
}
#endif
#endif
