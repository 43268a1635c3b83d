#include "rig.h"

enum {
    MOST_MENTIONS = 200,
    MOST_OVERRIDES = 8,
    LIVELOCK_STEPS = 500000
};

static const pilgrim_findings nothing_yet = {.error = ""};

engine_host host;
double horizon_override;
rouse_problem problem;
const pilgrim_findings *found = &nothing_yet;
pilgrim_mention own_mentions[MOST_MENTIONS];
size_t own_mention_count;
scripted script[MOST_SCRIPTED + 1];

static devs_sim *sim;
static argument_override overrides[MOST_OVERRIDES];
static int scripted_count;
static char log_text[1024];

static devs_sim *begin(void *data, uint64_t seed, double *horizon, int64_t ticks_per_unit)
{
    (void)data;
    if (horizon_override > 0)
        *horizon = horizon_override;
    sim =
        devs_create(&(devs_options){.seed = seed, .ticks_per_unit = ticks_per_unit, .livelock_steps = LIVELOCK_STEPS});
    return sim;
}

static bool always(void *data)
{
    (void)data;
    return true;
}

static bool never(void *data, const pilgrim_findings *so_far)
{
    (void)data;
    (void)so_far;
    return false;
}

void rig_open(void)
{
    host =
        (engine_host){.begin = begin, .goes_on = always, .pause = never, .overrides = overrides, .problem = &problem};
    engine_open(&host);
}

void rig_close(void)
{
    engine_close();
    if (sim)
        devs_destroy(sim);
    sim = NULL;
    found = &nothing_yet;
    scripted_count = 0;
    *log_text = '\0';
}

void override(const char *path, const char *value)
{
    cr_assert_lt(host.override_count, MOST_OVERRIDES);
    cr_assert(argument_read(&(rouse_setting){path, value}, &overrides[host.override_count++], &problem), "%s",
              problem.message);
}

/* By line, since a macro's arguments are counted before a modbeg() in its body. */
static bool follows(const pilgrim_mention *mention, const pilgrim_mention *start)
{
    return mention->line >= start->line && strcmp(mention->file, start->file) == 0;
}

void select_mentions(const pilgrim_mention *start)
{
    int end = INT_MAX;
    for (const pilgrim_mention *each = __start_pilgrim_text; each < __stop_pilgrim_text; each++) {
        if (follows(each, start) && each->type == START_OF_MODEL && each->line > start->line && each->line < end)
            end = each->line;
    }
    own_mention_count = 0;
    for (const pilgrim_mention *each = __start_pilgrim_text; each < __stop_pilgrim_text; each++) {
        if (!follows(each, start) || each->type == START_OF_MODEL || each->line >= end)
            continue;
        cr_assert_lt(own_mention_count, MOST_MENTIONS);
        own_mentions[own_mention_count++] = *each;
    }
}

void every(double interval, int number, int to)
{
    ag("Source", number, none, none, interval, zero, zero, to);
}

void only_once(int number, int to)
{
    every(1e6 * tmax, number, to);
}

/* The priority carries the number as far as the script's node. */
pilgrim_transact *arrive(double time, int to)
{
    int number = ++scripted_count;
    cr_assert_leq(number, MOST_SCRIPTED);
    script[number] = (scripted){time, to, {.iu0 = number}};
    ag("Cue", SCRIPT_NODE + number, number, none, 2 * tmax, zero, zero, SCRIPT_NODE);
    return &script[number].fields;
}

void note(void)
{
    size_t length = strlen(log_text);
    snprintf(log_text + length, sizeof log_text - length, "%s%d@%g", length > 0 ? " " : "", t->iu0, timer);
}

const char *notes(void)
{
    return log_text;
}

void finish(void)
{
    found = engine_findings();
    cr_assert_not_null(found);
}

const node_figures *at(int number)
{
    const node_figures *end = found->nodes + found->node_count;
    const node_figures *figures = found->nodes;
    while (figures < end && figures->number != number)
        figures++;
    cr_assert(figures < end, "there is no node %d. %s", number, found->error);
    return figures;
}

const node_wait *wait_of(int number, int target, wait_reason reason)
{
    for (size_t i = 0; i < found->wait_count; i++) {
        const node_wait *wait = &found->waits[i];
        if (wait->node == number && wait->target == target && wait->reason == reason)
            return wait;
    }
    return NULL;
}
