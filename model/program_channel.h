/* The messages that a program's process sends to its parent. Both are one executable, so structures go as they are. */
#ifndef MODEL_PROGRAM_CHANNEL_H
#define MODEL_PROGRAM_CHANNEL_H

#include "model/run.h"

#include <signal.h>

/* The parent's request to stop. */
#define PROGRAM_STOP_SIGNAL SIGUSR1

#define CHANNEL_BUFFER_SIZE 65536

/* The parent answers a pause and a file with one byte, which is 1 to go on. */
typedef enum news_kind {
    NEWS_BEGUN,
    NEWS_TIME,
    NEWS_PIECE,   /* texts: the subject, and the place */
    NEWS_PAUSE,   /* the summary as JSON */
    NEWS_FILE,    /* its path, and its content */
    NEWS_USE,     /* the path of a file that it opens */
    NEWS_PROBLEM, /* its message */
    NEWS_END      /* the status, the error, and [summary, results] as JSON */
} news_kind;

#define NEWS_TEXTS 3

typedef struct news {
    news_kind kind;
    double time;
    union {
        struct {
            uint64_t seed;
            double until;
            int64_t ticks_per_unit;
        } begun;
        struct {
            rouse_blame blame;
            bool placed, no_memory;
        } problem;
        rouse_piece piece; /* its pointers say only whether they are NULL */
        devs_totals totals;
        bool writes;
    };
    struct news_text {
        const char *start; /* as received, it is never NULL and a zero byte follows it */
        size_t size;
    } texts[NEWS_TEXTS];
} news;

struct news_text news_text_of(const char *text);

/* A signal handler that never returns may send too: the message that it broke into is sent whole or not at all. */
typedef struct channel_writer {
    int socket;
    size_t used;
    char buffer[CHANNEL_BUFFER_SIZE];
} channel_writer;

/* Nothing has to leave before the flush. If the parent has gone, each ends the process. */
void channel_put(channel_writer *self, const news *message);
void channel_flush(channel_writer *self);

/* Begins as zero but for the socket, and ends with free(bytes). */
typedef struct channel_reader {
    int socket;
    char *bytes;
    size_t taken, size, capacity;
} channel_reader;

typedef enum channel_state {
    CHANNEL_OPEN,
    CHANNEL_CLOSED,
    CHANNEL_NO_MEMORY
} channel_state;

/* Reads what comes within that time, or before a signal. */
channel_state channel_wait(channel_reader *self, int milliseconds);

/* The next whole message, whose texts last until the next wait. */
bool channel_take(channel_reader *self, news *message);

#endif
