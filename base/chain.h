/* Intrusive first-in, first-out lists. A zeroed link is in no list. */
#ifndef BASE_CHAIN_H
#define BASE_CHAIN_H

#include <stdbool.h>
#include <stddef.h>

typedef struct chain {
    struct chain *next, *previous;
} chain;

#define OWNER_OF(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

static inline void chain_start(chain *list)
{
    list->next = list;
    list->previous = list;
}

static inline bool chain_is_empty(const chain *list)
{
    return list->next == list;
}

static inline bool chain_is_linked(const chain *link)
{
    return link->next != NULL;
}

/* A link that is already in a list keeps its place. */
static inline void chain_append(chain *list, chain *link)
{
    if (chain_is_linked(link))
        return;
    *link = (chain){.next = list, .previous = list->previous};
    list->previous->next = link;
    list->previous = link;
}

static inline void chain_remove(chain *link)
{
    if (!chain_is_linked(link))
        return;
    link->previous->next = link->next;
    link->next->previous = link->previous;
    link->next = NULL;
}

/* Removes and returns the first link of a list that is not empty. */
static inline chain *chain_take(chain *list)
{
    chain *link = list->next;
    chain_remove(link);
    return link;
}

#endif
