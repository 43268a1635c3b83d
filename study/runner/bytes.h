/* A buffer that grows at its end. Its owner frees `data`. */
#ifndef STUDY_BYTES_H
#define STUDY_BYTES_H

#include <stdbool.h>
#include <stddef.h>

/* The zero value is empty. After memory has run short, nothing more is added. */
typedef struct bytes {
    char *data;
    size_t size, capacity;
    bool no_memory;
} bytes;

void bytes_add(bytes *self, const void *data, size_t size);

/* Makes room for `size` more bytes, and returns it; or NULL. They do not count until `size` is raised. */
char *bytes_room(bytes *self, size_t size);

#endif
