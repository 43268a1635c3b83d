/* A sum of texts and files. It tells an honest change, and is no defence against a forged one. */
#ifndef STUDY_DIGEST_H
#define STUDY_DIGEST_H

#include <stddef.h>

#define DIGEST_DIGITS 16

typedef struct digest {
    unsigned long crc, adler;
} digest;

#define DIGEST_OF_NOTHING ((digest){0, 1})

typedef struct digest_text {
    char digits[DIGEST_DIGITS + 1];
} digest_text;

void digest_add_bytes(digest *sum, const void *data, size_t size);

/* `text` may be NULL. */
void digest_add_text(digest *sum, const char *text);

/* What is missing, or no plain file, counts as empty: a pipe has nothing more to give. */
void digest_add_file(digest *sum, const char *path);

digest_text digest_spell(digest sum);
digest_text digest_of_file(const char *path);

#endif
