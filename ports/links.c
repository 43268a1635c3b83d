#include "ports/links.h"

#include "ports/grow.h"

#include <stdlib.h>

static void append(ports_link *all, ports_side side, uint32_t *first, uint32_t link)
{
    if (*first == 0) {
        *first = link;
        all[link].previous[side] = link;
    }
    uint32_t last = all[*first].previous[side];
    all[last].next[side] = link;
    all[link].previous[side] = last;
    all[link].next[side] = *first;
    all[*first].previous[side] = link;
}

static void detach(ports_link *all, ports_side side, uint32_t *first, uint32_t link)
{
    uint32_t next = all[link].next[side];
    uint32_t previous = all[link].previous[side];
    all[previous].next[side] = next;
    all[next].previous[side] = previous;
    if (*first == link)
        *first = next == link ? 0 : next;
}

static uint32_t take_number(ports_links *links)
{
    uint32_t link = links->unused;
    if (link) {
        links->unused = links->items[link].next[PORTS_LEAVING];
        return link;
    }
    if (links->highest == UINT32_MAX || !PORTS_RESERVE(links, (size_t)links->highest + 2))
        return 0;
    return ++links->highest;
}

bool ports_links_add(ports_links *links, ports_ends ends, uint32_t *leaving, uint32_t *arriving)
{
    uint32_t link = take_number(links);
    if (!link)
        return false;

    links->items[link].ends = ends;
    append(links->items, PORTS_LEAVING, leaving, link);
    append(links->items, PORTS_ARRIVING, arriving, link);
    return true;
}

void ports_links_remove(ports_links *links, uint32_t link, uint32_t *leaving, uint32_t *arriving)
{
    detach(links->items, PORTS_LEAVING, leaving, link);
    detach(links->items, PORTS_ARRIVING, arriving, link);
    links->items[link].next[PORTS_LEAVING] = links->unused;
    links->unused = link;
}

static bool same_ends(ports_ends a, ports_ends b)
{
    return a.from == b.from && a.to == b.to && a.from_port == b.from_port && a.to_port == b.to_port;
}

bool ports_links_contain(const ports_links *links, ports_ends ends, uint32_t leaving, uint32_t arriving)
{
    uint32_t out = leaving;
    uint32_t in = arriving;
    while (out && in) {
        if (same_ends(links->items[out].ends, ends) || same_ends(links->items[in].ends, ends))
            return true;
        out = ports_links_next(links, PORTS_LEAVING, leaving, out);
        in = ports_links_next(links, PORTS_ARRIVING, arriving, in);
    }
    return false;
}

uint32_t ports_links_next(const ports_links *links, ports_side side, uint32_t first, uint32_t link)
{
    uint32_t next = links->items[link].next[side];
    return next == first ? 0 : next;
}

void ports_links_free(ports_links *links)
{
    free(links->items);
    *links = (ports_links){0};
}
