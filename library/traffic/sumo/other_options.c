#include "library/traffic/sumo/other_options.h"

#include "base/text.h"

#include <string.h>

#define NAME_OF(name) name,
#define SETTING_OF(name, value) {name, value},

static const char *const idle_options[] = {EACH_IDLE_FLAG(NAME_OF) EACH_IDLE_SETTING(NAME_OF) "language", NULL};

/* Options that begin so only tune something else, such as persons, which is listed where it is asked for. */
static const char *const *const tuning_options =
    KEYWORDS("pedestrian.", "persontrip.", "person-device.", "ride.", "intermodal-collision.", "meso-",
             "overhead-wire.", "phemlight-", "railway.", "railsignal.", "mapmatch.", "save-state.prefix",
             "save-state.suffix", "save-state.period.keep", "load-state.", "weight-attribute", "num-clients",
             "precision.geo", "startup-wait-threshold", "tls.delay_based.", "time-to-teleport.highways.",
             "collision.check-junctions.", "device.rerouting.railsignal", "weights.reversal-penalty", "output.column-");

typedef struct known_default {
    const char *name, *value;
} known_default;

static const known_default defaults[] = {
    EACH_MODEL_SETTING(SETTING_OF){"device.rerouting.probability", "-1"},
    {"device.fcd.radius", "0"},
    {"remote-port", "0"},
    {"precision", "2"},
    {"keep-after-arrival", "0"},
    {"output.format", "xml"},
    {0},
};

/* Of a device that is not modelled, only the options that put it into vehicles count, and only if they do. */
static bool only_tunes(const char *name, const char *value)
{
    const char *last_part = strrchr(name, '.');
    if (text_skip_any(&name, tuning_options) || (last_part && strcmp(last_part, ".precision") == 0))
        return true;
    if (!last_part || !text_skip_any(&name, KEYWORDS("device.")) ||
        text_skip_any(&name, KEYWORDS("rerouting.", "fcd.")))
        return false;
    return strcmp(last_part, ".probability") == 0 ? means_the_same(value, "0") : strcmp(last_part, ".explicit") != 0;
}

/* An option whose default is not known is off while it is empty, false or -1. */
static bool repeats_default(const char *name, const char *value)
{
    bool is_known = false;
    for (const known_default *known = defaults; known->name; known++) {
        if (strcmp(known->name, name) != 0)
            continue;
        if (means_the_same(value, known->value))
            return true;
        is_known = true;
    }

    bool is_false = !parse_number(value, &(double){0}) && means_the_same(value, "false");
    return *value == '\0' || is_false || (!is_known && means_the_same(value, "-1"));
}

bool keep_other_option(reading *self, rouse_field field)
{
    rouse_field *others = self->other_options.items;
    rouse_field *slot = NULL;
    for (size_t i = 0; !field.place.file && i < self->other_options.count; i++)
        if (strcmp(others[i].name, field.name) == 0)
            slot = &others[i];
    slot = slot ? slot : add_item(self, &self->other_options, sizeof *slot);
    if (!slot)
        return false;

    arena *memory = &self->model->memory;
    *slot = (rouse_field){arena_copy_text(memory, field.name), arena_copy_text(memory, field.text), field.place,
                          field.problem};
    return kept(self, slot->name) && kept(self, slot->text);
}

void list_other_options(reading *self)
{
    const rouse_field *others = self->other_options.items;
    for (size_t i = 0; i < self->other_options.count; i++) {
        const rouse_field *option = &others[i];
        if (position_in(idle_options, option->name) < 0 && !only_tunes(option->name, option->text) &&
            !repeats_default(option->name, option->text))
            omit(&self->model->omitted, option->place, "option %.60s", option->name);
    }
}
