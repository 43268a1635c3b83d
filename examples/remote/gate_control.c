/* A conveyor control program: it lets loads onto the equipment `gated` only in the first half of each minute.
 *
 *   gate-control URL              as the peer of `rouse run gate.yaml --remote URL`
 *   gate-control run gate.yaml    with the same rule in its own process
 */
#include <math.h>
#include <rouse/command.h>
#include <rouse/conveyor_model.h>
#include <rouse/peer.h>
#include <string.h>

#define TICKS_PER_SECOND 1e9

static int gated = -1;

static conveyor_admission gate(void *data, double time, const conveyor_move *move)
{
    (void)data;
    return (conveyor_admission){.hold = move->to == gated && fmod(time, 60) >= 30, .retry_at = 60 * ceil(time / 60)};
}

/* A load that is held sleeps until a refining interrupt tells the control level to ask again. */
static void answer(rouse_peer *peer, const json_t *request, double *promised)
{
    conveyor_move move = {.to = (int)json_integer_value(json_object_get(request, "to"))};
    conveyor_admission decision =
        gate(NULL, json_number_value(json_object_get(request, "time")) / TICKS_PER_SECOND, &move);
    if (decision.hold && decision.retry_at > *promised) {
        *promised = decision.retry_at;
        rouse_peer_send(
            peer, "interrupt",
            json_pack("{s:s, s:I}", "to", "plant/control", "time", (json_int_t)(*promised * TICKS_PER_SECOND)));
    }
    rouse_peer_answer(peer, json_pack("{s:b}", "hold", decision.hold));
}

static int control_remotely(const char *url)
{
    rouse_peer *peer = rouse_peer_connect(url, CONVEYOR_NAMES("admit"), NULL);
    double promised = 0;
    for (const json_t *message; peer && (message = rouse_peer_next(peer));) {
        const json_t *ids = json_object_get(message, "equipment");
        for (size_t index = 0; index < json_array_size(ids); index++)
            gated = strcmp(json_string_value(json_array_get(ids, index)), "gated") == 0 ? (int)index : gated;
        if (strcmp(json_string_value(json_object_get(message, "type")), "request") == 0)
            answer(peer, message, &promised);
    }
    bool has_failed = !peer || *rouse_peer_error(peer);
    if (has_failed)
        fprintf(stderr, "gate-control: %s\n", peer ? rouse_peer_error(peer) : "there is not enough memory");
    rouse_peer_close(peer);
    return has_failed;
}

static bool read_with_gate(const rouse_request *request, rouse_model *model, rouse_problem *problem)
{
    bool is_read = conveyor_read(request, &(conveyor_rules){.admit = gate}, model, problem);
    gated = is_read ? conveyor_find(model->description, "gated") : -1;
    return is_read;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strstr(argv[1], "://"))
        return control_remotely(argv[1]);
    rouse_kind kind = conveyor_kind;
    kind.read = read_with_gate;
    return rouse_main(&kind, argc, argv);
}
