#include "library/traffic/sumo/types.h"

#include "library/traffic/sumo/distributions.h"
#include "library/traffic/sumo/signal_changes.h"
#include "model/spelling.h"
#include "model/text.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

/* A normal distribution without bounds is cut off this many deviations from its mean, and above 0. */
#define UNBOUNDED_DEVIATIONS 6
#define LEAST_FACTOR 0.01

typedef struct type_change {
    const char *target; /* a type, a distribution that holds types, or "*" */
    word attribute;
    rouse_field value;
    bool is_applied;
    spelling search; /* among the targets that have been seen */
} type_change;

typedef struct type_attribute {
    word name;
    size_t member;
} type_attribute;

#define MEMBER(name) offsetof(traffic_type_spec, name)

/* In the order of reading: speedDev overrules the deviation in speedFactor. */
static const type_attribute type_attributes[] = {
    {WORD_LENGTH, MEMBER(length)},
    {WORD_MIN_GAP, MEMBER(min_gap)},
    {WORD_WIDTH, MEMBER(width)},
    {WORD_ACCEL, MEMBER(accel)},
    {WORD_DECEL, MEMBER(decel)},
    {WORD_SIGMA, MEMBER(sigma)},
    {WORD_TAU, MEMBER(tau)},
    {WORD_MAX_SPEED, MEMBER(max_speed)},
    {WORD_DESIRED_MAX_SPEED, MEMBER(desired_max_speed)},
    {WORD_SPEED_FACTOR, MEMBER(factor_mean)},
    {WORD_SPEED_DEV, MEMBER(factor_deviation)},
    {WORD_LC_STRATEGIC, MEMBER(lc_strategic)},
    {WORD_LC_COOPERATIVE, MEMBER(lc_cooperative)},
    {WORD_LC_SPEED_GAIN, MEMBER(lc_speed_gain)},
    {WORD_LC_KEEP_RIGHT, MEMBER(lc_keep_right)},
    {WORD_LC_ASSERTIVE, MEMBER(lc_assertive)},
    {WORD_JM_TIMEGAP_MINOR, MEMBER(timegap_minor)},
    {WORD_IMPATIENCE, MEMBER(impatience)},
    {WORD_PROBABILITY, MEMBER(probability)},
    {0},
};

/* These matter only to the display, or to persons, emissions or sublanes, which are listed where they are asked for. */
const word idle_in_type[] = {
    WORD_GUI_SHAPE,     WORD_HEIGHT,          WORD_IMG_FILE,           WORD_OSG_FILE,          WORD_EMISSION_CLASS,
    WORD_MASS,          WORD_PERSON_CAPACITY, WORD_CONTAINER_CAPACITY, WORD_BOARDING_DURATION, WORD_LOADING_DURATION,
    WORD_LAT_ALIGNMENT, WORD_MIN_GAP_LAT,     WORD_MAX_SPEED_LAT,      WORD_LC_SUBLANE,        WORD_LC_PUSHY,
    WORD_NONE};

static const char *const default_ids[] = {"DEFAULT_VEHTYPE", "DEFAULT_BIKETYPE", "DEFAULT_TAXITYPE", "DEFAULT_RAILTYPE",
                                          NULL};
static const char *const default_classes[] = {"passenger", "bicycle", "taxi", "rail"};

/* ---- Attributes ---- */

static bool read_speed_factor(rouse_field field, traffic_type_spec *type)
{
    if (parse_number(field.text, &type->factor_mean)) {
        type->factor_min = fmin(type->factor_min, type->factor_mean);
        type->factor_max = fmax(type->factor_max, type->factor_mean);
        return true;
    }

    double given[4];
    int count = parse_call(field.text, "normc", given, 4);
    if (count == 0)
        count = parse_call(field.text, "norm", given, 2);
    if (count < 2)
        return rouse_refuse_field(&field, "write a number, norm(mean,deviation) or normc(mean,deviation,min,max)");

    type->factor_mean = given[0];
    type->factor_deviation = given[1];
    type->factor_min = fmax(count > 2 ? given[2] : -INFINITY, LEAST_FACTOR);
    type->factor_max = count > 3 ? given[3] : given[0] + fmax(1, UNBOUNDED_DEVIATIONS * given[1]);
    return true;
}

