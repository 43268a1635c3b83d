/* Entities, how one model hands them to another, and the usual blocks of a process model as atomics.
 *
 * The holder of an entity offers it on an output, and keeps it until a receiver with room takes it. A receipt then
 * wakes the holder. So blocking travels upstream, over a single devs_connect(), between models of any kinds.
 */
#ifndef ROUSE_PROCESS_H
#define ROUSE_PROCESS_H

#include <rouse/devs.h>
#include <rouse/distribution.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- Entities ---- */

/* A value that is a number has no `text`, and one that is text has the number NAN. */
typedef struct process_attribute {
    const char *name;
    const char *text;
    double number;
    struct process_attribute *next;
} process_attribute;

/* It belongs to whoever made it or last took it, and goes with the simulation at the latest. All its texts are
 * borrowed, and must last as long as the simulation. */
typedef struct process_entity {
    uint64_t id; /* from 1, in the order of creation */
    devs_time created;
    const char *type;             /* may be NULL */
    double length, width, height; /* in metres; 0 if unknown */
    process_attribute *attributes;
    struct process_entity *contents; /* those that were batched into it */
    struct process_entity *next;     /* in a batch; otherwise its holder's to use */
    uint64_t ticket;                 /* the library's: of the offer that is open, or 0 */
} process_entity;

/* Each is NULL if memory is short, which stops the run. A copy has its own id, and no contents. */
process_entity *process_create(devs_sim *sim, const char *type);
process_entity *process_copy(devs_sim *sim, const process_entity *original);

/* Ends the entity and its contents. */
void process_dispose(devs_sim *sim, process_entity *entity);

/* NULL if the entity has none of that name. */
const process_attribute *process_attribute_of(const process_entity *entity, const char *name);
void process_set_number(devs_sim *sim, process_entity *entity, const char *name, double number);
void process_set_text(devs_sim *sim, process_entity *entity, const char *name, const char *text);

/* ---- The hand-over ---- */

/* What travels on a port for entities. Only the functions below need to look inside. */
typedef struct process_offering {
    process_entity *entity;
    uint64_t ticket;
    int receipts; /* the sender's input */
} process_offering;

/* An input or output for entities, and the input on which a sender hears that its entity has been taken. */
#define PROCESS_PORT(name) PORT(name, process_offering)
#define PROCESS_RECEIPTS(name) PORT_SIGNAL(name)

/* Offers the entity to every input that `output` leads to; the first to take it has it. One message then arrives on
 * the sender's input `receipts`. An output that leads nowhere disposes of the entity, and the receipt comes at once. */
process_offering process_offer(devs_context *ctx, int output, process_entity *entity, int receipts);

/* Takes an offer back. False if it is too late: the entity has gone, and its receipt has come or is on its way. */
bool process_withdraw(process_offering offer);

/* The entity that has been on offer longest at this input, or NULL. A new offer wakes the atomic as any message does.
 * Taking an entity sends the receipt. */
const process_entity *process_peek(devs_context *ctx, int input);
process_entity *process_take(devs_context *ctx, int input);

/* ---- Blocks ----
 *
 * Each is an atomic with the input `in`, the output `out`, or both. Times are in the simulation's unit, and a spec that
 * makes no sense is an error of the simulation. Specs are copied; what they point to is borrowed.
 */

typedef struct process_source_spec {
    rouse_distribution first; /* the time until the first entity */
    rouse_distribution every; /* and between the others. With 0 it always has one ready */
    uint64_t limit;           /* 0: none */
    bool stops_when_blocked;  /* otherwise entities go on arriving, and wait in the source */
    const char *type;
    double length, width, height;
    void (*describe)(devs_context *ctx, process_entity *entity, void *data); /* may set anything of a new entity */
    void *data;
} process_source_spec;

typedef struct process_queue_spec {
    uint64_t capacity;    /* 0: no limit */
    bool loses_when_full; /* otherwise it blocks its senders */
    const char *rank_by;  /* an attribute: the lowest number goes first, and 0 stands for none. NULL: first come */
} process_queue_spec;

/* A channel holds its entity until that has been taken: blocking after service. */
typedef struct process_server_spec {
    rouse_distribution time;
    uint64_t channels; /* 0: one. PROCESS_UNLIMITED makes it a delay */
    bool loses_when_full;
    devs_model needs; /* a pool, of which each channel needs one unit while it works; or the zero handle */
    int priority;     /* at that pool: the lowest goes first */
} process_server_spec;

