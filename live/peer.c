#include "live/wire.h"
#include "model/json_building.h"

#include <math.h>
#include <rouse/peer.h>
#include <stdlib.h>

#define SECONDS_TO_CONNECT 60

struct rouse_peer {
    wire wire;
    json_t *last;
};

static json_t *list_of(const char *const *names)
{
    json_t *list = json_array();
    for (; names && *names; names++)
        list = with(list, NULL, json_string(*names));
    return list;
}

rouse_peer *rouse_peer_connect(const char *url, const char *const *rules, const char *const *ports)
{
    rouse_peer *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->wire.other = "the run";
    self->wire.timeout = SECONDS_TO_CONNECT;
    if (wire_dial(&self->wire, url))
        wire_send(&self->wire, json_pack("{s:s, s:i, s:o, s:o}", "type", "hello", "format", WIRE_FORMAT, "rules",
                                         list_of(rules), "ports", list_of(ports)));
    return self;
}

void rouse_peer_close(rouse_peer *self)
{
    if (!self)
        return;
    wire_close(&self->wire);
    json_decref(self->last);
    free(self);
}

const json_t *rouse_peer_next(rouse_peer *self)
{
    json_decref(self->last);
    self->last = wire_receive(&self->wire, INFINITY);
    if (!wire_is_of_type(self->last, "end"))
        return self->last;
    const char *error = json_string_value(json_object_get(self->last, "error"));
    if (error)
        wire_fail(&self->wire, "the run has stopped: %s", error);
    wire_close(&self->wire);
    return NULL;
}

void rouse_peer_send(rouse_peer *self, const char *type, json_t *message)
{
    json_t *time = json_object_get(self->last, "time");
    if (time && !json_object_get(message, "time"))
        message = with(message, "time", json_incref(time));
    wire_send(&self->wire, with(message, "type", json_string(type)));
}

void rouse_peer_answer(rouse_peer *self, json_t *answer)
{
    rouse_peer_send(self, "answer", answer);
}

const char *rouse_peer_error(const rouse_peer *self)
{
    return self->wire.error;
}
