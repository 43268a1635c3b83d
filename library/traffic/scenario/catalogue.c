#include "library/traffic/scenario/catalogue.h"

#include <stdlib.h>

#define MOST_WEIGHT 1e15

/* A new entry, or a replaceable one. */
static catalogue_entry *claim(traffic_scenario *scenario, catalogue *known, const char *id, const char **kept_id)
{
    int number = id_table_find(&known->ids, id);
    if (number >= 0 && known->entries.items[number]->is_replaceable) {
        *kept_id = known->ids.ids.items[number];
        return known->entries.items[number];
    }

    *kept_id = id_table_add(scenario, &known->ids, id);
    catalogue_entry *entry = scenario_take(scenario, 1, sizeof *entry);
    return *kept_id && entry && APPEND(scenario, known->entries, entry) ? entry : NULL;
}

catalogue_entry *catalogue_add(traffic_scenario *scenario, catalogue *known, const char *id, const void *item,
                               const char **kept_id)
{
    catalogue_entry *entry = claim(scenario, known, id, kept_id);
    catalogue_option *only = scenario_copy(scenario, &(catalogue_option){item, 1}, 1, sizeof *only);
    if (!entry || !only)
        return NULL;

    *entry = (catalogue_entry){.options = only, .count = 1, .weight = 1};
    return entry;
}

const catalogue_entry *catalogue_use(traffic_scenario *scenario, catalogue *known, const char *id)
{
    int number = id_table_require(scenario, &known->ids, known->kind, id);
    if (number < 0)
        return NULL;

    known->entries.items[number]->is_replaceable = false;
    return known->entries.items[number];
}

const catalogue_entry *catalogue_find(const catalogue *known, const char *id)
{
    int number = id_table_find(&known->ids, id);
    return number < 0 ? NULL : known->entries.items[number];
}

static double weight_of(const traffic_share *share, const catalogue_entry *member)
{
    return share->weight < 0 ? member->weight : share->weight;
}

static bool add_up(traffic_scenario *scenario, catalogue *known, const traffic_share *shares, size_t *count,
                   double *total)
{
    for (const traffic_share *share = shares; share && share->name; share++) {
        const catalogue_entry *member = catalogue_use(scenario, known, share->name);
        if (!member || !scenario_check(scenario, "a probability", weight_of(share, member), 0, MOST_WEIGHT, ""))
            return false;
        *count += (size_t)member->count;
        *total += weight_of(share, member);
    }

    if (*count > TRAFFIC_MOST_OUTCOMES)
        return scenario_refuse(scenario, "it has more members than the limit of %d; remove some",
                               TRAFFIC_MOST_OUTCOMES);
    return *total > 0 || scenario_refuse(scenario, "no %s in it has a probability above 0; add one", known->kind);
}

bool catalogue_add_distribution(traffic_scenario *scenario, catalogue *known, const traffic_distribution_spec *spec)
{
    size_t most = 0;
    double total = 0;
    if (!add_up(scenario, known, spec->shares, &most, &total))
        return false;

    catalogue_option *options = scenario_take(scenario, most, sizeof *options);
    if (!options)
        return false;

    int count = 0;
    for (const traffic_share *share = spec->shares; share->name; share++) {
        const catalogue_entry *member = known->entries.items[id_table_find(&known->ids, share->name)];
        double probability = weight_of(share, member) / total;
        for (int i = 0; probability > 0 && i < member->count; i++)
            options[count++] =
                (catalogue_option){member->options[i].item, member->options[i].probability * probability};
    }

    catalogue_entry *entry = claim(scenario, known, spec->id, &(const char *){NULL});
    if (entry)
        *entry = (catalogue_entry){.options = options, .count = count, .weight = 1};
    return entry != NULL;
}

void catalogue_release(catalogue *known)
{
    id_table_release(&known->ids);
    free(known->entries.items);
}
