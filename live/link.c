#include "live/link.h"

#include "model/json_building.h"

#include <nng/supplemental/util/platform.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Before an answer or the end of a turn, and between two slices of a run in real time. */
#define MOST_IN_A_ROW 100000

/* For the peer to take the last message. */
#define SECONDS_TO_PART 0.5

bool link_give_up(remote_link *self)
{
    if (self->sim && self->wire.is_interrupted)
        devs_pause(self->sim);
    else if (self->sim && !*devs_error(self->sim))
        devs_refuse(self->sim, "%s", self->wire.error);
    return false;
}

static devs_time now_of(const remote_link *self)
{
    return self->sim ? devs_clock(self->sim) : 0;
}

bool link_send(remote_link *self, const char *type, json_t *message)
{
    message = with(with(message, "type", json_string(type)), "time", json_integer(now_of(self)));
    return wire_send(&self->wire, message) || link_give_up(self);
}

/* In real time, a message that comes after its time takes effect now. */
static bool read_time(remote_link *self, const json_t *message, devs_time *time)
{
    const json_t *given = json_object_get(message, "time");
    const char *type = json_string_value(json_object_get(message, "type"));
    if (!json_is_integer(given) || json_integer_value(given) == DEVS_NEVER)
        return wire_fail(&self->wire, "the peer's '%.40s' has no time; give a whole number of ticks", type);
    *time = json_integer_value(given);
    devs_time earliest = self->is_late && !wire_is_of_type(message, "answer") ? self->latest : now_of(self);
    if (*time < earliest)
        return wire_fail(&self->wire,
                         "the peer's '%.40s' is stamped %.15g, which is in the past; the earliest is %.15g", type,
                         devs_units(self->sim, *time), devs_units(self->sim, earliest));
    bool is_late = *time < now_of(self);
    self->late += is_late;
    self->latest = *time <= now_of(self) && *time > self->latest ? *time : self->latest;
    *time = is_late ? now_of(self) : *time;
    return true;
}

/* Takes over a message that the peer may send at any time. */
static bool take_unasked(remote_link *self, json_t *message, const char *awaited)
{
    devs_time time = 0;
    bool is_known = wire_is_of_type(message, "message") || wire_is_of_type(message, "take") ||
                    wire_is_of_type(message, "interrupt");
    if (!is_known)
        wire_fail(&self->wire, "the peer has sent a '%.40s' where it may send %sa message, a take or an interrupt",
                  json_string_value(json_object_get(message, "type")), awaited);
    bool is_taken = is_known && read_time(self, message, &time) && ports_accept(self, message, time);
    self->received++;
    json_decref(message);
    return is_taken;
}

/* The peer's next message of that type, as a new object; NULL after a failure. */
static json_t *await(remote_link *self, const char *type, const char *description)
{
    for (int count = 0; count < MOST_IN_A_ROW; count++) {
        json_t *message = wire_receive(&self->wire, self->wire.timeout);
        devs_time time = 0;
        if (message && wire_is_of_type(message, type) && read_time(self, message, &time)) {
            self->round_trips++;
            json_object_del(message, "type");
            json_object_del(message, "time");
            if (time == now_of(self))
                return message;
            wire_fail(&self->wire, "the peer's '%s' is stamped in the future; give it the time of what it answers",
                      type);
            json_decref(message);
            break;
        }
        if (!message || !take_unasked(self, message, description))
            break;
    }
    wire_fail(&self->wire, "the peer has sent 100,000 messages in a row, which is the limit, and no %s", type);
    link_give_up(self);
    return NULL;
}

static void tell(const rouse_remote *remote, const char *rule, json_t *request)
{
    link_send((remote_link *)remote, "notice", with(request, "rule", json_string(rule)));
}

static void refuse(const rouse_remote *remote, const char *why)
{
    wire_fail(&((remote_link *)remote)->wire, "%s", why);
    link_give_up((remote_link *)remote);
}

static bool ask(const rouse_remote *remote, const char *rule, json_t *request, const char *format, ...)
{
    remote_link *self = (remote_link *)remote;
    bool is_sent = link_send(self, "request", with(request, "rule", json_string(rule)));
    json_t *answer = is_sent ? await(self, "answer", "an answer, ") : NULL;
    if (!answer)
        return false;
    self->late += self->is_late && self->is_late(self->clock, devs_units(self->sim, now_of(self)));
    va_list members;
    va_start(members, format);
    json_error_t cause;
    bool fits = json_vunpack_ex(answer, &cause, JSON_STRICT, format, members) == 0;
    va_end(members);
    json_decref(answer);
    return fits ||
           wire_fail(&self->wire, "the peer's answer to '%.100s' does not fit (%s); see its members in the manual",
                     rule, cause.text) ||
           link_give_up(self);
}

