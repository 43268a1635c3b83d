/* Variants of a layout, as text. All text is UTF-8 and lives in `memory`; NULL follows a problem. */
#ifndef CONVEYOR_WRITER_H
#define CONVEYOR_WRITER_H

#include "base/arena.h"
#include "library/conveyor/layout/layout.h"

#include <rouse/conveyor_model.h>

/* Equipment is named by its index in the layout, and the conveyor that is being added by this. */
#define NEW_CONVEYOR (-1)

typedef struct conveyor_addition {
    const char *id;
    int like; /* the conveyor whose build it takes */
    micrometres length;
    layout_link *links; /* at least one */
    size_t link_count;
    const layout_link *replaced; /* the link that is taken out, or NULL */
} conveyor_addition;

/* The text of a valid layout with the request's settings, and `until` unless that is NULL, written into it. Settings
 * have it laid out anew, without comments. */
const char *layout_text_read(arena *memory, const rouse_request *request, const char *until, rouse_problem *problem);

/* `text` with one more conveyor. The result may be a layout that the reader refuses. */
const char *layout_text_add(arena *memory, const char *text, const conveyor_addition *added, rouse_problem *problem);

/* Reads `text` exactly as a file beside the original would be read. After success, model_release() frees the model. */
bool layout_text_to_model(const char *text, const rouse_request *original, rouse_model *model, rouse_problem *problem);

#endif
