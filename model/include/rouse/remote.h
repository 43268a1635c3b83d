/* Control rules that another process decides, as a kind of model sees them. Requests and answers are JSON objects. */
#ifndef ROUSE_REMOTE_H
#define ROUSE_REMOTE_H

#include <jansson.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each function takes over `request`, which is NULL if memory was short. Any failure stops the run with a fault, after
 * which nothing is answered; the rule then gives a harmless answer of its own. */
typedef struct rouse_remote {
    const json_t *rules; /* the names of those that the peer decides */

    /* Reads the answer as json_unpack() would. False if there is none, or it does not fit. */
    bool (*ask)(const struct rouse_remote *self, const char *rule, json_t *request, const char *format, ...);

    /* Sends what needs no answer. */
    void (*tell)(const struct rouse_remote *self, const char *rule, json_t *request);

    /* Stops the run, because an answer that fits makes no sense. */
    void (*refuse)(const struct rouse_remote *self, const char *why);
} rouse_remote;

#ifdef __cplusplus
}
#endif
#endif
