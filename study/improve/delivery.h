/* The files that `improve` writes. */
#ifndef IMPROVE_DELIVERY_H
#define IMPROVE_DELIVERY_H

#include "study/improve/proposal.h"

typedef struct main_files {
    FILE *configuration, *programs;
} main_files;

/* Makes the folder, and opens the files that are always written. They are NULL on all ranks but the leader. */
bool delivery_open(improvement *self, main_files *files);

/* Writes the chosen proposal. If that changes the network, the retiming of the present one is written beside it. */
bool delivery_write(improvement *self, const main_files *files);

#endif
