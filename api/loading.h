/* From a path and options to a request, and from that to a model. */
#ifndef API_LOADING_H
#define API_LOADING_H

#include "base/arena.h"

#include <rouse/rouse.h>

/* What is to be read, and by which kind. */
typedef struct model_source {
    const rouse_kind *kind;
    rouse_request request;
    const char *until; /* NULL if it is not given, or if the kind reads it itself */
} model_source;

struct rouse_loaded {
    model_source source;
    rouse_model model;
    arena memory;
};

static inline bool has_problem(const rouse_problem *problem)
{
    return problem->blame != ROUSE_NO_PROBLEM;
}

/* Its text is copied into `memory`. */
bool source_read(const char *path, const rouse_load_options *options, arena *memory, model_source *result,
                 rouse_problem *problem);

/* What summaries call the model. `given` may be NULL. */
const char *source_name(const model_source *self, const char *given);

/* Copies `*text` in place, unless it is NULL. */
bool keep_text(const char **text, arena *memory, rouse_problem *problem);

/* Refuses a seed that the results could not hold. */
bool check_seed(uint64_t seed, rouse_problem *problem);

#endif
