#include "library/traffic/sumo/distributions.h"

bool add_share(reading *self, const char *name, double weight)
{
    traffic_share *share = add_item(self, &self->shares, sizeof *share);
    if (share)
        *share = (traffic_share){name, weight};
    return share != NULL;
}

static bool read_weight_field(rouse_field field, double *weight)
{
    return !field.text ||
           (read_number(field, weight) && (*weight >= 0 || rouse_refuse_field(&field, "0 or more is needed")));
}

bool read_weight(element *tag, double *weight)
{
    return read_weight_field(take_field(tag, WORD_PROBABILITY), weight);
}

static size_t count_names(const char *const *names)
{
    size_t count = 0;
    while (names && names[count])
        count++;
    return count;
}

bool open_distribution(reading *self, element *tag, const char *id, word members)
{
    self->distribution = (traffic_distribution_spec){.id = id, .origin = origin_of(self, tag)};
    self->shares.count = 0;

    const char *const *names;
    const char *const *weights;
    if (!split_attribute(self, tag, members, &names) || !split_attribute(self, tag, WORD_PROBABILITIES, &weights))
        return false;

    rouse_field field = take_field(tag, WORD_PROBABILITIES);
    if (weights && count_names(weights) != count_names(names))
        return rouse_refuse_field(&field, "give one for each of the %zu %s", count_names(names),
                                  word_spellings[members]);

    for (size_t i = 0; names && names[i]; i++) {
        double weight = OWN_WEIGHT;
        field.text = weights ? weights[i] : NULL;
        if (!read_weight_field(field, &weight) || !add_share(self, names[i], weight))
            return false;
    }
    return true;
}

bool close_distribution(reading *self, bool (*add)(traffic_scenario *scenario, const traffic_distribution_spec *spec))
{
    if (!add_share(self, NULL, 0))
        return false;

    traffic_distribution_spec distribution = self->distribution;
    distribution.shares = self->shares.items;
    self->distribution.id = NULL;
    return built(self, add(self->scenario, &distribution));
}
