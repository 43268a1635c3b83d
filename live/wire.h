/* One end of a connection: an NNG pair socket that carries one JSON object a message. docs/remote.md has the format. */
#ifndef LIVE_WIRE_H
#define LIVE_WIRE_H

#include <jansson.h>
#include <nng/nng.h>
#include <rouse/devs.h>
#include <stdatomic.h>

#define WIRE_FORMAT 1
#define WIRE_MOST_BYTES 1048576 /* of a message from a peer */

/* After the first failure, which `error` describes, nothing is sent or received. It must stay at one address. */
typedef struct wire {
    nng_socket socket;
    bool is_open;
    const char *other; /* what messages call the other end */
    double timeout;    /* seconds */
    size_t most_bytes;
    atomic_int pipe; /* the id of its connection, or 0 */
    bool has_heard;  /* a message, which NNG may hand over before it tells of the connection */
    atomic_bool has_hung_up;
    bool (*goes_on)(void); /* is asked while it waits; may be NULL */
    bool is_interrupted;   /* that said no, which counts as a failure */
    char error[512];
} wire;

/* Each is false after a failure. wire_close() follows in any case. */
bool wire_listen(wire *self, const char *url);
bool wire_dial(wire *self, const char *url);
void wire_close(wire *self);

bool wire_fail(wire *self, const char *format, ...) DEVS_PRINTF(2, 3);

/* Takes over the message, which is NULL if memory was short. */
bool wire_send(wire *self, json_t *message);

/* A new object that has a `type`. NULL after a failure; or, with `seconds` at 0, if none has come. */
json_t *wire_receive(wire *self, double seconds);

bool wire_is_of_type(const json_t *message, const char *type);

#endif
