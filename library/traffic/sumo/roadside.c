#include "library/traffic/sumo/roadside.h"

#include "library/traffic/sumo/paths.h"

const place_word place_words[] = {
    {WORD_BUS_STOP, TRAFFIC_BUS_STOP},
    {WORD_TRAIN_STOP, TRAFFIC_BUS_STOP},
    {WORD_CONTAINER_STOP, TRAFFIC_CONTAINER_STOP},
    {WORD_PARKING_AREA, TRAFFIC_PARKING_AREA},
    {WORD_CHARGING_STATION, TRAFFIC_CHARGING_STATION},
    {0},
};

static bool add_loop_output(reading *self, element *tag, traffic_detector_spec *loop)
{
    rouse_field file = take_field(tag, WORD_FILE);
    int output;
    if (!add_output(self, &file, &output))
        return false;
    if (output == NO_OUTPUT)
        return true;

    detector_output *item = add_item(self, &self->detector_outputs, sizeof *item);
    if (!item)
        return false;

    loop->file = self->model->outputs.paths[output];
    *item = (detector_output){kept(self, arena_copy_text(&self->model->memory, loop->id)), output};
    return item->id != NULL;
}

bool begin_loop(reading *self, element *tag)
{
    clear_scratch(self);
    traffic_detector_spec loop = {.origin = origin_of(self, tag)};
    self->model->counts.detectors++;
    return require(tag, WORDS(WORD_ID, WORD_LANE, WORD_POS)) && copy_attribute(self, tag, WORD_ID, &loop.id) &&
           copy_attribute(self, tag, WORD_LANE, &loop.lane) && read_number(take_field(tag, WORD_POS), &loop.position) &&
           read_flag(take_field(tag, WORD_FRIENDLY_POS), &loop.friendly_position) &&
           read_time(take_field(tag, WORD_FREQ), &loop.period) &&
           read_time(take_field(tag, WORD_PERIOD), &loop.period) && add_loop_output(self, tag, &loop) &&
           built(self, traffic_add_detector(self->scenario, &loop));
}

bool begin_place(reading *self, element *tag)
{
    const place_word *kind = place_words;
    while (kind->name != tag->name)
        kind++;

    clear_scratch(self);
    traffic_place_spec place = {
        .kind = kind->kind,
        .has_end = tag->values[WORD_END_POS] != NULL,
        .origin = origin_of(self, tag),
    };
    self->model->counts.stopping_places++;
    return require(tag, WORDS(WORD_ID, WORD_LANE)) && copy_attribute(self, tag, WORD_ID, &place.id) &&
           copy_attribute(self, tag, WORD_LANE, &place.lane) &&
           read_number(take_field(tag, WORD_START_POS), &place.start) &&
           read_number(take_field(tag, WORD_END_POS), &place.end) &&
           read_flag(take_field(tag, WORD_FRIENDLY_POS), &place.friendly_position) &&
           built(self, traffic_add_place(self->scenario, &place));
}

bool assign_detector_outputs(reading *self)
{
    int count = traffic_part_count(self->scenario, TRAFFIC_DETECTOR);
    int *outputs = arena_take(&self->model->memory, (size_t)count, sizeof *outputs);
    if (!outputs)
        return rouse_fail_no_memory(self->problem);

    for (int number = 0; number < count; number++)
        outputs[number] = NO_OUTPUT;
    const detector_output *written = self->detector_outputs.items;
    for (size_t i = 0; i < self->detector_outputs.count; i++) {
        int number = traffic_find(self->scenario, TRAFFIC_DETECTOR, written[i].id);
        if (number >= 0) /* a changed network may have dropped it */
            outputs[number] = written[i].output;
    }
    self->model->detector_outputs = outputs;
    return true;
}
