/* Variants of a layout, for experiments such as `rouse jams` and `rouse fill`: with a conveyor that might end a jam, or
 * turned to filling or draining its stores. */
#ifndef ROUSE_CONVEYOR_VARIANTS_H
#define ROUSE_CONVEYOR_VARIANTS_H

#include <rouse/arena.h>
#include <rouse/conveyor_model.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

int conveyor_load_type_count(const conveyor_layout *layout);

/* A note on what its reader has passed over, or NULL. */
const char *conveyor_unread_note(const conveyor_layout *layout);

/* ---- Remedies for a jam ---- */

#define CONVEYOR_MOST_REMEDIES 80

/* A conveyor that might open a jam's cycle. None lets a load skip a station. Its text lives in the arena. */
typedef struct conveyor_remedy {
    const char *id;
    const char *place; /* for a person */
    const char *like;  /* the conveyor whose build it takes */
    double length;
    const struct conveyor_addition *addition; /* the library's own, which borrows from the layout */
} conveyor_remedy;

typedef struct conveyor_remedies {
    conveyor_remedy items[CONVEYOR_MOST_REMEDIES];
    size_t count;
} conveyor_remedies;

/* Lanes first, then buffers by rising length. Each cycle is an array of ids, as in the `jam` of a run's results. The
 * last `added_count` pieces of the layout are earlier remedies. False if memory is short. */
bool conveyor_propose_remedies(rouse_arena *memory, const conveyor_layout *layout, size_t added_count,
                               const json_t *const *cycles, size_t cycle_count, conveyor_remedies *list);

/* ---- A layout as text ----
 *
 * All text is UTF-8 and lives in `memory`; NULL follows a problem. */

/* The text of a valid layout with the request's settings, and `until` unless that is NULL, written into it. Settings
 * have it laid out anew, without comments. */
const char *conveyor_text_read(rouse_arena *memory, const rouse_request *request, const char *until,
                               rouse_problem *problem);

/* `text` with one more conveyor. The result may be a layout that the reader refuses. */
const char *conveyor_text_add(rouse_arena *memory, const char *text, const conveyor_remedy *remedy,
                              rouse_problem *problem);

/* Reads `text` exactly as a file beside the original would be read. After success, conveyor_kind frees the model. */
bool conveyor_text_to_model(const char *text, const rouse_request *original, rouse_model *model,
                            rouse_problem *problem);

/* ---- Trials of stores ---- */

/* Layouts as kinds of model that fill or drain their stores. A run lasts until nothing is left to do.
 *
 * Their results have `jam` as a run's do, and otherwise:
 * - of a fill, `stored`; `curve`: by step, the time at which that share of them was in; and `use`: by id, the share
 * that a conveyor has carried of what it could at full speed and the tightest packing, or the share of the time that a
 * station or carrier has worked.
 * - of a drain, `loads`, `left`, `time` and `use`, in which sinks count too. */
rouse_kind conveyor_store_trial_kind(conveyor_purpose purpose);

#define CONVEYOR_FILL_CURVE_STEPS 20

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
