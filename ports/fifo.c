#include "ports/fifo.h"

#include <stdlib.h>

size_t ports_fifo_stride(size_t payload_size)
{
    return sizeof(ports_header) + ports_words(payload_size) * PORTS_WORD;
}

void ports_fifo_init(ports_fifo *fifo, size_t payload_size, void *first_slot)
{
    *fifo = (ports_fifo){.slots = first_slot, .stride = (uint32_t)ports_fifo_stride(payload_size), .size = 1};
}

void ports_fifo_free(ports_fifo *fifo)
{
    if (fifo->size > 1)
        free(fifo->slots);
    *fifo = (ports_fifo){0};
}

bool ports_fifo_grow(ports_fifo *fifo, uint32_t limit)
{
    uint32_t size = fifo->size > limit / 2 ? limit : fifo->size * 2;
    unsigned char *slots = malloc((size_t)size * fifo->stride);
    if (!slots)
        return false;

    size_t older = (size_t)(fifo->size - fifo->head) * fifo->stride;
    size_t newer = (size_t)fifo->head * fifo->stride;
    memcpy(slots, fifo->slots + newer, older);
    memcpy(slots + older, fifo->slots, newer);

    ports_fifo larger = {.slots = slots, .stride = fifo->stride, .size = size, .count = fifo->count};
    ports_fifo_free(fifo);
    *fifo = larger;
    return true;
}