#define PROCESS_UNLIMITED UINT64_MAX

/* A batch is a new entity, as old as the oldest of its contents. */
typedef struct process_batch_spec {
    uint64_t count;
    double or_after; /* a batch that is not full leaves this long after it was begun; 0: never */
    const char *type;
} process_batch_spec;

devs_model process_add_source(devs_sim *sim, devs_model parent, const char *name, const process_source_spec *spec);
devs_model process_add_queue(devs_sim *sim, devs_model parent, const char *name, const process_queue_spec *spec);
devs_model process_add_server(devs_sim *sim, devs_model parent, const char *name, const process_server_spec *spec);
devs_model process_add_batch(devs_sim *sim, devs_model parent, const char *name, const process_batch_spec *spec);

/* Puts out each entity and then that many copies. With 0 it unpacks: a batch gives its contents, one level deep. */
devs_model process_add_split(devs_sim *sim, devs_model parent, const char *name, uint64_t copies);

devs_model process_add_sink(devs_sim *sim, devs_model parent, const char *name);

/* A resource pool is a controller, so it ranks all the requests of one instant before it grants any. */
devs_model process_add_pool(devs_sim *sim, devs_model parent, const char *name, uint64_t units);

/* Asks for one unit. Once it is the caller's, a message arrives on its input `grants`, which is a PORT_SIGNAL. */
void process_request(devs_context *ctx, devs_model pool, int priority, int grants);
void process_release(devs_context *ctx, devs_model pool);

/* ---- Jams ----
 *
 * A jam, or deadlock, is a cycle of models that each wait for the next, so that none will ever take an entity again.
 * The first one pauses the run, at the time at which it closes. Blocks and engines say what they wait for, and an
 * atomic that says nothing is taken to be able to move.
 */

/* One member of the cycle. It waits for the next, and the last for the first. */
typedef struct process_wait {
    devs_model model;    /* an atomic, or an engine's coupled model */
    const char *path;    /* of that */
    const char *place;   /* within an engine, such as a conveyor; otherwise NULL */
    const char *subject; /* what waits there, as the engine's trace names it; or NULL */
    uint64_t number;
} process_wait;

typedef struct process_jam {
    double time;
    const process_wait *cycle;
    int length;
} process_jam;

/* NULL if there has been none. A jam within one engine is that engine's to report. */
const process_jam *process_jam_of(devs_sim *sim);

/* Says, by the three calls below, what must happen before the atomic takes from `input` again; or, if that is
 * PROCESS_RELEASING, before the units that it was granted can be released. It makes no call if the atomic may do so by
 * itself, or only lacks work. It is called between transitions, and must change nothing. */
typedef struct process_waits process_waits;
typedef void process_explainer(process_waits *waits, void *self, int input);
#define PROCESS_RELEASING (-1)

/* That its open offer is taken, or its open request granted. Any one of several is enough, up to process_waits_also(),
 * after which one of the next is needed too. */
void process_waits_for_output(process_waits *waits, int output);
void process_waits_for_pool(process_waits *waits, devs_model pool);
void process_waits_also(process_waits *waits);

void process_explain_waits(devs_sim *sim, devs_model atomic, process_explainer *explain);

/* An atomic that explains its waits calls this at the end of each transition after which it has a wait to explain: at
 * an input where it leaves an offer untaken, or for PROCESS_RELEASING. */
void process_suspect_jam(devs_context *ctx, int input);

/* ---- Statistics ---- */

/* Of some durations, in the simulation's unit. Without any, all but the count are NAN. */
typedef struct process_times {
    uint64_t count;
    double mean, deviation, min, max;
} process_times;

/* Of both together. */
process_times process_times_merge(process_times a, process_times b);

/* Of a pool, requests enter, leave when they are granted, and are present while they wait. */
typedef struct process_statistics {
    uint64_t entered, left, lost;
    uint64_t present;
    double mean_present;
    double mean_busy;    /* channels of a server at work, or units of a pool in use */
    process_times times; /* waits in a queue or for a pool, a server's times of service, or lead times at a sink */
} process_statistics;

/* Of a block, from its creation or restart up to the clock. Any other model is an error of the simulation. */
process_statistics process_measure(devs_sim *sim, devs_model model);

/* Ends a block's warm-up. */
void process_restart(devs_sim *sim, devs_model model);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
