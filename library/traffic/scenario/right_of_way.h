/* Who gives way to whom at one junction: as its request rows say, or else as its type and its edges imply. */
#ifndef TRAFFIC_RIGHT_OF_WAY_H
#define TRAFFIC_RIGHT_OF_WAY_H

#include "library/traffic/scenario/network.h"

typedef struct right_of_way {
    const traffic_scenario *scenario;
    const junction_draft *node;
    const edge *major[2]; /* the incoming edges of the priority road, where that is worked out */
} right_of_way;

right_of_way right_of_way_at(const traffic_scenario *scenario, const junction *node);

/* Should vehicles on two links from different lanes keep apart, if their ways are near? */
bool right_of_way_separates(const right_of_way *rules, const lane_link *one, const lane_link *other);

/* Does `own` give way to a link from another lane? `do_conflict` says whether the two have a conflict. */
bool right_of_way_yields(const right_of_way *rules, const lane_link *own, const lane_link *other, bool do_conflict);

/* Sets the state, visibility and furthest waiting point of a link that has its conflicts and priorities. */
void right_of_way_mark(const right_of_way *rules, lane_link *link);

/* Do two links come into their junction from about opposite sides? */
bool links_are_oncoming(const lane_link *one, const lane_link *other);

#endif
