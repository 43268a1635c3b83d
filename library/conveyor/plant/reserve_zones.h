/* The parts of a plant in which loads can come to wait for each other in a circle.
 *
 * A *zone* is a strongly connected component of the links. No load returns to a zone that it has left, so a load that
 * waits outside one is never in the way of those inside. Its *members* are the loads that it has admitted, and that
 * have neither left it nor been stored.
 */
#ifndef CONVEYOR_ZONES_H
#define CONVEYOR_ZONES_H

#include "library/conveyor/plant/state.h"

/* A load's standing while it is held: it has a zone's next turn, has forfeited that, or its hold is waived. */
typedef struct reservation {
    load *holder;
    struct zone *zone;
} reservation;

typedef struct zone {
    const int *places;
    int place_count;
    const int *stores;
    int store_count;
    double gap;     /* the widest */
    uint64_t epoch; /* answers from an earlier one are stale */
    double lap;     /* seconds to cross all its conveyors */
    reservation turn;
    equipment *awaited;        /* the store that must empty for the load whose turn it is, or NULL */
    const equipment *favoured; /* loads from here go before others, */
    devs_time favoured_until;  /* until then */
} zone;

/* The last answer for one line of a link into a zone. */
typedef struct gate {
    uint64_t number, epoch;
    const stage *stage;
    bool admits;
} gate;

typedef struct link_record {
    uint64_t used; /* the last study in which a load might cross it */
    gate gates[CONVEYOR_MAX_LINES];
} link_record;

typedef struct place_record {
    zone *zone;         /* or NULL */
    link_record *links; /* beside its exits, if it is in a zone or feeds one */
    uint64_t reached;   /* the last study in which a load might come here, */
    size_t last_visit;  /* and the latest of that study's visits here */
    uint64_t searched;  /* the last search for a circle that came here, */
    double loads;       /* and the fewest loads that fill its way here */
    bool is_queued;
    bool keeps_file;

    /* Of a store: */
    uint64_t passed, sought; /* the last traces in which a load might pass through it, and stay in it */
    unsigned sought_lines;   /* bit n: with line n as its first */
    bool newcomer_passes;
    unsigned newcomer_stays; /* on those lines */
    int visitors;            /* in the last count, */
    double demand;           /* and the length that they take up */
} place_record;

typedef struct reserving {
    place_record *places;
    bool has_own_rules; /* the user's, which hear every notice */
    reservation waiver, forfeit;
    uint64_t study, search;
    bool traces; /* the study is a trace */
    scratch members, visits, queue;
} reserving;

/* Returns false if memory is short. */
bool zones_find(plant *site);

static inline place_record *record_of(const equipment *place)
{
    return &place->plant->reserving->places[index_of(place)];
}

static inline zone *zone_of(const equipment *place)
{
    return record_of(place)->zone;
}

#endif
