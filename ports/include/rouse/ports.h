/* Time stamps, messages and named ports: what models say to each other, and when. */
#ifndef ROUSE_PORTS_H
#define ROUSE_PORTS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* A count of ticks. A tick is 1e-9 of the model's unit unless the model chooses otherwise. */
typedef int64_t port_time;
#define PORT_NEVER INT64_MAX

/* Names one model for as long as it lives. The zero value names none. */
typedef struct port_address {
    uint32_t index;
    uint32_t generation;
} port_address;

/* One port of a model. Ports connect only if `type` and `size` agree. Payloads are aligned to 8 bytes. */
typedef struct port_spec {
    const char *name;
    const char *type;
    size_t size;
    uint32_t capacity; /* unread messages at which an input overflows; 0 means PORT_DEFAULT_CAPACITY */
} port_spec;

#define PORT_DEFAULT_CAPACITY (UINT32_C(1) << 24)

// clang-format off
#define PORT(name, type) {name, #type, sizeof(type), 0}
#define PORT_BOUNDED(name, type, capacity) {name, #type, sizeof(type), capacity}
#define PORT_SIGNAL(name) {name, "signal", 0, 0} /* messages without a payload */
#define PORT_END {NULL, NULL, 0, 0}
// clang-format on

/* A list of ports for a class defined at file scope in C: PORTS(PORT("jobs", job), PORT_SIGNAL("stop")). */
#define PORTS(...) ((const port_spec[]){__VA_ARGS__, PORT_END})

/* When a received message was sent. */
port_time port_stamp(const void *payload);

/* Who sent a received message; the zero address if it was injected from outside. */
port_address port_sender(const void *payload);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
