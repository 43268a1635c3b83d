/* Entities in the order of their coming, linked by their `next`. */
#ifndef PROCESS_ENTITY_QUEUE_H
#define PROCESS_ENTITY_QUEUE_H

#include <rouse/process.h>

/* The zero value is empty. */
typedef struct entity_queue {
    process_entity *first, *last;
    uint64_t count;
} entity_queue;

static inline void entity_queue_append(entity_queue *queue, process_entity *entity)
{
    entity->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = entity;
    queue->last = entity;
    queue->count++;
}

/* NULL if it is empty. */
static inline process_entity *entity_queue_take(entity_queue *queue)
{
    process_entity *first = queue->first;
    if (first) {
        queue->first = first->next;
        queue->count--;
    }
    return first;
}

#endif
