#include "library/conveyor/reader/attachments.h"

#include "library/conveyor/reader/references.h"

#include <limits.h>
#include <rouse/conveyor_sorters.h>

int read_sorter(const form *self)
{
    reading *reader = self->reading;
    conveyor_sorter_spec spec = {.id = self->item->id};
    spec.length = positive_quantity_of(reader, required(self, "length", "120 m"), ROUSE_LENGTH);
    spec.speed = positive_quantity_of(reader, required(self, "speed", "2 m/s"), ROUSE_SPEED);
    spec.gap = quantity_of(reader, given(self, "gap"), ROUSE_LENGTH);
    spec.cell = positive_quantity_of(reader, given(self, "cell"), ROUSE_LENGTH);
    spec.loop = flag_of(reader, given(self, "loop"));
    spec.overflow = choices_of(reader, given(self, "overflow"), self->item, OUTCOME_DESTINATION);
    spec.tries = (int)whole_of(reader, given(self, "tries"), 1, INT_MAX);
    spec.at = placement_of(self);
    spec.downtime = downtime_spec_of(self);
    return has_failed(reader) ? -1 : conveyor_add_sorter(reader->layout, &spec);
}

/* Members of a range that lie along one conveyor are `pitch` apart. */
static double position_of(const form *self, const char *along)
{
    reading *reader = self->reading;
    const entry *position = required(self, "position", "12 m");
    const entry *pitch = given(self, "pitch");
    bool shares_conveyor = self->item->position > 0 && along && along == reader->last_along;
    reader->last_along = along;
    if (position && shares_conveyor && !pitch)
        rouse_refuse(reader->problem, position->key->place,
                     "the members of this range would all lie at one place; add pitch, the step from one to the next");
    if (document_find(self->item->keys, "pitch") && self->item->position < 0)
        rouse_refuse(reader->problem, pitch->key->place,
                     "pitch is the step between the members of a range, and '%s' is not one; remove it",
                     self->item->id);
    double first = quantity_of(reader, position, ROUSE_LENGTH);
    double step = signed_quantity_of(reader, pitch, ROUSE_LENGTH);
    return self->item->position > 0 ? first + self->item->position * step : first;
}

static int read_tap(const form *self, conveyor_tap_kind kind)
{
    reading *reader = self->reading;
    conveyor_tap_spec spec = {.id = self->item->id, .kind = kind};
    spec.along = name_of(reader, required(self, "along", "loop"), self->item);
    spec.position = position_of(self, spec.along);
    spec.time = time_of(self, "time");
    spec.downtime = downtime_spec_of(self);
    spec.no_read = quantity_of(reader, given(self, "no_read"), ROUSE_NUMBER);
    spec.no_read_to = name_of(reader, given(self, "no_read_to"), self->item);
    return has_failed(reader) ? -1 : conveyor_add_tap(reader->layout, &spec);
}

int read_induct(const form *self)
{
    return read_tap(self, CONVEYOR_INDUCT);
}

int read_divert(const form *self)
{
    return read_tap(self, CONVEYOR_DIVERT);
}

int read_scanner(const form *self)
{
    return read_tap(self, CONVEYOR_SCANNER);
}

int read_eye(const form *self)
{
    reading *reader = self->reading;
    conveyor_eye_spec spec = {.id = self->item->id};
    spec.along = name_of(reader, required(self, "along", "lane"), self->item);
    spec.position = position_of(self, spec.along);
    spec.trips_after = quantity_of(reader, given(self, "trips_after"), ROUSE_TIME);
    spec.resets_after = quantity_of(reader, given(self, "resets_after"), ROUSE_TIME);
    spec.closes = names_of(reader, given(self, "closes"), self->item, true);
    return has_failed(reader) ? -1 : conveyor_add_eye(reader->layout, &spec);
}

int read_reverse(const form *self)
{
    reading *reader = self->reading;
    conveyor_reverse_spec spec = {.id = self->item->id};
    spec.of = name_of(reader, required(self, "of", "shuttle"), self->item);
    spec.pause = quantity_of(reader, given(self, "pause"), ROUSE_TIME);
    spec.batch = (int)whole_of(reader, given(self, "batch"), 1, INT_MAX);
    spec.merge = merge_spec_of(self);
    return has_failed(reader) ? -1 : conveyor_add_reverse(reader->layout, &spec);
}
