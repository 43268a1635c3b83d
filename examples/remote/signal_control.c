/* A controller for the signal `market` of examples/traffic/arterial, whose even phases are green and odd ones yellow.
 * It keeps a green while vehicles come, and ends it once others have waited too long.
 *
 *   signal-control URL                     as the peer of `rouse run arterial.sumocfg --remote URL`
 *   signal-control run arterial.sumocfg    with the same rule in its own process
 */
#include <rouse/command.h>
#include <rouse/peer.h>
#include <rouse/traffic_model.h>
#include <stdarg.h>
#include <string.h>

enum {
    PHASES = 4,
    SHORTEST_GREEN = 8,
    YELLOW = 3,
    PATIENCE = 25
};

static const char *const rules[] = {"signal market", NULL};

/* The signal shows the phase, and interrupts the vehicles that it releases. */
static json_t *decide(const json_t *request)
{
    int phase = (int)json_integer_value(json_object_get(request, "phase"));
    const json_t *approaches = json_object_get(request, "approaches");
    bool is_used = false;
    bool is_awaited = false;
    bool is_overdue = false;
    for (size_t link = 0; link < json_array_size(approaches); link++) {
        const json_t *seen = json_array_get(approaches, link);
        const json_t *nearest = json_object_get(seen, "nearest");
        bool stands = json_integer_value(json_object_get(seen, "standing")) > 0;
        is_used |= !stands && json_is_number(nearest) && json_number_value(nearest) < 40;
        is_awaited |= stands;
        is_overdue |= json_number_value(json_object_get(seen, "longest_wait")) > PATIENCE;
    }
    if (phase % 2 != 0)
        return json_pack("{s:i, s:i}", "phase", (phase + 1) % PHASES, "duration", SHORTEST_GREEN);
    bool ends = is_overdue || (is_awaited && !is_used);
    return json_pack("{s:i, s:i}", "phase", phase + ends, "duration", ends ? YELLOW : 1);
}

static int control_remotely(const char *url)
{
    rouse_peer *peer = rouse_peer_connect(url, rules, NULL);
    for (const json_t *message; peer && (message = rouse_peer_next(peer));)
        if (strcmp(json_string_value(json_object_get(message, "type")), "request") == 0)
            rouse_peer_answer(peer, decide(message));
    bool has_failed = !peer || *rouse_peer_error(peer);
    if (has_failed)
        fprintf(stderr, "signal-control: %s\n", peer ? rouse_peer_error(peer) : "there is not enough memory");
    rouse_peer_close(peer);
    return has_failed;
}

/* ---- The same rule with no socket between ---- */

static bool ask_here(const rouse_remote *self, const char *rule, json_t *request, const char *format, ...)
{
    (void)self;
    (void)rule;
    json_t *answer = decide(request);
    va_list members;
    va_start(members, format);
    bool fits = json_vunpack_ex(answer, NULL, 0, format, members) == 0;
    va_end(members);
    json_decref(answer);
    json_decref(request);
    return fits;
}

static void tell_here(const rouse_remote *self, const char *rule, json_t *request)
{
    (void)self;
    (void)rule;
    json_decref(request);
}

static rouse_remote here = {.ask = ask_here, .tell = tell_here};

static bool read_with_rule(const rouse_request *request, rouse_model *model, rouse_problem *problem)
{
    rouse_request own = *request;
    own.remote = &here;
    return traffic_kind.read(&own, model, problem);
}

int main(int argc, char **argv)
{
    if (argc == 2 && strstr(argv[1], "://"))
        return control_remotely(argv[1]);
    json_t *names = json_pack("[s]", rules[0]);
    here.rules = names;
    rouse_kind kind = traffic_kind;
    kind.read = read_with_rule;
    int status = rouse_main(&kind, argc, argv);
    json_decref(names);
    return status;
}
