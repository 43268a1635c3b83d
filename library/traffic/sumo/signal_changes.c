#include "library/traffic/sumo/signal_changes.h"

#include "base/spelling.h"
#include "base/text.h"
#include "library/traffic/scenario/signals.h"
#include "library/traffic/sumo/reading.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Those from TIME_DURATION on belong to a phase. */
typedef enum signal_time {
    TIME_OFFSET,
    TIME_CYCLE,
    TIME_DURATION,
    TIME_LEAST,
    TIME_MOST
} signal_time;

const char *const signal_time_names[] = {"offset", "cycle", "duration", "minDur", "maxDur", NULL};

typedef struct signal_change {
    const char *target; /* a signal, or "*" */
    signal_time time;
    long phase;
    rouse_field value;
    double seconds;
} signal_change;

bool is_signal_change(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && position_in(signal_time_names, dot + 1) >= 0;
}

/* ---- Reading ---- */

/* Takes the phase off the end of the target. */
static bool read_phase(reading *self, signal_change *change)
{
    const char *dot = strrchr(change->target, '.');
    if (!dot || dot[1] == '\0' || *text_skip_digits(dot + 1) != '\0')
        return rouse_refuse(self->problem, (rouse_place){0},
                            "%s: it names no phase; write SIGNAL.PHASE.%s, with phases counted from 0",
                            change->value.name, signal_time_names[change->time]);

    change->phase = strtol(dot + 1, NULL, 10);
    change->target = kept(self, text_trimmed(&self->model->memory, change->target, dot));
    return change->target != NULL;
}

static bool read_change(reading *self, const rouse_setting *set, signal_change *change)
{
    arena *memory = &self->model->memory;
    const char *dot = strrchr(set->name, '.');
    *change =
        (signal_change){.target = kept(self, text_trimmed(memory, set->name, dot)),
                        .time = (signal_time)position_in(signal_time_names, dot + 1),
                        .value = {kept(self, text_format(memory, "%s %.200s", rouse_setting_option(set), set->name)),
                                  set->value, .problem = self->problem}};
    if (!change->target || !change->value.name || (change->time >= TIME_DURATION && !read_phase(self, change)))
        return false;
    if (!parse_time(set->value, &change->seconds) && !rouse_read_quantity(&change->value, ROUSE_TIME, &change->seconds))
        return false;

    double least = change->time == TIME_OFFSET ? -TRAFFIC_MOST_SECONDS : SHORTEST_PHASE;
    return (change->seconds >= least && change->seconds <= TRAFFIC_MOST_SECONDS) ||
           rouse_refuse_field(&change->value, "give a time within the limits of %.10g and %.10g s", least,
                              TRAFFIC_MOST_SECONDS);
}

/* ---- One program ---- */

static bool set_cycle(const signal_change *change, const char *id, program_draft *program)
{
    phase *end = program->phases + program->plan.phase_count;
    double green = 0;
    double shortest = INFINITY;
    double fixed = 0;
    for (const phase *shown = program->phases; shown < end; shown++) {
        if (phase_is_green(shown)) {
            green += shown->duration;
            shortest = fmin(shortest, fmin(shown->duration, shown->min_duration));
        } else {
            fixed += shown->duration;
        }
    }
    if (green == 0)
        return rouse_refuse_field(&change->value, "the signal '%.100s' has no green phase; set its durations", id);

    double factor = (change->seconds - fixed) / green;
    if (factor * shortest < SHORTEST_PHASE)
        return rouse_refuse_field(&change->value,
                                  "the yellow and all-red phases of '%.100s' take %.10g s, which leaves no time for "
                                  "green; give a longer cycle",
                                  id, fixed);

    for (phase *shown = program->phases; shown < end; shown++) {
        if (phase_is_green(shown)) {
            shown->duration *= factor;
            shown->min_duration *= factor;
            shown->max_duration = fmin(shown->max_duration * factor, TRAFFIC_MOST_SECONDS);
        }
    }
    return true;
}

