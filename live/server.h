/* Serves the live page over HTTP. NNG takes requests on its own threads; they are answered on the thread of the loop.
 */
#ifndef LIVE_SERVER_H
#define LIVE_SERVER_H

#include <rouse/input.h>
#include <stdio.h>
#include <uv.h>

typedef struct live_server live_server;

/* Writes the body for a path with its query, and returns its media type; NULL if there is no such path. */
typedef const char *server_answer(void *data, const char *path, FILE *body);

/* `address` is PORT or HOST:PORT, where port 0 is any that is free. NULL after a problem. */
live_server *server_start(uv_loop_t *loop, const char *address, server_answer *answer, void *data,
                          rouse_problem *problem);

/* Such as http://127.0.0.1:8080/ */
const char *server_url(const live_server *self);

/* The loop must run once more, to free it. `self` may be NULL. */
void server_stop(live_server *self);

#endif