void link_give_turn(remote_link *self)
{
    self->wake = DEVS_NEVER;
    json_t *done = link_send(self, "turn", json_object()) ? await(self, "done", "'done', ") : NULL;
    const json_t *wake = json_object_get(done, "wake");
    if (json_object_size(done) > (wake != NULL)) {
        wire_fail(&self->wire, "the peer's 'done' may have only a type, a time and 'wake'");
        link_give_up(self);
    } else if (wake && !json_is_null(wake) && (!json_is_integer(wake) || json_integer_value(wake) <= now_of(self))) {
        wire_fail(&self->wire, "the peer wants its next turn in the past; give 'wake' as a later number of ticks");
        link_give_up(self);
    } else if (json_is_integer(wake)) {
        self->wake = json_integer_value(wake);
    }
    json_decref(done);
}

void link_listen(remote_link *self)
{
    json_t *message;
    for (int count = 0; count < MOST_IN_A_ROW && (message = wire_receive(&self->wire, 0)); count++)
        take_unasked(self, message, "");
    if (*self->wire.error)
        link_give_up(self);
}

static bool are_names(const json_t *list)
{
    for (size_t at = 0; at < json_array_size(list); at++)
        if (!json_is_string(json_array_get(list, at)))
            return false;
    return !list || json_is_array(list);
}

static bool check_hello(remote_link *self)
{
    int format = 0;
    const char *type;
    json_t *rules = NULL;
    json_t *ports = NULL;
    json_t *inputs = NULL;
    if (!wire_is_of_type(self->hello, "hello") || json_unpack(self->hello, "{s:i}", "format", &format) != 0)
        return wire_fail(&self->wire, "the peer must begin with {\"type\": \"hello\", \"format\": %d}", WIRE_FORMAT);
    if (format != WIRE_FORMAT)
        return wire_fail(&self->wire, "the peer speaks format %d, and this version of Rouse format %d", format,
                         WIRE_FORMAT);
    if (json_unpack(self->hello, "{s:s, s:i, s?o, s?o, s?o !}", "type", &type, "format", &format, "rules", &rules,
                    "ports", &ports, "inputs", &inputs) != 0 ||
        !are_names(rules) || !are_names(ports) || !are_names(inputs))
        return wire_fail(&self->wire,
                         "the peer's hello may have only the lists of names 'rules', 'ports' and 'inputs'");
    self->remote = (rouse_remote){rules, ask, tell, refuse};
    return true;
}

bool link_open(remote_link *self, const link_settings *settings, rouse_problem *problem)
{
    self->wake = DEVS_NEVER;
    self->wire.other = "the peer";
    self->wire.timeout = settings->timeout;
    self->wire.most_bytes = WIRE_MOST_BYTES;
    self->wire.goes_on = settings->goes_on;
    if (wire_listen(&self->wire, settings->url)) {
        fprintf(stderr, "Waiting for a peer at %s\n", settings->url);
        self->hello = wire_receive(&self->wire, settings->time_to_connect);
    }
    return (self->hello && check_hello(self)) || rouse_refuse(problem, (rouse_place){0}, "%s", self->wire.error);
}

const rouse_remote *link_rules(const remote_link *self)
{
    return json_array_size(self->remote.rules) > 0 ? &self->remote : NULL;
}

void link_begin(remote_link *self, devs_sim *sim, int64_t ticks_per_unit)
{
    self->sim = sim;
    self->latest = devs_clock(sim);
    ports_bind_all(self);
    if (!*devs_error(sim))
        link_send(self, "begin",
                  json_pack("{s:i, s:I, s:b}", "format", WIRE_FORMAT, "ticks_per_unit", (json_int_t)ticks_per_unit,
                            "real_time", self->is_late != NULL));
}

bool link_add_figures(remote_link *self, outcome *result)
{
    self->sim = NULL;
    rouse_add_figure(&result->summary, "Round trips to the peer", "%s", rouse_count(self->round_trips).text);
    rouse_add_figure(&result->summary, "Its own messages", "%s", rouse_count(self->received).text);
    if (self->is_late)
        rouse_add_figure(&result->summary, "Late", "%s", rouse_count(self->late).text);
    return json_object_set_new(result->document, "remote",
                               json_pack("{s:I, s:I, s:I}", "round_trips", (json_int_t)self->round_trips, "messages",
                                         (json_int_t)self->received, "late", (json_int_t)self->late)) == 0;
}

/* NNG drops what it has not yet sent when a socket closes, so this waits for the peer to hang up. */
void link_close(remote_link *self, const char *status, const char *error)
{
    if (self->wire.is_open && (self->wire.has_heard || self->wire.pipe != 0) && !self->wire.has_hung_up) {
        *self->wire.error = '\0';
        self->wire.timeout = SECONDS_TO_PART;
        self->wire.goes_on = NULL;
        wire_send(&self->wire,
                  json_pack("{s:s, s:s, s:s*}", "type", "end", "status", status, "error", *error ? error : NULL));
        for (int waited = 0; !self->wire.has_hung_up && !*self->wire.error && waited < SECONDS_TO_PART * 1000; waited++)
            nng_msleep(1);
    }
    wire_close(&self->wire);
    while (self->deliveries.first)
        json_decref(ports_take_first(self));
    json_decref(self->hello);
    name_map_release(&self->relay_numbers[false]);
    name_map_release(&self->relay_numbers[true]);
    arena_release(&self->memory);
}
