#include "ports/spec.h"

#include <stdio.h>
#include <string.h>

size_t ports_count(const port_spec *list)
{
    size_t count = 0;
    while (list && list[count].name)
        count++;
    return count;
}

int ports_find(const port_spec *list, const char *name)
{
    for (int i = 0; list && name && list[i].name; i++) {
        if (strcmp(list[i].name, name) == 0)
            return i;
    }
    return -1;
}

bool ports_agree(const port_spec *a, const port_spec *b)
{
    return a->size == b->size && strcmp(a->type, b->type) == 0;
}

uint32_t ports_capacity(const port_spec *port)
{
    return port->capacity ? port->capacity : PORT_DEFAULT_CAPACITY;
}

const char *ports_names(const port_spec *list, char *buffer, size_t size)
{
    snprintf(buffer, size, "none");

    size_t count = ports_count(list);
    size_t length = 0;
    for (size_t i = 0; i < count && length < size; i++)
        length += (size_t)snprintf(buffer + length, size - length, "%s%s", i ? ", " : "", list[i].name);
    return buffer;
}
