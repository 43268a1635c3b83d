/* The ids of types, or of routes. Each stands for one item, or for a distribution of them. */
#ifndef TRAFFIC_CATALOGUE_H
#define TRAFFIC_CATALOGUE_H

#include "library/traffic/scenario/draft.h"

typedef struct catalogue_option {
    const void *item;
    double probability; /* above 0 */
} catalogue_option;

/* It never moves, and once it is used it never changes. */
typedef struct catalogue_entry {
    const catalogue_option *options;
    int count;
    double weight; /* in a distribution that gives it none */
    bool is_replaceable;
} catalogue_entry;

typedef struct catalogue {
    const char *kind; /* of its items, for messages */
    id_table ids;
    LIST_OF(catalogue_entry *) entries;
} catalogue;

/* Returns the entry, and sets `*kept_id` to a copy of the id that lasts as long as the scenario. */
catalogue_entry *catalogue_add(traffic_scenario *scenario, catalogue *known, const char *id, const void *item,
                               const char **kept_id);

bool catalogue_add_distribution(traffic_scenario *scenario, catalogue *known, const traffic_distribution_spec *spec);

const catalogue_entry *catalogue_use(traffic_scenario *scenario, catalogue *known, const char *id);

/* NULL if there is none. It also serves a scenario that is finished. */
const catalogue_entry *catalogue_find(const catalogue *known, const char *id);

void catalogue_release(catalogue *known);

#endif
