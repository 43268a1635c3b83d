/* The file in which finished runs are saved: a line that names the format, a line with the digests of the model and of
 * the engine, and then entries. Format 1 has one digest of both together, from which neither can be checked alone.
 *
 * An entry is its size, its batch's number, a CRC-32 of both and of the reply, and a reply. One that a kill has cut
 * short, and all after it, count as never written.
 */
#ifndef STUDY_JOURNAL_H
#define STUDY_JOURNAL_H

#include "study/runner/reply.h"

typedef enum journal_fit {
    JOURNAL_OTHER_MODEL,
    JOURNAL_UNCHECKED,    /* format 1 */
    JOURNAL_OTHER_ENGINE, /* the runs of this and the last can be shown, but no others may join them */
    JOURNAL_SAME
} journal_fit;

/* The zero value keeps nothing. */
typedef struct journal {
    FILE *file;
    char *path;
    journal_fit fit;
    bool is_reading, is_read_only;
    bytes entry;
} journal;

/* Of a file that is not open. One that cannot be read is another model's. */
journal_fit journal_fit_of(const char *path, const run_identity *identity);

/* Unless it `resumes`, the file must be missing or empty. After a problem it keeps nothing. */
bool journal_open(journal *self, const char *path, const run_identity *identity, bool resumes, rouse_problem *problem);

/* The next saved reply of that batch, valid until the next call; or NULL. Those of earlier batches are passed over. */
const bytes *journal_next(journal *self, uint32_t batch_number);

/* Whether entries follow those that have been read. */
bool journal_has_more(const journal *self);

static inline bool journal_is_sealed(const journal *self)
{
    return self->file && (self->fit != JOURNAL_SAME || self->is_read_only);
}

/* The first call ends the reading, and drops whatever has not been read. */
bool journal_add(journal *self, uint32_t batch_number, const char *reply, size_t size, rouse_problem *problem);

void journal_close(journal *self);

#endif
