#include "study/runner/bytes.h"

#include "base/array.h"

#include <stdint.h>
#include <string.h>

char *bytes_room(bytes *self, size_t size)
{
    if (!self->no_memory)
        self->no_memory = size >= SIZE_MAX / 4 || !ARRAY_RESERVE(self->data, self->capacity, self->size + size + 1);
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
