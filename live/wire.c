#include "live/wire.h"

#include "base/text.h"

#include <math.h>
#include <nng/protocol/pair0/pair.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* How often a wait looks for Ctrl-C, and for a connection that has closed. */
#define MILLISECONDS_TO_LOOK_UP 50

bool wire_fail(wire *self, const char *format, ...)
{
    if (*self->error)
        return false;
    va_list values;
    va_start(values, format);
    vsnprintf(self->error, sizeof self->error, format, values);
    va_end(values);
    text_make_printable(self->error);
    return false;
}

/* NNG calls this on a thread of its own, also for a second connection that it turns away. */
static void on_pipe(nng_pipe pipe, nng_pipe_ev event, void *data)
{
    wire *self = data;
    int none = 0;
    if (event == NNG_PIPE_EV_ADD_POST)
        atomic_compare_exchange_strong(&self->pipe, &none, nng_pipe_id(pipe));
    else if (self->pipe == nng_pipe_id(pipe))
        self->has_hung_up = true;
}

static int open_socket(wire *self)
{
    int error = nng_pair0_open(&self->socket);
    self->is_open = error == 0;
    error = error ? error : nng_socket_set_size(self->socket, NNG_OPT_RECVMAXSZ, self->most_bytes);
    error = error ? error : nng_socket_set_ms(self->socket, NNG_OPT_RECVTIMEO, MILLISECONDS_TO_LOOK_UP);
    error = error ? error : nng_socket_set_ms(self->socket, NNG_OPT_SENDTIMEO, MILLISECONDS_TO_LOOK_UP);
    error = error ? error : nng_socket_set_ms(self->socket, NNG_OPT_RECONNMINT, MILLISECONDS_TO_LOOK_UP);
    error = error ? error : nng_pipe_notify(self->socket, NNG_PIPE_EV_ADD_POST, on_pipe, self);
    return error ? error : nng_pipe_notify(self->socket, NNG_PIPE_EV_REM_POST, on_pipe, self);
}

static bool check_url(wire *self, const char *url)
{
    bool has_host = strncmp(url, "tcp://", strlen("tcp://")) == 0 && url[strlen("tcp://")] != ':';
    return has_host || strncmp(url, "ipc://", strlen("ipc://")) == 0 ||
           wire_fail(self, "'%.200s' is no address; write ipc://PATH, or tcp://127.0.0.1:PORT", url);
}

/* NNG takes whatever is at the path for a stale socket, and removes it. */
static bool is_free(wire *self, const char *url)
{
    struct stat found;
    const char *path = url + strlen("ipc://");
    return *url != 'i' || lstat(path, &found) != 0 || S_ISSOCK(found.st_mode) ||
           wire_fail(self, "%.200s exists and is no socket; choose another path", path);
}

bool wire_listen(wire *self, const char *url)
{
    int error = check_url(self, url) && is_free(self, url) ? open_socket(self) : NNG_EINVAL;
    error = error ? error : nng_listen(self->socket, url, NULL, 0);
    return !error || wire_fail(self, "cannot listen at %.200s: %s; choose another address", url, nng_strerror(error));
}

bool wire_dial(wire *self, const char *url)
{
    int error = check_url(self, url) ? open_socket(self) : NNG_EINVAL;
    error = error ? error : nng_dial(self->socket, url, NULL, NNG_FLAG_NONBLOCK);
    return !error || wire_fail(self, "cannot connect to %.200s: %s", url, nng_strerror(error));
}

void wire_close(wire *self)
{
    if (self->is_open)
        nng_close(self->socket);
    self->is_open = false;
}

/* Whether to try again, after a call that gave `error`. */
static bool may_wait(wire *self, int error, double *waited, double seconds, const char *failing)
{
    if (error != NNG_ETIMEDOUT && error != NNG_EAGAIN)
        return wire_fail(self, "the connection to %s has failed: %s", self->other, nng_strerror(error));
    if (self->has_hung_up && self->most_bytes > 0)
        return wire_fail(self, "%s has hung up, died, or sent a message over the limit of 1 MiB", self->other);
    if (self->has_hung_up)
        return wire_fail(self, "%s has hung up", self->other);
    self->is_interrupted = self->goes_on && !self->goes_on();
    if (self->is_interrupted)
        return wire_fail(self, "the wait for %s was interrupted", self->other);
    *waited += MILLISECONDS_TO_LOOK_UP / 1000.0;
    if (*waited < seconds || seconds == 0)
        return seconds > 0;
    if (self->pipe == 0)
        return wire_fail(self, "%s has not connected in %g s", self->other, seconds);
    return wire_fail(self, "%s has %s for %g s; mend it, or give a longer --timeout", self->other, failing, seconds);
}

bool wire_send(wire *self, json_t *message)
{
    char *text = *self->error ? NULL : json_dumps(message, JSON_COMPACT);
    json_decref(message);
    if (!text)
        return wire_fail(self, "there is not enough memory");
    int error;
    double waited = 0;
    while ((error = nng_send(self->socket, text, strlen(text), 0)) &&
           may_wait(self, error, &waited, self->timeout, "taken no message"))
        continue;
    free(text);
    return error == 0;
}

json_t *wire_receive(wire *self, double seconds)
{
    nng_msg *bytes = NULL;
    int error = NNG_ECLOSED;
    double waited = 0;
    while (!*self->error && (error = nng_recvmsg(self->socket, &bytes, seconds > 0 ? 0 : NNG_FLAG_NONBLOCK)) &&
           may_wait(self, error, &waited, seconds, "not answered"))
        continue;
    if (error)
        return NULL;
    self->has_heard = true;
    json_error_t cause;
    json_t *message = json_loadb(nng_msg_body(bytes), nng_msg_len(bytes), JSON_REJECT_DUPLICATES, &cause);
    nng_msg_free(bytes);
    if (json_is_string(json_object_get(message, "type")))
        return message;
    wire_fail(self, "%s has sent something that is no JSON object with a type: %s", self->other,
              message ? "the type is missing" : cause.text);
    json_decref(message);
    return NULL;
}

bool wire_is_of_type(const json_t *message, const char *type)
{
    const char *own = json_string_value(json_object_get(message, "type"));
    return own && strcmp(own, type) == 0;
}
