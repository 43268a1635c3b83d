#include "live/relay.h"

#include <stdlib.h>
#include <string.h>

static const char hex_digits[] = "0123456789abcdef";

void relay_tell(devs_context *ctx, const relay *self, const char *type, json_t *payload)
{
    remote_link *link = self->link;
    link_send(link, type, json_pack("{s:s, s:o}", "from", self->name, "payload", payload));
    if (!link->owes_turn && !link->is_late)
        devs_send_to(ctx, link->agent, 0, NULL, 0);
    link->owes_turn = true;
}

static json_t *hexadecimal(const unsigned char *bytes, size_t size)
{
    char *text = malloc(2 * size + 1);
    for (size_t at = 0; text && at < 2 * size; at++)
        text[at] = hex_digits[at % 2 ? bytes[at / 2] & 15 : bytes[at / 2] >> 4];
    json_t *result = text ? json_stringn(text, 2 * size) : NULL;
    free(text);
    return result;
}

static void relay_on_message(devs_context *ctx, void *state)
{
    const relay *self = *(relay **)state;
    size_t size = self->ports->size;
    for (const void *payload; (payload = devs_receive(ctx, 0));) {
        if (self->leaves)
            relay_tell(ctx, self, "message",
                       self->type ? rouse_message_to_json(self->type, payload) : hexadecimal(payload, size));
        else
            devs_send(ctx, 0, payload, size);
    }
}

devs_class relay_class(const relay *self)
{
    return (devs_class){.name = "relay",
                        .state_size = sizeof(relay *),
                        .inputs = self->ports,
                        .outputs = self->ports,
                        .external = relay_on_message};
}

unsigned char *payload_bytes(remote_link *link, const json_t *payload, size_t size, const char *target)
{
    const char *text = json_is_string(payload) ? json_string_value(payload) : payload ? "?" : "";
    bool fits = strlen(text) == 2 * size && strspn(text, "0123456789abcdefABCDEF") == 2 * size;
    unsigned char *bytes = fits ? malloc(size + 1) : NULL;
    if (!bytes)
        wire_fail(&link->wire, "the peer's payload for '%.200s' must be %zu bytes, as %zu hexadecimal digits", target,
                  size, 2 * size);
    for (size_t at = 0; bytes && at < size; at++)
        bytes[at] = (unsigned char)strtoul((char[]){text[2 * at], text[2 * at + 1], '\0'}, NULL, 16);
    return bytes;
}

static unsigned char *payload_of_members(const relay *self, const json_t *payload)
{
    rouse_problem problem = {0};
    unsigned char *bytes = malloc(self->type->size);
    if (bytes ? rouse_message_from_json(self->link->sim, self->type, payload, bytes, &problem)
              : rouse_fail_no_memory(&problem))
        return bytes;
    wire_fail(&self->link->wire, "in the peer's payload for '%.200s', %.600s", self->name, problem.message);
    free(bytes);
    return NULL;
}

void relay_deliver(devs_context *ctx, const relay *self, const json_t *payload)
{
    size_t size = self->ports->size;
    unsigned char *bytes =
        self->type ? payload_of_members(self, payload) : payload_bytes(self->link, payload, size, self->name);
    if (bytes)
        devs_send_to(ctx, self->model, 0, bytes, size);
    free(bytes);
}
