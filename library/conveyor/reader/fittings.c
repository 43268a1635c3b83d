#include "library/conveyor/reader/fittings.h"

#include "base/clock_time.h"
#include "base/text.h"
#include "library/conveyor/reader/references.h"

#include <limits.h>
#include <string.h>

static const double right_angle = 1.5707963267948966;

static double coordinate_of(const form *self, const node *at, const char *start, const char *step)
{
    const entry *stride = document_find(at, step);
    if (stride && self->item->position < 0 && document_find(self->item->keys, "at"))
        rouse_refuse(self->reading->problem, stride->key->place,
                     "%s is the step between the members of a range, and '%s' is not one; remove it", step,
                     self->item->id);

    double origin = signed_quantity_of(self->reading, required_entry(self->reading, at, start, "at"), ROUSE_LENGTH);
    int steps = self->item->position > 0 ? self->item->position : 0;
    return origin + steps * signed_quantity_of(self->reading, stride, ROUSE_LENGTH);
}

conveyor_placement placement_of(const form *self)
{
    static const char *const keys[] = {"x", "y", "heading", "dx", "dy", NULL};
    const node *at = collection_of(self->reading, given(self, "at"), NODE_MAP, "at: {x: 0 m, y: 2 m, heading: 90 deg}");
    if (!at || !has_only_keys(self->reading, at, keys, "at"))
        return (conveyor_placement){0};

    conveyor_placement placement = {.given = true};
    placement.x = coordinate_of(self, at, "x", "dx");
    placement.y = coordinate_of(self, at, "y", "dy");
    placement.heading = signed_quantity_of(self->reading, document_find(at, "heading"), ROUSE_ANGLE);
    return placement;
}

conveyor_merge_spec merge_spec_of(const form *self)
{
    reading *reader = self->reading;
    const char *const *rules = CONVEYOR_NAMES("first_come", "priority", "round_robin", "slug");
    conveyor_merge_spec spec = {.rule = (conveyor_merge_rule)word_of(reader, given(self, "merge"), rules)};
    spec.priority = names_of(reader, given(self, "priority"), self->item, true);
    spec.lookahead = quantity_of(reader, given(self, "lookahead"), ROUSE_TIME);
    spec.slug = (int)whole_of(reader, given(self, "slug"), 1, INT_MAX);
    spec.switch_over = quantity_of(reader, given(self, "switch_over"), ROUSE_TIME);
    return spec;
}

static double hour_of(reading *reader, const rouse_field *shift, const char *start, const char *end)
{
    rouse_field part = *shift;
    double seconds = 0;
    part.text = text_trimmed(&reader->scratch, start, end);
    if (!part.text)
        rouse_fail_no_memory(reader->problem);
    else if (clock_time_is_meant(part.text))
        clock_time_read(&part, &seconds);
    else
        rouse_read_quantity(&part, ROUSE_TIME, &seconds);
    return seconds;
}

static conveyor_period shift_of(reading *reader, entry written)
{
    rouse_field field;
    conveyor_period shift = {0};
    if (!field_of(reader, &written, &field))
        return shift;
    const char *rest;
    const char *end = text_split(field.text, CONVEYOR_NAMES("..", "…", "–", "-"), &rest);
    if (rest) {
        shift.from = hour_of(reader, &field, field.text, end);
        shift.to = hour_of(reader, &field, rest, rest + strlen(rest));
    }
    if (shift.to == shift.from)
        rouse_refuse_field(&field, "write a start and another end, as in 6:00 .. 14:30, 22:00 .. 6:00 or 0 h .. 24 h");
    return shift;
}

conveyor_downtime_spec downtime_spec_of(const form *self)
{
    reading *reader = self->reading;
    conveyor_downtime_spec spec = {.breaks_down = given(self, "fails_after") || given(self, "repair")};
    if (spec.breaks_down) {
        spec.fails_after = distribution_of(reader, required(self, "fails_after", "exp(4 h)"), ROUSE_TIME);
        spec.repair = distribution_of(reader, required(self, "repair", "10 min"), ROUSE_TIME);
    }
    const entry *listed = given(self, "shifts");
    size_t count = count_listed(reader, listed, "shifts: [6 h .. 14 h]");
    conveyor_period *shifts = count > 0 ? take_list(reader, count, sizeof *shifts) : NULL;
    for (size_t i = 0; shifts && i < count; i++)
        shifts[i] = shift_of(reader, item_at(listed, i));
    spec.shifts = shifts;
    return spec;
}

void read_travel(const form *self, conveyor_carrier_spec *spec)
{
    reading *reader = self->reading;
    bool turns = spec->kind == CONVEYOR_TURNTABLE;
    const entry *stops = required(self, "stops", turns ? "{in: 0 deg, side: 90 deg}" : "{in: 0 m, out: 6 m}");
    spec->stops = stops_of(reader, stops, self->item, turns ? ROUSE_ANGLE : ROUSE_LENGTH, given(self, "pitch"));
    spec->fetches_nearest = word_of(reader, given(self, "dispatch"), CONVEYOR_NAMES("first_come", "nearest")) == 1;
    if (turns) {
        double seconds = positive_quantity_of(reader, required(self, "quarter_turn", "4 s"), ROUSE_TIME);
        spec->travel_speed = seconds > 0 ? right_angle / seconds : 0;
        return;
    }
    spec->travel_speed = positive_quantity_of(reader, required(self, "travel_speed", "2 m/s"), ROUSE_SPEED);
    spec->travel_accel = positive_quantity_of(reader, given(self, "travel_accel"), ROUSE_ACCELERATION);
}
