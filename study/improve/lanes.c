#include "study/improve/lanes.h"

#include "base/problem.h"
#include "base/text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

/* An approach with less delay is no bottleneck. */
#define LEAST_MEAN_DELAY 10

enum {
    NETWORK_FILE = TRAFFIC_PATCH_KINDS,
    FILE_COUNT
};

typedef struct workshop {
    improvement *owner;
    const double *flows; /* of the links */
    char *folder;
    char *paths[FILE_COUNT];
} workshop;

/* The delay of all who came by this edge to the junction at its end; 0 if it can have no further lane. */
static double delay_on(const json_t *junctions, const traffic_scenario *scenario, int road)
{
    const char *end = traffic_widenable_end(scenario, road);
    const json_t *approaches = json_object_get(end ? json_object_get(junctions, end) : NULL, "approaches");
    const json_t *approach = json_object_get(approaches, traffic_id(scenario, TRAFFIC_EDGE, road));
    double mean = json_number_value(json_object_get(approach, "mean_delay"));
    return mean < LEAST_MEAN_DELAY ? 0 : mean * json_number_value(json_object_get(approach, "volume"));
}

/* The worst of those that are not `taken`, or -1. */
static int worst_edge(const improvement *self, const bool *taken)
{
    const traffic_scenario *scenario = scenario_of(&self->proposals[0]);
    const json_t *junctions = pilot_junctions(self);
    int worst = -1;
    double most = 0;
    for (int road = 0; road < traffic_part_count(scenario, TRAFFIC_EDGE); road++) {
        double delay = taken[road] ? 0 : delay_on(junctions, scenario, road);
        if (delay > most) {
            most = delay;
            worst = road;
        }
    }
    return worst;
}

static bool write_patches(const workshop *self, int road)
{
    for (int kind = 0; kind < TRAFFIC_PATCH_KINDS; kind++) {
        FILE *file = fopen(self->paths[kind], "w");
        if (file)
            traffic_write_widening(file, (traffic_patch)kind, scenario_of(&self->owner->proposals[0]), road,
                                   self->flows);
        if (!file || fclose(file) != 0)
            return problem_with_file(self->owner->inquiry->problem, self->paths[kind], "write it", errno);
    }
    return true;
}

static void on_exit_of(uv_process_t *process, int64_t status, int signal)
{
    *(int *)process->data = status != 0 || signal != 0;
}

/* 0 if it has built the network, 1 if it has failed, and libuv's error if it could not be started. */
static int run_netconvert(const workshop *self)
{
    const char *network = traffic_network_path(self->owner->proposals[0].at[DEMAND_GIVEN].model);
    // clang-format off
    const char *arguments[] = {"netconvert",
        "--sumo-net-file", network,
        "--edge-files", self->paths[TRAFFIC_PATCH_EDGES],
        "--connection-files", self->paths[TRAFFIC_PATCH_CONNECTIONS],
        "--tllogic-files", self->paths[TRAFFIC_PATCH_SIGNALS],
        "--output-file", self->paths[NETWORK_FILE],
        "--xml-validation", "never",
        "--xml-validation.net", "never",
        NULL};
    // clang-format on
    uv_loop_t loop;
    int result = uv_loop_init(&loop);
    if (result != 0)
        return result;

    uv_process_t process = {.data = &result};
    uv_process_options_t options = {.exit_cb = on_exit_of, .file = arguments[0], .args = (char **)arguments};
    result = uv_spawn(&loop, &process, &options);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&process, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return result;
}

/* Each rank builds its own copy, since they need share no folder. */
static bool propose_lane(const workshop *self, int road, bool *is_installed)
{
    improvement *owner = self->owner;
    inquiry *asked = owner->inquiry;
    const char *id = traffic_id(scenario_of(owner->proposals), TRAFFIC_EDGE, road);
    if (!write_patches(self, road))
        return false;
    int result = run_netconvert(self);
    if (!runner_check_identity(asked->runner, result == 0 ? "built" : result > 0 ? "failed" : "missing"))
        return false;

    *is_installed = result >= 0;
    if (result < 0)
        rouse_add_note(&asked->result.summary, "No lanes were tried, since SUMO's netconvert cannot be started: %s.",
                       uv_strerror(result));
    else if (result > 0)
        rouse_add_note(&asked->result.summary, "netconvert could not add a lane to '%s'.", id);
    if (result != 0)
        return true;

    if (proposal_add(owner, self->paths[NETWORK_FILE], text_format(&asked->memory, "Add a lane to %s", id))) {
        owner->proposals[owner->count - 1].widened_edge = id;
    } else if (asked->problem->blame != ROUSE_SYSTEM_FAILED) {
        rouse_add_note(&asked->result.summary, "The scenario does not fit a lane added to '%s'.", id);
        *asked->problem = (rouse_problem){0};
    }
    return asked->problem->blame == ROUSE_NO_PROBLEM;
}

static bool open_workshop(workshop *self)
{
    static const char *const names[FILE_COUNT] = {"lane.edg.xml", "lane.con.xml", "lane.tll.xml", "lane.net.xml"};
    inquiry *asked = self->owner->inquiry;
    char temporary[PATH_MAX];
    bool has_own = uv_os_tmpdir(temporary, &(size_t){sizeof temporary}) == 0;
    char *folder = text_format(&asked->memory, "%s/rouse-XXXXXX", has_own ? temporary : "/tmp");
    if (!folder)
        return rouse_fail_no_memory(asked->problem);
    if (!mkdtemp(folder))
        return problem_with_file(asked->problem, folder, "make it", errno);

    self->folder = folder;
    for (int i = 0; i < FILE_COUNT; i++) {
        self->paths[i] = text_format(&asked->memory, "%s/%s", folder, names[i]);
        if (!self->paths[i])
            return rouse_fail_no_memory(asked->problem);
    }
    return true;
}

static void close_workshop(const workshop *self)
{
    for (int i = 0; i < FILE_COUNT && self->paths[i]; i++)
        unlink(self->paths[i]);
    if (self->folder)
        rmdir(self->folder);
}

bool lanes_propose(improvement *self, int count)
{
    arena *memory = &self->inquiry->memory;
    const traffic_scenario *scenario = scenario_of(self->proposals);
    bool *taken = arena_take(memory, (size_t)traffic_part_count(scenario, TRAFFIC_EDGE), sizeof *taken);
    workshop shop = {.owner = self, .flows = traffic_link_flows(scenario, pilot_junctions(self), 1, memory)};
    if (!taken || !shop.flows)
        return rouse_fail_no_memory(self->inquiry->problem);

    if (count > 0 && worst_edge(self, taken) < 0)
        rouse_add_note(&self->inquiry->result.summary,
                       "No lanes were tried, since no approach has a mean delay of %d s or more.", LEAST_MEAN_DELAY);
    bool is_sound = true;
    bool is_installed = true;
    for (int road; is_sound && is_installed && count > 0 && (road = worst_edge(self, taken)) >= 0; count--) {
        taken[road] = true;
        is_sound = (shop.folder || open_workshop(&shop)) && propose_lane(&shop, road, &is_installed);
    }
    close_workshop(&shop);
    return is_sound;
}
