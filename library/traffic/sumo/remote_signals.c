#include "library/traffic/sumo/remote_signals.h"

#include "model/json_building.h"

#include <rouse/traffic.h>
#include <string.h>

static const char rule_prefix[] = "signal ";

typedef struct remote_signal {
    const rouse_remote *remote;
    const char *rule;
} remote_signal;

static traffic_signal_answer decide(void *data, const traffic_signal_request *request, const traffic_approach *by_link)
{
    const remote_signal *self = data;
    json_t *approaches = json_array();
    for (const traffic_approach *seen = by_link; seen < by_link + request->link_count; seen++)
        approaches = with(approaches, NULL,
                          json_pack("{s:i, s:i, s:o, s:f}", "vehicles", seen->vehicles, "standing", seen->standing,
                                    "nearest", rouse_json_number(seen->nearest), "longest_wait", seen->longest_wait));
    json_t *question =
        json_pack("{s:i, s:f, s:o}", "phase", request->phase, "elapsed", request->elapsed, "approaches", approaches);
    traffic_signal_answer answer;
    if (self->remote->ask(self->remote, self->rule, question, "{s:i, s:F}", "phase", &answer.phase, "duration",
                          &answer.duration))
        return answer;
    return (traffic_signal_answer){request->phase < 0 ? 0 : request->phase, 1};
}

bool traffic_hand_over_signals(traffic_scenario *scenario, const rouse_remote *remote, arena *memory,
                               rouse_problem *problem)
{
    for (size_t at = 0; remote && at < json_array_size(remote->rules); at++) {
        const char *rule = json_string_value(json_array_get(remote->rules, at));
        remote_signal *signal = arena_copy(memory, &(remote_signal){remote, rule}, 1, sizeof *signal);
        if (!signal)
            return rouse_fail_no_memory(problem);
        if (strncmp(rule, rule_prefix, strlen(rule_prefix)) != 0 ||
            !traffic_set_signal_rule(scenario, rule + strlen(rule_prefix), (traffic_signal_rule){decide, signal}))
            return rouse_refuse(problem, (rouse_place){0},
                                "the peer wants to decide '%.200s'; name a signal of the network, as in 'signal J1'",
                                rule);
    }
    return true;
}

void traffic_tell_signals(const traffic_scenario *scenario, const rouse_remote *remote)
{
    for (const signal_plan *plan = scenario->signals; plan < scenario->signals + scenario->signal_count; plan++) {
        if (plan->rule.decide != decide)
            continue;
        json_t *phases = json_array();
        for (const phase *each = plan->phases; each < plan->phases + plan->phase_count; each++)
            phases = with(phases, NULL, json_pack("{s:s, s:f}", "states", each->states, "duration", each->duration));
        remote->tell(remote, "program", json_pack("{s:s, s:o}", "signal", plan->id, "phases", phases));
    }
}
