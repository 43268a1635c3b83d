/* The conveyors that might open a jam's cycle. None lets a load skip a station. */
#ifndef STUDY_JAMS_REMEDIES_H
#define STUDY_JAMS_REMEDIES_H

#include "library/conveyor/writer/writer.h"
#include "study/jams/tally.h"

#define MOST_REMEDIES 80

typedef struct remedy {
    conveyor_addition addition;
    const char *place; /* for a person */
} remedy;

typedef struct remedy_list {
    remedy items[MOST_REMEDIES];
    size_t count;
} remedy_list;

/* For the commonest cycles of a ranked tally: lanes first, then buffers by rising length. The last `added_count` pieces
 * of the layout are earlier remedies. False if memory is short. */
bool remedies_propose(arena *memory, const conveyor_layout *layout, size_t added_count, const jam_tally *jams,
                      remedy_list *list);

#endif
