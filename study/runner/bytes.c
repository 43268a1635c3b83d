#include "study/runner/bytes.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

char *bytes_room(bytes *self, size_t size)
{
    if (!self->no_memory && (!self->data || size > self->capacity - self->size)) {
        size_t capacity = 2 * (self->size + size) + 256;
        char *data = size < SIZE_MAX / 4 ? realloc(self->data, capacity) : NULL;
        self->no_memory = !data;
        if (data)
            *self = (bytes){data, self->size, capacity, false};
    }
    return self->no_memory ? NULL : self->data + self->size;
}

void bytes_add(bytes *self, const void *data, size_t size)
{
    char *room = bytes_room(self, size);
    if (!room || size == 0)
        return;
    memcpy(room, data, size);
    self->size += size;
}
