#include "library/traffic/sumo/signals.h"

#include "library/traffic/sumo/reading.h"

#include <string.h>

/* An actuated program is the nearest to one that is delay-based, and a static one to any other. */
static bool is_actuated(element *tag)
{
    const char *type = take(tag, WORD_TYPE);
    if (!type || strcmp(type, "static") == 0)
        return false;
    if (strcmp(type, "actuated") == 0)
        return true;

    omit_value(tag, WORD_TYPE);
    return strcmp(type, "delay_based") == 0;
}

bool begin_signal(reading *self, element *tag)
{
    clear_scratch(self);
    self->phases.count = 0;
    self->omitted_before_signal = self->model->omitted.total;
    traffic_signal_spec *signal = &self->signal;
    *signal = (traffic_signal_spec){.is_actuated = is_actuated(tag), .origin = origin_of(self, tag)};

    rouse_field offset = take_field(tag, WORD_OFFSET);
    if (offset.text && strcmp(offset.text, "begin") == 0)
        signal->offset = self->begin;
    else if (!read_time(offset, &signal->offset))
        return false;
    return require(tag, WORDS(WORD_ID)) && copy_attribute(self, tag, WORD_ID, &signal->id) &&
           copy_attribute(self, tag, WORD_PROGRAM_ID, &signal->program);
}

bool end_signal(reading *self)
{
    self->signal.is_approximate = self->model->omitted.total > self->omitted_before_signal;
    self->signal.phases = self->phases.items;
    self->signal.phase_count = (int)self->phases.count;
    return built(self, traffic_add_signal(self->scenario, &self->signal));
}

static bool read_next_phases(reading *self, element *tag, traffic_phase_spec *phase)
{
    const char *const *names;
    if (!split_attribute(self, tag, WORD_NEXT, &names))
        return false;
    if (!names)
        return true;

    rouse_field field = take_field(tag, WORD_NEXT);
    int *next = take_scratch(self, strlen(field.text) * sizeof *next);
    phase->next = next;
    for (; next && *names; names++) {
        field.text = *names;
        if (!read_index(field, &next[phase->next_count++]))
            return false;
    }
    return next != NULL;
}

/* SUMO writes -1 for a bound that is not given. It shows every phase for at least one step, of a second. */
static bool read_bound(rouse_field field, double *seconds)
{
    if (!field.text || means_the_same(field.text, "-1"))
        return true;
    if (!read_time(field, seconds))
        return false;
    if (*seconds == 0)
        *seconds = 1;
    return true;
}

static bool begin_phase(reading *self, element *tag)
{
    traffic_phase_spec *phase = add_item(self, &self->phases, sizeof *phase);
    if (!phase)
        return false;

    *phase = (traffic_phase_spec){0};
    return require(tag, WORDS(WORD_DURATION, WORD_STATE)) && copy_attribute(self, tag, WORD_STATE, &phase->states) &&
           read_time(take_field(tag, WORD_DURATION), &phase->duration) &&
           read_bound(take_field(tag, WORD_MIN_DUR), &phase->min_duration) &&
           read_bound(take_field(tag, WORD_MAX_DUR), &phase->max_duration) && read_next_phases(self, tag, phase);
}

static bool begin_signal_param(reading *self, element *tag)
{
    traffic_signal_spec *signal = &self->signal;
    const char *key = take(tag, WORD_KEY);
    rouse_field value = take_field(tag, WORD_VALUE);
    if (!key || !signal->is_actuated || strcmp(key, "show-detectors") == 0)
        return true;

    value.name = key;
    if (strcmp(key, "max-gap") == 0) {
        signal->has_max_gap = value.text != NULL;
        return read_number(value, &signal->max_gap);
    }
    if (strcmp(key, "passing-time") == 0)
        return read_positive(value, &signal->passing_time);
    if (strcmp(key, "detector-gap") == 0) {
        signal->has_detector_gap = value.text != NULL;
        return read_number(value, &signal->detector_gap);
    }

    omit(tag->omitted, tag->place, "<param key=\"%.60s\"> in <tlLogic>", key);
    return true;
}

const xml_rule signal_content[] = {
    {WORD_PHASE, .begin = begin_phase},
    {WORD_PARAM, .begin = begin_signal_param},
    {0},
};
