/* The other end of `rouse run --remote URL`, for a controller in C. Messages are those of docs/remote.md.
 *
 * After the first failure nothing more is sent or received, so one check at the end is enough. */
#ifndef ROUSE_PEER_H
#define ROUSE_PEER_H

#include <jansson.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct rouse_peer rouse_peer;

/* Waits up to a minute for a run to listen at `url`, and says which rules and ports it takes. Each list ends with NULL,
 * or is NULL. Returns NULL only if memory is short. */
rouse_peer *rouse_peer_connect(const char *url, const char *const *rules, const char *const *ports);
void rouse_peer_close(rouse_peer *self);

/* Waits for the next message, which lasts until the next call. NULL once the run has ended, or after a failure. */
const json_t *rouse_peer_next(rouse_peer *self);

/* Each takes over its object, and gives it the time of the last message unless it has one. */
void rouse_peer_answer(rouse_peer *self, json_t *answer);
void rouse_peer_send(rouse_peer *self, const char *type, json_t *message);

/* The first failure, or "". */
const char *rouse_peer_error(const rouse_peer *self);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
