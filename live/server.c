#include "live/server.h"

#include <nng/nng.h>
#include <nng/supplemental/http/http.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MOST_WAITING 64
#define LONGEST_HOST 256
#define LONGEST_URL (LONGEST_HOST + 32)

static const char loopback[] = "127.0.0.1";

struct live_server {
    uv_async_t bell; /* first, so that its callbacks find the server */
    nng_http_server *http;
    char host[LONGEST_HOST], url[LONGEST_URL];
    int port;
    server_answer *answer;
    void *data;

    atomic_int owners; /* the loop, and NNG, which may still call the handler after it has stopped */

    uv_mutex_t lock; /* of the rest */
    nng_aio *waiting[MOST_WAITING];
    int waiting_count;
    bool is_closed;
};

static void disown(void *data)
{
    live_server *self = data;
    if (--self->owners > 0)
        return;
    uv_mutex_destroy(&self->lock);
    free(self);
}

static void refuse(nng_aio *request, uint16_t status)
{
    nng_http_res *response;
    int error = nng_http_res_alloc_error(&response, status);
    nng_aio_set_output(request, 0, error ? NULL : response);
    nng_aio_finish(request, error);
}

/* A page of another site can reach a server on loopback under a name of its own, and must get nothing. */
static bool is_own_host(const live_server *self, const char *authority)
{
    const char *const names[] = {self->host, loopback, "localhost", "[::1]"};
    char own[LONGEST_URL];
    for (size_t at = 0; authority && at < sizeof names / sizeof *names; at++) {
        snprintf(own, sizeof own, self->port == 80 ? "%s" : "%s:%d", names[at], self->port);
        if (strcasecmp(authority, own) == 0)
            return true;
    }
    return false;
}

static bool is_own_request(const live_server *self, nng_http_req *request)
{
    static const char scheme[] = "http://";
    const char *origin = nng_http_req_get_header(request, "Origin");
    return is_own_host(self, nng_http_req_get_header(request, "Host")) &&
           (!origin || (strncmp(origin, scheme, strlen(scheme)) == 0 && is_own_host(self, origin + strlen(scheme))));
}

static void on_request(nng_aio *request)
{
    live_server *self = nng_http_handler_get_data(nng_aio_get_input(request, 1));
    uv_mutex_lock(&self->lock);
    bool is_own = is_own_request(self, nng_aio_get_input(request, 0));
    bool is_taken = is_own && !self->is_closed && self->waiting_count < MOST_WAITING;
    if (is_taken) {
        self->waiting[self->waiting_count++] = request;
        uv_async_send(&self->bell);
    }
    uv_mutex_unlock(&self->lock);
    if (!is_taken)
        refuse(request, is_own ? NNG_HTTP_STATUS_SERVICE_UNAVAILABLE : NNG_HTTP_STATUS_FORBIDDEN);
}

static int fill(nng_http_res *response, const char *type, const char *body, size_t size)
{
    int error = nng_http_res_set_header(response, "Content-Type", type);
    error = error ? error : nng_http_res_set_header(response, "Cache-Control", "no-store");
    error = error ? error : nng_http_res_set_header(response, "X-Content-Type-Options", "nosniff");
    error = error ? error : nng_http_res_set_header(response, "X-Frame-Options", "DENY");
    return error ? error : nng_http_res_copy_data(response, body, size);
}

static void respond(live_server *self, nng_aio *request)
{
    char *body = NULL;
    size_t size = 0;
    FILE *stream = self->is_closed ? NULL : open_memstream(&body, &size);
    const char *type =
        stream ? self->answer(self->data, nng_http_req_get_uri(nng_aio_get_input(request, 0)), stream) : NULL;
    bool is_whole = stream && !ferror(stream);
    is_whole = stream && fclose(stream) == 0 && is_whole && body;
    nng_http_res *response = NULL;
    if (type && is_whole && nng_http_res_alloc(&response) == 0 && fill(response, type, body, size) == 0) {
        nng_aio_set_output(request, 0, response);
        nng_aio_finish(request, 0);
    } else {
        if (response)
            nng_http_res_free(response);
        refuse(request, is_whole && !type ? NNG_HTTP_STATUS_NOT_FOUND : NNG_HTTP_STATUS_SERVICE_UNAVAILABLE);
    }
    free(body);
}

