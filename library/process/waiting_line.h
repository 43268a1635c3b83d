/* A line of waiters in the order of their ranks, and first come, first served among equals.
 *
 * Nothing is allocated. Each operation costs the logarithm of the number of different ranks, whatever the length.
 */
#ifndef PROCESS_WAITING_LINE_H
#define PROCESS_WAITING_LINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The lower goes first; `second` decides between equal `first`s. */
typedef struct waiting_rank {
    int64_t first, second;
} waiting_rank;

/* A member of whatever waits. Equals form a ring, and the oldest of each ring is a node of a treap. */
typedef struct waiter {
    waiting_rank rank;
    struct waiter *younger, *older;
    struct waiter *before, *after;
    uint32_t weight;
} waiter;

/* The zero value is an empty line. */
typedef struct waiting_line {
    waiter *first;
    waiter *root;
    size_t count;
    uint32_t joins;
} waiting_line;

void waiting_line_join(waiting_line *line, waiter *newcomer, waiting_rank rank);

/* `member` may be anywhere in the line. */
void waiting_line_leave(waiting_line *line, waiter *member);

/* The first waiter of that rank or a later one, or NULL. */
waiter *waiting_line_from(const waiting_line *line, waiting_rank rank);

#endif
