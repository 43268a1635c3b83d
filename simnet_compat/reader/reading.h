/* The state of one reading of a model, and the steps that share it.
 *
 * The first problem is kept and later ones are dropped, so a step may read on after one and check once at its end. */
#ifndef SIMNET_READING_H
#define SIMNET_READING_H

#include "base/name_map.h"
#include "simnet_compat/engine/network.h"

typedef struct letter_place {
    int line, column;
} letter_place;

/* Part of a statement, without blanks and in capitals. `places` has one more entry, for what follows. */
typedef struct phrase {
    const char *text;
    const letter_place *places;
    size_t length;
    const char *file;
} phrase;

typedef struct statement {
    phrase whole; /* without its colon */
    struct statement *next;
} statement;

/* What an expression may use where it stands. */
typedef enum setting {
    IN_CONSTANT = 0,
    WITH_STATE = 1,
    WITH_DRAWS = 2,
    WITH_TRANSACTION = 4,
    AS_TIME = 8
} setting;

typedef struct reading {
    const rouse_request *request;
    rouse_problem *problem;
    network_plan *network;
    arena scratch;
    name_map node_numbers, variable_numbers, scalar_numbers;
    size_t scalar_capacity;
    int declared_attributes; /* or -1 */
    int depth;
    bool *sets_used;
} reading;

static inline bool has_failed(const reading *self)
{
    return self->problem->blame != ROUSE_NO_PROBLEM;
}

/* ---- phrases.c ---- */

/* Records a problem at the phrase's start. Returns false. */
bool simnet_refuse(reading *self, phrase at, const char *format, ...) DEVS_PRINTF(3, 4);

/* Refuses a part of the language that is not supported. */
bool simnet_refuse_part(reading *self, phrase at, const char *part);

/* Zeroed memory that lasts as long as the network, or NULL after a problem. */
void *simnet_take(reading *self, size_t count, size_t size);

rouse_place phrase_place(phrase self);
phrase phrase_part(phrase self, size_t start, size_t end);
bool phrase_is(phrase self, const char *word);

/* Each removes what it names from the phrase, if it is there. */
bool phrase_skip(phrase *self, const char *start);
bool phrase_drop(phrase *self, char last);
phrase phrase_take_name(phrase *self);

/* Removes and returns all up to the first `separator` outside brackets, and removes that too. */
phrase phrase_take_until(phrase *self, char separator);

/* A copy that lasts as long as the network; "" after a problem. */
const char *phrase_text(reading *self, phrase part);

/* The index of the phrase in `words`, which ends with NULL; or -1. */
int phrase_among(phrase self, const char *const *words);

/* The number that `names` has for it. Otherwise it refuses that as no `noun`, and returns -1. */
int simnet_find(reading *self, const name_map *names, phrase name, const char *noun);

/* ---- statements.c ---- */

/* The statements of a text, in the scratch memory. `file` is for their places; with `is_whole` each must end. */
statement *simnet_split(reading *self, const char *text, const char *file, bool is_whole);

/* ---- expressions.c. Each takes the whole phrase, and returns NULL or 0 after a problem. ---- */

const expression *simnet_expression(reading *self, phrase text, unsigned settings);
const expression *simnet_condition(reading *self, phrase text);
const action *simnet_actions(reading *self, phrase text);
double simnet_constant(reading *self, phrase text);
int64_t simnet_whole(reading *self, phrase text, const char *noun, int64_t least, int64_t most);

/* Notes that A(number) is used. */
void simnet_use_attribute(reading *self, phrase at, int64_t number);

/* ---- nodes.c and branches.c ---- */

/* `next` is the statement after the node's. */
void simnet_read_node(reading *self, int index, phrase text, const statement *next);

/* The ways out of a node: by its transfer field, its select rule, and the branches from `next` on. */
void simnet_read_exits(reading *self, int index, phrase transfer, phrase rule, const statement *next);

/* Reads a rule such as LBC(Q1+F1,Q2+F2), and leaves its list in `rule`. */
select_rule simnet_select_rule(reading *self, phrase *rule);

/* ---- feeders.c ---- */

/* Once all nodes have been read. */
void simnet_list_feeders(reading *self);

#endif