static bool read_attribute(const type_attribute *attribute, rouse_field field, traffic_type_spec *type)
{
    if (!field.text)
        return true;
    if (attribute->name == WORD_SPEED_FACTOR)
        return read_speed_factor(field, type);
    if (attribute->name == WORD_IMPATIENCE && strcmp(field.text, "off") == 0)
        field.text = "-1";
    return read_number(field, (double *)((char *)type + attribute->member));
}

static bool read_attributes(element *tag, traffic_type_spec *type)
{
    for (const type_attribute *attribute = type_attributes; attribute->name; attribute++)
        if (!read_attribute(attribute, take_field(tag, attribute->name), type))
            return false;
    return true;
}

/* ---- Changes ---- */

static const type_attribute *attribute_named(word name)
{
    for (const type_attribute *attribute = type_attributes; attribute->name; attribute++)
        if (attribute->name == name)
            return attribute;
    return NULL;
}

static bool refuse_attribute(reading *self, const char *path, const char *name)
{
    spelling search = {.word = name};
    spelling_offer(&search, word_spellings[WORD_V_CLASS]);
    for (const char *const *time = signal_time_names; *time; time++)
        spelling_offer(&search, *time);
    for (const type_attribute *attribute = type_attributes; attribute->name; attribute++)
        spelling_offer(&search, word_spellings[attribute->name]);
    return rouse_refuse(self->problem, (rouse_place){0},
                        "--set %.200s: no such attribute of a vType or a signal is modelled; %s", path,
                        spelling_advice(&search, ""));
}

static bool read_change(reading *self, const rouse_setting *set, type_change *change)
{
    const char *dot = strrchr(set->name, '.');
    if (!dot)
        return rouse_refuse(self->problem, (rouse_place){0},
                            "--set %.200s: only vehicle types and signal times can be set; write TYPE.ATTRIBUTE, as in "
                            "--set car.tau=1.2, or SIGNAL.cycle",
                            set->name);

    change->attribute = word_find(&self->words, dot + 1);
    if (change->attribute != WORD_V_CLASS && !attribute_named(change->attribute))
        return refuse_attribute(self, set->name, dot + 1);

    arena *memory = &self->model->memory;
    change->target = kept(self, text_trimmed(memory, set->name, dot));
    change->value =
        (rouse_field){kept(self, text_format(memory, "--set %.200s", set->name)), set->value, .problem = self->problem};
    change->search.word = change->target;
    return change->target && change->value.name;
}

bool read_type_changes(reading *self)
{
    self->default_deviation = -1;
    self->changes = arena_take(&self->model->memory, self->request->set_count, sizeof *self->changes);
    if (!self->changes)
        return rouse_fail_no_memory(self->problem);

    for (size_t i = 0; i < self->request->set_count; i++) {
        const rouse_setting *set = &self->request->sets[i];
        if (!is_signal_change(set->name) && !read_change(self, set, &self->changes[self->change_count++]))
            return false;
    }
    return read_number(self->options[OPTION_SPEED_DEVIATION], &self->default_deviation);
}

static bool is_target(const reading *self, const type_change *change, const char *id)
{
    const char *holder = self->distribution.id;
    return strcmp(change->target, "*") == 0 || strcmp(change->target, id) == 0 ||
           (holder && strcmp(change->target, holder) == 0);
}

static bool offer_as_target(reading *self, const char *id)
{
    if (self->change_count == 0)
        return true;

    const char *lasting = kept(self, arena_copy_text(&self->model->memory, id));
    for (size_t i = 0; lasting && i < self->change_count; i++)
        spelling_offer(&self->changes[i].search, lasting);
    return lasting != NULL;
}

bool check_type_changes(reading *self)
{
    for (type_change *change = self->changes; change < self->changes + self->change_count; change++)
        if (!change->is_applied)
            return rouse_refuse(self->problem, (rouse_place){0}, "%s: the scenario has no vType '%.200s'; %s",
                                change->value.name, change->target,
                                spelling_advice(&change->search, "name one, or all with *"));
    return true;
}

/* ---- Types ---- */

static bool start_type(reading *self, const char *id, rouse_field vehicle_class)
{
    for (const type_change *change = self->changes; change < self->changes + self->change_count; change++)
        if (change->attribute == WORD_V_CLASS && is_target(self, change, id))
            vehicle_class = change->value;

    self->type = traffic_type_defaults(id, vehicle_class.text);
    if (self->default_deviation >= 0)
        self->type.factor_deviation = self->default_deviation;
    return self->type.vehicle_class ||
           rouse_refuse_field(&vehicle_class, "SUMO has no such class; use one such as passenger, truck or bus");
}