static void on_bell(uv_async_t *bell)
{
    live_server *self = (live_server *)bell;
    nng_aio *requests[MOST_WAITING];
    uv_mutex_lock(&self->lock);
    int count = self->waiting_count;
    memcpy(requests, self->waiting, sizeof requests);
    self->waiting_count = 0;
    uv_mutex_unlock(&self->lock);
    for (int at = 0; at < count; at++)
        respond(self, requests[at]);
}

static bool read_address(live_server *self, const char *address, rouse_problem *problem)
{
    const char *colon = strrchr(address, ':');
    rouse_field field = {"the port of --listen", colon ? colon + 1 : address, .problem = problem};
    int64_t port = 0;
    if (!rouse_read_whole(&field, 0, UINT16_MAX, &port))
        return false;
    self->port = (int)port;
    if (colon && colon > address)
        snprintf(self->host, sizeof self->host, "%.*s", (int)(colon - address), address);
    else
        snprintf(self->host, sizeof self->host, "%s", loopback);
    return true;
}

static int serve(live_server *self)
{
    nng_url *url;
    nng_http_handler *handler;
    nng_sockaddr bound;
    snprintf(self->url, sizeof self->url, "http://%s:%d/", self->host, self->port);
    int error = nng_url_parse(&url, self->url);
    if (error)
        return error;
    error = nng_http_server_hold(&self->http, url);
    nng_url_free(url);
    error = error ? error : nng_http_handler_alloc(&handler, "/", on_request);
    if (error)
        return error;
    nng_http_handler_set_tree(handler);
    nng_http_handler_collect_body(handler, true, 0);
    self->owners++;
    nng_http_handler_set_data(handler, self, disown);
    if ((error = nng_http_server_add_handler(self->http, handler))) {
        nng_http_handler_free(handler);
        return error;
    }
    uv_mutex_lock(&self->lock);
    error = nng_http_server_start(self->http);
    error = error ? error : nng_http_server_get_addr(self->http, &bound);
    self->port = error ? self->port : ntohs(bound.s_family == NNG_AF_INET ? bound.s_in.sa_port : bound.s_in6.sa_port);
    uv_mutex_unlock(&self->lock);
    snprintf(self->url, sizeof self->url, "http://%s:%d/", self->host, self->port);
    return error;
}

live_server *server_start(uv_loop_t *loop, const char *address, server_answer *answer, void *data,
                          rouse_problem *problem)
{
    live_server *self = calloc(1, sizeof *self);
    if (!self || uv_mutex_init(&self->lock) != 0 || uv_async_init(loop, &self->bell, on_bell) != 0) {
        free(self);
        rouse_fail_no_memory(problem);
        return NULL;
    }
    self->owners = 1;
    self->answer = answer;
    self->data = data;
    int error = read_address(self, address, problem) ? serve(self) : NNG_EINVAL;
    if (!error)
        return self;
    rouse_refuse(problem, (rouse_place){0}, "cannot listen at %s: %s; choose another --listen", self->url,
                 nng_strerror(error));
    server_stop(self);
    return NULL;
}

const char *server_url(const live_server *self)
{
    return self->url;
}

static void on_closed(uv_handle_t *bell)
{
    disown(bell);
}

void server_stop(live_server *self)
{
    if (!self)
        return;
    uv_mutex_lock(&self->lock);
    self->is_closed = true;
    uv_mutex_unlock(&self->lock);
    on_bell(&self->bell);
    if (self->http) {
        nng_http_server_stop(self->http);
        nng_http_server_release(self->http);
    }
    uv_close((uv_handle_t *)&self->bell, on_closed);
}
