#include "pilgrim_compat/engine/arguments.h"

#include "base/spelling.h"
#include "pilgrim_compat/engine/nodes.h"

#include <limits.h>
#include <stdlib.h>
#include <strings.h>

#define OF(type) (1u << PILGRIM_##type)
#define TIMED (OF(AG) | OF(SERV) | OF(PROC))

static const struct argument_spec {
    const char *name;
    unsigned types;
    bool is_whole;
    const char *if_unused; /* why a node of those types may do without it; NULL if none can */
} specs[ARGUMENTS] = {
    [ARGUMENT_TIME] = {"time", TIMED, false, "gets another interval from cheg() at time 0"},
    [ARGUMENT_SPREAD] = {"spread", TIMED, false,
                         "has no distribution with a second parameter (norm, unif, erln or beta)"},
    [ARGUMENT_MAX] = {"max", TIMED, false, "has no distribution with a third parameter (beta)"},
    [ARGUMENT_CHANNELS] = {"channels", OF(SERV), true, NULL},
    [ARGUMENT_PRIORITY] = {"priority", OF(AG), true, NULL},
    [ARGUMENT_COUNT] = {"count", OF(CREAT) | OF(DELET), true, NULL},
    [ARGUMENT_AMOUNT] = {"amount", OF(ATTACH) | OF(RENT) | OF(SEND) | OF(PAY), false, NULL},
    [ARGUMENT_STOCK] = {"stock", OF(ATTACH) | OF(SEND), false, NULL},
    [ARGUMENT_SPEED] = {"speed", OF(PROC), false, "does not travel"},
    [ARGUMENT_NEXT] = {"next", ~OF(TERM), true, NULL},
};

static const rouse_place command_line = {0};

bool argument_read(const rouse_setting *setting, argument_override *result, rouse_problem *problem)
{
    char *rest;
    long number = strtol(setting->name, &rest, 10);
    if (number < 1 || number > MOST_NODES || *rest != '.')
        return rouse_refuse(problem, command_line, "'%s' names no argument; write NODE.ARGUMENT, as in 3.channels",
                            setting->name);

    spelling search = {.word = rest + 1};
    for (int which = 0; which < ARGUMENTS; which++) {
        spelling_offer(&search, specs[which].name);
        if (strcasecmp(rest + 1, specs[which].name) != 0)
            continue;

        rouse_field field = {setting->name, setting->value, .problem = problem};
        int64_t whole = 0;
        *result = (argument_override){setting->name, (int)number, which, 0};
        if (!specs[which].is_whole)
            return rouse_read_quantity(&field, ROUSE_NUMBER, &result->value) &&
                   (result->value >= 0 || rouse_refuse_field(&field, "it cannot be negative"));
        bool is_read = rouse_read_whole(&field, which == ARGUMENT_CHANNELS, INT_MAX, &whole);
        result->value = (double)whole;
        return is_read;
    }
    return rouse_refuse(problem, command_line, "'%s': no node has the argument '%s'; %s", setting->name, rest + 1,
                        spelling_advice(&search, ""));
}

static bool refuse(const argument_override *given, const node *target, unsigned type)
{
    end_run(ENDING_BY_HOST);
    if (!target)
        return rouse_refuse(WORLD->host->problem, command_line,
                            "'%s': the model has no node %d; give a number of its own", given->path, given->node);

    spelling search = {.word = ""};
    for (int which = 0; which < ARGUMENTS; which++) {
        if (specs[which].types & type)
            spelling_offer(&search, specs[which].name);
    }
    return rouse_refuse(WORLD->host->problem, command_line, "'%s': %s has no such argument; %s", given->path,
                        label_of(target).text, spelling_advice(&search, "choose another node"));
}

static void refuse_idle(const argument_override *given, const node *target, const char *cause)
{
    WORLD->ending = ENDING_BY_HOST;
    rouse_refuse(WORLD->host->problem, command_line, "'%s' has no effect: %s %s; leave it out", given->path,
                 label_of(target).text, cause);
}

static bool hand_to(node *target, const argument_override *given)
{
    double values[ARGUMENTS];
    if (argument_of(target, (argument)given->argument, NAN) == given->value)
        return true;
    for (int which = 0; which < ARGUMENTS; which++)
        values[which] = target->overrides ? target->overrides[which] : NAN;
    values[given->argument] = given->value;
    target->overrides = arena_copy(&WORLD->memory, values, ARGUMENTS, sizeof *values);
    return target->overrides || end_for_want_of_memory();
}

/* A generator's distribution is known from the start, and any other node's only once a transact has entered it. */
static void check_use(bool of_generators)
{
    const engine_host *host = WORLD->host;
    for (const argument_override *given = host->overrides; given < host->overrides + host->override_count; given++) {
        const node *target = node_find(given->node);
        const char *cause = specs[given->argument].if_unused;
        bool is_known = target && (target->type == PILGRIM_AG || (!of_generators && target->shown.na > 0));
        if (cause && is_known && !(target->used_overrides & 1u << given->argument)) {
            refuse_idle(given, target, target->used_overrides ? cause : specs[ARGUMENT_TIME].if_unused);
            return;
        }
    }
}

void arguments_hand_out(bool is_final)
{
    const engine_host *host = WORLD->host;
    for (const argument_override *given = host->overrides; given < host->overrides + host->override_count; given++) {
        node *target = node_find(given->node);
        unsigned type = target ? 1u << type_of(target) : 0;
        if (is_final && !(specs[given->argument].types & type)) {
            refuse(given, target, type);
            return;
        }
        if (is_final && type != OF(AG) && !target->written_type && given->argument != ARGUMENT_STOCK) {
            refuse_idle(given, target, "has no text, so no transact can enter it");
            return;
        }
        if (target && !hand_to(target, given))
            return;
    }
    if (is_final)
        check_use(true);
}

void arguments_check_use(void)
{
    if (WORLD->ending == ENDING_HORIZON || WORLD->ending == ENDING_BY_MODEL || WORLD->ending == ENDING_JAM)
        check_use(false);
}
