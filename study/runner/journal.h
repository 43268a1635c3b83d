/* The file in which finished runs are saved: a line that names the format, a line with the identity, and then entries.
 *
 * An entry is its size, its batch's number, a CRC-32 of both and of the reply, and a reply. One that a kill has cut
 * short, and all after it, count as never written.
 */
#ifndef STUDY_JOURNAL_H
#define STUDY_JOURNAL_H

#include "study/runner/reply.h"

/* The zero value keeps nothing. */
typedef struct journal {
    FILE *file;
    char *path;
    bool is_reading;
    bytes entry;
} journal;

/* After a problem it keeps nothing. */
bool journal_open(journal *self, const char *path, const char *identity, bool resumes, rouse_problem *problem);

/* The next saved reply of that batch, valid until the next call; or NULL. Those of earlier batches are passed over. */
const bytes *journal_next(journal *self, uint32_t batch_number);

/* The first call ends the reading, and drops whatever has not been read. */
bool journal_add(journal *self, uint32_t batch_number, const char *reply, size_t size, rouse_problem *problem);

void journal_close(journal *self);

#endif
