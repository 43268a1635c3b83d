/* The connections between ports, as they were declared.
 *
 * Each link is on two lists, both in the order of connection: those that leave its source port, and those that arrive
 * at its target. The owner of a list keeps its first link's number; 0 is the empty list.
 */
#ifndef ROUSE_PORTS_LINKS_H
#define ROUSE_PORTS_LINKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum ports_side {
    PORTS_LEAVING,
    PORTS_ARRIVING
} ports_side;

typedef struct ports_ends {
    uint32_t from;
    uint32_t to;
    uint16_t from_port;
    uint16_t to_port;
} ports_ends;

typedef struct ports_link {
    ports_ends ends;
    uint32_t next[2]; /* by side; the lists are circular */
    uint32_t previous[2];
} ports_link;

typedef struct ports_links {
    ports_link *items;
    size_t capacity;
    uint32_t highest; /* number ever used */
    uint32_t unused;  /* first of the removed links */
} ports_links;

/* False if memory is short. */
bool ports_links_add(ports_links *links, ports_ends ends, uint32_t *leaving, uint32_t *arriving);
void ports_links_remove(ports_links *links, uint32_t link, uint32_t *leaving, uint32_t *arriving);

/* Whether these ends are linked already. Takes as long as the shorter of the two lists. */
bool ports_links_contain(const ports_links *links, ports_ends ends, uint32_t leaving, uint32_t arriving);

/* The link after `link` on the list that starts at `first`, or 0. */
uint32_t ports_links_next(const ports_links *links, ports_side side, uint32_t first, uint32_t link);

void ports_links_free(ports_links *links);

#endif