static bool set_phase_time(const signal_change *change, const char *id, phase *shown)
{
    double seconds = change->seconds;
    if (change->time == TIME_LEAST && seconds > shown->max_duration)
        return rouse_refuse_field(&change->value, "the maxDur at '%.100s' is %.10g s; set a longer one first", id,
                                  shown->max_duration);
    if (change->time == TIME_MOST && seconds < shown->min_duration)
        return rouse_refuse_field(&change->value, "the minDur at '%.100s' is %.10g s; set a shorter one first", id,
                                  shown->min_duration);

    if (change->time == TIME_DURATION && shown->min_duration < shown->max_duration)
        return rouse_refuse_field(
            &change->value,
            "that phase at '%.100s' is actuated, and lasts as the traffic says; set its minDur or maxDur", id);

    if (change->time == TIME_LEAST)
        shown->min_duration = seconds;
    else if (change->time == TIME_MOST)
        shown->max_duration = seconds;
    else
        shown->duration = shown->min_duration = shown->max_duration = seconds;
    return true;
}

static bool has_time(const signal_change *change, const signal_plan *plan)
{
    return change->phase < plan->phase_count && (change->time < TIME_LEAST || plan->is_actuated);
}

static bool apply_to(const signal_change *change, const char *id, program_draft *program)
{
    if (change->time == TIME_CYCLE)
        return set_cycle(change, id, program);
    if (change->time != TIME_OFFSET)
        return set_phase_time(change, id, &program->phases[change->phase]);

    program->plan.offset = change->seconds;
    return true;
}

/* ---- Finding the programs ---- */

static bool refuse_program(reading *self, const signal_change *change, const signal_plan *plan)
{
    const char *name = change->value.name;
    if (plan->phase_count == 0)
        return rouse_refuse(self->problem, (rouse_place){0}, "%s: the signal is switched off; give it a program", name);
    if (change->phase >= plan->phase_count)
        return rouse_refuse(self->problem, (rouse_place){0}, "%s: the program has no such phase; use one from 0 to %d",
                            name, plan->phase_count - 1);
    return rouse_refuse(self->problem, (rouse_place){0}, "%s: the program is static; set the phase's duration", name);
}

static bool refuse_target(reading *self, const signal_change *change, const id_table *ids)
{
    if (strcmp(change->target, "*") == 0)
        return rouse_refuse(self->problem, (rouse_place){0},
                            "%s: no signal runs a program with that time; phases count from 0, and only actuated ones "
                            "have minDur and maxDur",
                            change->value.name);

    spelling search = {.word = change->target};
    for (size_t number = 0; number < ids->ids.count; number++)
        spelling_offer(&search, ids->ids.items[number]);
    return rouse_refuse(self->problem, (rouse_place){0}, "%s: the scenario has no signal '%.200s'; %s",
                        change->value.name, change->target,
                        spelling_advice(&search, "name the id of a tlLogic, or all with *"));
}

/* A comparison gives the same settings to both networks, so one for a signal that is gone is no mistake. */
static bool was_for_original(const reading *self, const signal_change *change)
{
    if (!self->original)
        return false;
    if (strcmp(change->target, "*") == 0)
        return self->scenario->draft->signals->all.count == 0 && self->original->signal_count > 0;
    return traffic_find(self->original, TRAFFIC_SIGNAL, change->target) >= 0;
}

static bool apply_change(reading *self, const signal_change *change)
{
    const signals_draft *signals = self->scenario->draft->signals;
    bool is_for_all = strcmp(change->target, "*") == 0;
    bool is_applied = false;
    for (size_t number = 0; number < signals->all.count; number++) {
        const char *id = signals->ids.ids.items[number];
        program_draft *program = signals->all.items[number].running;
        if (is_for_all ? !has_time(change, &program->plan) : strcmp(id, change->target) != 0)
            continue;
        if (!has_time(change, &program->plan))
            return refuse_program(self, change, &program->plan);
        if (!apply_to(change, id, program))
            return false;
        is_applied = true;
    }
    if (is_applied)
        return true;
    if (!was_for_original(self, change))
        return refuse_target(self, change, &signals->ids);

    self->model->dropped_settings++;
    return true;
}

bool apply_signal_changes(reading *self)
{
    const rouse_request *request = self->request;
    for (size_t i = 0; i < request->set_count; i++) {
        signal_change change;
        if (is_signal_change(request->sets[i].name) &&
            !(read_change(self, &request->sets[i], &change) && apply_change(self, &change)))
            return false;
    }
    return true;
}
