/* Describes the payload of a port member by member, so that it can leave the process as JSON and come back. */
#ifndef ROUSE_MESSAGE_H
#define ROUSE_MESSAGE_H

#include <jansson.h>
#include <rouse/input.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum rouse_member_kind {
    ROUSE_MEMBER_INT,
    ROUSE_MEMBER_COUNT, /* a uint64_t */
    ROUSE_MEMBER_REAL,  /* a double; JSON's null is NAN */
    ROUSE_MEMBER_FLAG,  /* a bool */
    ROUSE_MEMBER_TEXT,  /* a const char *, or NULL. The text must last as long as the simulation */
    ROUSE_MEMBER_WORD   /* an enumeration, which JSON gives as one of `words` */
} rouse_member_kind;

typedef struct rouse_member {
    const char *name;
    rouse_member_kind kind;
    size_t offset;
    const char *const *words; /* by value; ends with NULL */
} rouse_member;

typedef struct rouse_message_type {
    const char *name; /* as PORT() has it */
    size_t size;
    const rouse_member *members; /* ends with a zero entry */
} rouse_message_type;

// clang-format off
#define ROUSE_MEMBER(type, name, kind) {#name, kind, offsetof(type, name), NULL}
#define ROUSE_WORD_MEMBER(type, name, ...) \
    {#name, ROUSE_MEMBER_WORD, offsetof(type, name), (const char *const[]){__VA_ARGS__, NULL}}
#define ROUSE_MESSAGE_TYPE(type, ...) {#type, sizeof(type), (const rouse_member[]){__VA_ARGS__, {NULL, 0, 0, NULL}}}
// clang-format on

/* Makes the type known to `sim`, for whoever binds a port of it. `type` must outlive the simulation. */
void rouse_declare_message(devs_sim *sim, const rouse_message_type *type);

/* The declared type that a port carries, or NULL. */
const rouse_message_type *rouse_message_type_of(devs_sim *sim, const port_spec *port);

/* A new object, or NULL if memory is short. */
json_t *rouse_message_to_json(const rouse_message_type *type, const void *payload);

/* Members that are left out are zero. One that is unknown or of the wrong kind is refused. */
bool rouse_message_from_json(devs_sim *sim, const rouse_message_type *type, const json_t *object, void *payload,
                             rouse_problem *problem);

/* A copy of `text` that lasts as long as the simulation, the same for equal texts. NULL if memory is short. */
const char *rouse_keep_text(devs_sim *sim, const char *text);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
