/* A stored message is a header, then its payload, padded to whole words. */
#ifndef ROUSE_PORTS_MESSAGE_H
#define ROUSE_PORTS_MESSAGE_H

#include <rouse/ports.h>
#include <string.h>

enum {
    PORTS_WORD = 8,
    PORTS_MAX_PAYLOAD = 1 << 18
};

typedef struct ports_header {
    port_time stamp;
    port_address sender;
} ports_header;

static inline size_t ports_words(size_t bytes)
{
    return (bytes + PORTS_WORD - 1) / PORTS_WORD;
}

/* Payloads are a few words long, and for those this loop beats a call to memcpy. */
static inline void ports_copy_words(void *to, const void *from, size_t words)
{
    if (words == 1) {
        memcpy(to, from, PORTS_WORD);
        return;
    }
    for (size_t i = 0; i < words; i++)
        memcpy((char *)to + i * PORTS_WORD, (const char *)from + i * PORTS_WORD, PORTS_WORD);
}

#endif
