/* A document's tree as YAML text. */
#ifndef CONVEYOR_EMIT_H
#define CONVEYOR_EMIT_H

#include "base/document.h"

typedef enum emit_style {
    EMIT_FILE, /* a section's members get a line each */
    EMIT_LINE,
    EMIT_JSON /* one line, with all text in double quotes */
} emit_style;

/* Only a file ends with a line break. NULL if memory is short. */
const char *emit_yaml(arena *memory, const node *root, emit_style style);

#endif
