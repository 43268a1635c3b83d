/* What a Pilgrim run has come to, as plain data. A figure that does not apply is NAN. Text is printable UTF-8. */
#ifndef PILGRIM_FINDINGS_H
#define PILGRIM_FINDINGS_H

#include <rouse/pilgrim_calls.h>
#include <stddef.h>
#include <stdint.h>

typedef enum pilgrim_ending {
    ENDING_NONE,     /* it is still running */
    ENDING_HORIZON,  /* it reached its horizon */
    ENDING_BY_MODEL, /* interrupt() ended it */
    ENDING_BY_HOST,  /* goes_on() did, or a problem */
    ENDING_JAM,      /* every transact is blocked for good */
    ENDING_LIVELOCK,
    ENDING_FAULT
} pilgrim_ending;

typedef struct node_route {
    int to;
    uint64_t count;
} node_route;

typedef struct node_figures {
    int number;
    const char *name;
    pilgrim_type type; /* PILGRIM_UNTYPED if the model names it only in a signal, or as a payee */
    int layer;         /* in the layers, or -1 */
    int point;         /* 0 for none */
    uint64_t count;    /* entries; of an ag, transacts sent; of a key, openings; of a delet, also each freed() */
    uint64_t entries;
    uint64_t left; /* transacts that are in it */

    /* Of an ag, the interval; of a serv or proc, the service; of a key, the time closed; of a term, and of those that
     * a delet absorbs, the life; of any other, the stay. */
    double mean_time, cv2;

    double mean_present, most_present;
    double load;    /* 0 to 1: channels serving; a key closed; a resource in use */
    double blocked; /* of an ag, serv or proc: the mean number of transacts that are done and cannot leave */
    double channels;
    double preemptions;  /* of a serv; of a travelling proc, the times that it was turned round */
    double path;         /* that a proc has travelled */
    double saldo, defic; /* of an account or a resource. Money is exact to the cent */
    double paid, received;
    double openings, holds; /* of a key */
    double destroyed;       /* by a delet */
    bool is_closed;         /* a key is, or any other node would refuse a transact */
    const node_route *routes;
    size_t route_count;
} node_figures;

typedef enum wait_reason {
    WAITS_FOR_ROOM,     /* `target` is full */
    WAITS_FOR_KEY,      /* `target` is closed */
    WAITS_FOR_ABSORBER, /* `target` is a delet that has none */
    WAITS_FOR_FAMILY,   /* these four are within the node, and `target` is 0 */
    WAITS_FOR_UNITS,
    WAITS_FOR_MONEY,
    WAITS_FOR_ACTIV
} wait_reason;

typedef struct node_wait {
    int node, target;
    wait_reason reason;
    uint64_t transacts;
    bool is_for_good; /* it is in, or behind, a circle of full nodes; or the run is a jam */
} node_wait;

typedef enum series_kind {
    SERIES_DELAY,  /* x is time, y the mean wait of those that left */
    SERIES_FLOW,   /* x is time, y the transacts in a unit of time */
    SERIES_PATH,   /* x and y are coordinates */
    SERIES_BALANCE /* x is time, y the mean of what is left less what is short */
} series_kind;

typedef struct series_point {
    double x, y;
} series_point;

typedef struct watched_series {
    series_kind kind;
    int node;
    const series_point *points;
    size_t count;
    bool is_cut_off; /* a path had more points than are kept */
} watched_series;

typedef struct node_layer {
    const char *name;
    int first, last;
} node_layer;

typedef struct pilgrim_findings {
    const char *name;
    int precision; /* decimals of the report, 0 to 6 */
    int space;     /* PILGRIM_NONE, PILGRIM_EARTH, PILGRIM_PLANE or PILGRIM_COSMOS */
    double horizon, time;
    double last_move; /* of any transact */
    pilgrim_ending ending;
    const char *error; /* of a fault or a livelock, beginning "at time T: "; else "" */
    uint64_t created, destroyed;
    const node_figures *nodes; /* by number */
    size_t node_count;
    const node_wait *waits;
    size_t wait_count;
    const watched_series *series;
    size_t series_count;
    const node_layer *layers;
    size_t layer_count;
} pilgrim_findings;

/* "ag", "queue" and so on; "" for PILGRIM_UNTYPED. */
const char *pilgrim_type_name(pilgrim_type type);

#endif
