/* A SIMNET II model as it has been read: the validated, immutable description that runs are built from. */
#ifndef SIMNET_NETWORK_H
#define SIMNET_NETWORK_H

#include "base/arena.h"

#include <rouse/model.h>

/* The destination at which a transaction ends. */
#define TERM (-1)

#define MOST_ATTRIBUTES 1000
#define MOST_ARGUMENTS 3

/* Probabilities that are written with three digits may fall short by this. */
static const double rounding_of_chances = 0.0021;

typedef enum operation {
    OP_NUMBER,
    OP_SCALAR,
    OP_ATTRIBUTE,
    OP_TRANSIT,
    OP_TIME,
    OP_LEN,
    OP_COUNT,
    OP_NEGATE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_POWER,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_AND,
    OP_OR,
    OP_ABS,
    OP_INT,
    OP_MOD,
    OP_MIN,
    OP_MAX,
    OP_SQRT,
    OP_EXP,
    OP_LOG,
    OP_LOG10,
    OP_SIN,
    OP_COS,
    OP_RND, /* this and the rest draw */
    OP_EX,
    OP_UN,
    OP_NO,
    OP_NO_ABOVE_ZERO,
    OP_LN,
    OP_TR,
    OP_PO,
    OP_BI
} operation;

typedef struct expression {
    operation operation;
    int index; /* of a scalar or a node */
    double number;
    const struct expression *arguments[MOST_ARGUMENTS];
    rouse_place place;
} expression;

typedef enum action_kind {
    ACTION_ASSIGN,
    ACTION_IF,
    ACTION_STOP
} action_kind;

typedef struct action {
    action_kind kind;
    const expression *target, *value; /* the value of an IF is its condition */
    const struct action *then, *otherwise;
    const struct action *next;
} action;

typedef enum branch_type {
    BRANCH_ALWAYS, /* if its condition holds, and there is room */
    BRANCH_CHANCE,
    BRANCH_DEPENDENT,
    BRANCH_LAST,
    BRANCH_SELECTED
} branch_type;

typedef struct node_set {
    const int *nodes;
    int count;
} node_set;

typedef struct branch_plan {
    int to;
    branch_type type;
    const expression *condition; /* or NULL */
    const expression *chance;
    node_set measured; /* what a select rule counts for it */
    const action *actions;
    node_set recorded; /* variables */
    bool is_written;   /* as *B, and so an atomic */
    rouse_place place;
} branch_plan;

typedef enum select_rule {
    SELECT_POR,
    SELECT_ROT,
    SELECT_RAN,
    SELECT_HBC,
    SELECT_LBC,
    SELECT_HIC,
    SELECT_LIC
} select_rule;

/* HI and LO go by an attribute. */
typedef enum order_rule {
    ORDER_FIFO,
    ORDER_LIFO,
    ORDER_RAN,
    ORDER_HI,
    ORDER_LO,
    ORDER_SUM, /* these say what accumulated transactions make of their attributes */
    ORDER_PROD,
    ORDER_FIRST,
    ORDER_LAST
} order_rule;

typedef struct ordering {
    order_rule rule;
    int attribute; /* from 0 */
} ordering;

typedef enum node_kind {
    NODE_SOURCE,
    NODE_QUEUE,
    NODE_FACILITY,
    NODE_AUXILIARY
} node_kind;

typedef struct node_plan {
    const char *name;
    node_kind kind;
    rouse_place place;
    const expression *time;           /* between creations, of a service, or of a delay; NULL for 0 */
    const expression *first, *copies; /* of a source; NULL for 0, and for 1 */
    int mark;                         /* as written */
    int64_t limit;                    /* of creations */
    int64_t capacity, initial;        /* places or servers; INT64_MAX for no limit */
    int64_t accumulates;
    ordering accumulation, discipline;
    select_rule exit_rule, entry_rule;
    const branch_plan *branches;
    int branch_count;
    bool has_conditions;
    node_set feeders; /* the queues and facilities that can wait for it, in the order of its entry rule */
} node_plan;

typedef enum variable_kind {
    VARIABLE_OBSERVED,
    VARIABLE_TIMED,
    VARIABLE_FINAL
} variable_kind;

typedef struct variable_plan {
    const char *name;
    variable_kind kind;
    const expression *value; /* NULL for the time between observations */
} variable_plan;

typedef struct scalar_plan {
    const char *name;
    double initial;
    bool is_given; /* an assignment or --set gives it a value */
} scalar_plan;

typedef struct network_plan {
    const char *project; /* or NULL */
    node_plan *nodes;
    variable_plan *variables;
    scalar_plan *scalars;
    int node_count, variable_count, scalar_count, attribute_count;
    double transient;
    int runs;
    bool can_stop;
    arena memory;
} network_plan;

/* Gives the model its description and its horizon. */
bool simnet_read(const rouse_request *request, rouse_model *model, rouse_problem *problem);
void simnet_free(rouse_model *model);

static inline bool can_hold_up(const node_plan *plan)
{
    return plan->kind == NODE_QUEUE || plan->kind == NODE_FACILITY;
}

#endif
