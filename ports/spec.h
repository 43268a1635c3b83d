/* Lists of named ports. A list ends with PORT_END; NULL is the empty list. */
#ifndef ROUSE_PORTS_SPEC_H
#define ROUSE_PORTS_SPEC_H

#include <rouse/ports.h>
#include <stdbool.h>

size_t ports_count(const port_spec *list);

/* The position of the first port with that name, or -1. */
int ports_find(const port_spec *list, const char *name);

/* Whether the two ports carry the same payload. Both must have a type. */
bool ports_agree(const port_spec *a, const port_spec *b);

uint32_t ports_capacity(const port_spec *port);

/* Writes "a, b, c", or "none", cut to fit. Returns `buffer`. */
const char *ports_names(const port_spec *list, char *buffer, size_t size);

#endif
