#include "model/program_channel.h"

#include "base/array.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct news_text news_text_of(const char *text)
{
    return (struct news_text){text, text ? strlen(text) : 0};
}

static size_t size_of(const news *message)
{
    size_t size = sizeof *message;
    for (int i = 0; i < NEWS_TEXTS; i++)
        size += message->texts[i].size + 1;
    return size;
}

static void write_whole(int socket, const void *bytes, size_t size)
{
    for (size_t sent = 0; sent < size;) {
        ssize_t count = write(socket, (const char *)bytes + sent, size - sent);
        if (count < 0)
            _exit(EXIT_FAILURE);
        sent += (size_t)count;
    }
}

/* Sends the buffer, and then `large` unless it is NULL. */
static void send_undisturbed(channel_writer *self, const news *large)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    write_whole(self->socket, self->buffer, self->used);
    self->used = 0;
    if (large)
        write_whole(self->socket, large, sizeof *large);
    for (int i = 0; large && i < NEWS_TEXTS; i++) {
        write_whole(self->socket, large->texts[i].start, large->texts[i].size);
        write_whole(self->socket, "", 1);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
}

void channel_flush(channel_writer *self)
{
    send_undisturbed(self, NULL);
}

void channel_put(channel_writer *self, const news *message)
{
    if (size_of(message) > sizeof self->buffer - self->used) {
        send_undisturbed(self, message);
        return;
    }

    char *end = self->buffer + self->used;
    memcpy(end, message, sizeof *message);
    end += sizeof *message;
    for (const struct news_text *text = message->texts; text < message->texts + NEWS_TEXTS; text++) {
        if (text->start)
            memcpy(end, text->start, text->size);
        end += text->size;
        *end++ = '\0';
    }
    atomic_signal_fence(memory_order_release);
    self->used = (size_t)(end - self->buffer);
}

static bool make_room(channel_reader *self)
{
    self->size -= self->taken;
    if (self->taken > 0)
        memmove(self->bytes, self->bytes + self->taken, self->size);
    self->taken = 0;
    return self->size < self->capacity || ARRAY_RESERVE(self->bytes, self->capacity, self->size + CHANNEL_BUFFER_SIZE);
}

channel_state channel_wait(channel_reader *self, int milliseconds)
{
    if (!make_room(self))
        return CHANNEL_NO_MEMORY;
    if (poll(&(struct pollfd){.fd = self->socket, .events = POLLIN}, 1, milliseconds) <= 0)
        return CHANNEL_OPEN;

    ssize_t count = read(self->socket, self->bytes + self->size, self->capacity - self->size);
    if (count <= 0)
        return count < 0 && errno == EINTR ? CHANNEL_OPEN : CHANNEL_CLOSED;
    self->size += (size_t)count;
    return CHANNEL_OPEN;
}

bool channel_take(channel_reader *self, news *message)
{
    if (self->size - self->taken < sizeof *message)
        return false;
    memcpy(message, self->bytes + self->taken, sizeof *message);
    if (self->size - self->taken < size_of(message))
        return false;

    self->taken += sizeof *message;
    for (int i = 0; i < NEWS_TEXTS; i++) {
        message->texts[i].start = self->bytes + self->taken;
        self->taken += message->texts[i].size + 1;
    }
    return true;
}