static bool add_type(reading *self)
{
    const char *changed_by = NULL;
    for (type_change *change = self->changes; change < self->changes + self->change_count; change++) {
        if (!is_target(self, change, self->type.id))
            continue;
        change->is_applied = true;
        changed_by = change->value.name;
        const type_attribute *attribute = attribute_named(change->attribute);
        if (attribute && !read_attribute(attribute, change->value, &self->type))
            return false;
    }

    if (traffic_add_type(self->scenario, &self->type))
        return offer_as_target(self, self->type.id);

    const traffic_error *error = traffic_scenario_error(self->scenario);
    if (!changed_by || error->no_memory)
        return built(self, false);
    return rouse_refuse(self->problem, place_of(self, error->origin), "after %s, %s", changed_by, error->message);
}

/* Which default type `id` is, if this is the first that is heard of it; else -1. */
static int settle_default(reading *self, const char *id)
{
    int which = position_in(default_ids, id);
    if (which < 0 || self->settled_defaults & 1U << which)
        return -1;

    self->settled_defaults |= 1U << which;
    return which;
}

bool prepare_type(reading *self, const char *id)
{
    if (self->change_count == 0 && self->default_deviation < 0)
        return true;

    int which = settle_default(self, id ? id : default_ids[0]);
    return which < 0 ||
           (start_type(self, default_ids[which], (rouse_field){.text = default_classes[which]}) && add_type(self));
}

static void check_model(element *tag, word attribute, const char *const *modelled)
{
    const char *name = take(tag, attribute);
    if (name && position_in(modelled, name) < 0)
        omit_value(tag, attribute);
}

static bool read_id(reading *self, element *tag, const char **id)
{
    if (!self->distribution.id)
        clear_scratch(self);
    if (!require(tag, WORDS(WORD_ID)) || !copy_attribute(self, tag, WORD_ID, id))
        return false;

    settle_default(self, *id);
    return true;
}

bool begin_type(reading *self, element *tag)
{
    const char *id;
    if (!read_id(self, tag, &id) || !start_type(self, id, take_field(tag, WORD_V_CLASS)))
        return false;

    self->type.origin = origin_of(self, tag);
    self->model->counts.types++;
    check_model(tag, WORD_CAR_FOLLOW_MODEL, KEYWORDS("Krauss"));
    check_model(tag, WORD_LANE_CHANGE_MODEL, KEYWORDS("LC2013", "default"));
    return read_attributes(tag, &self->type);
}

bool end_type(reading *self)
{
    return add_type(self) && (!self->distribution.id || add_share(self, self->type.id, OWN_WEIGHT));
}

/* Of another model, the parameters that Krauss's also has are kept. */
static bool begin_type_part(reading *self, element *tag)
{
    static const char prefix[] = "carFollowing-";
    tag->is_skipped = strncmp(tag->spelled, prefix, strlen(prefix)) != 0;
    if (tag->is_skipped || strcmp(tag->spelled + strlen(prefix), "Krauss") != 0)
        omit(tag->omitted, tag->place, "<%.60s> in <vType>", tag->spelled);
    return tag->is_skipped || read_attributes(tag, &self->type);
}

/* Other keys are the user's own notes. */
bool begin_vehicle_param(reading *self, element *tag)
{
    (void)self;
    const char *key = take(tag, WORD_KEY);
    const char *value = take(tag, WORD_VALUE);
    const char *rest = key;
    if (!key || (value && strncmp(key, "has.", strlen("has.")) == 0 && means_the_same(value, "false")))
        return true;
    if (text_skip_any(&rest, KEYWORDS("has.", "device.", "carFollowModel.", "laneChangeModel.", "junctionModel.")))
        omit_value(tag, WORD_KEY);
    return true;
}

const xml_rule type_content[] = {
    {WORD_PARAM, .begin = begin_vehicle_param},
    {WORD_ANY, .begin = begin_type_part},
    {0},
};

/* ---- Distributions ---- */

bool begin_type_distribution(reading *self, element *tag)
{
    const char *id;
    if (!read_id(self, tag, &id) || !open_distribution(self, tag, id, WORD_V_TYPES))
        return false;

    const traffic_share *shares = self->shares.items;
    for (size_t i = 0; i < self->shares.count; i++)
        if (!prepare_type(self, shares[i].name))
            return false;
    return true;
}

bool end_type_distribution(reading *self)
{
    return close_distribution(self, traffic_add_type_distribution);
}
