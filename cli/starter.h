/* `rouse new`: writes the files of an example into a folder. */
#ifndef CLI_STARTER_H
#define CLI_STARTER_H

#include "base/embedded.h"

#include <rouse/input.h>

typedef struct starter {
    const char *kind;
    const staged_file *files;
    const char *first_command;
} starter;

/* `starters` ends with a zero entry. `kind` and `folder` are NULL if not given. No file is ever replaced. */
bool starter_write(const starter *starters, const char *kind, const char *folder, rouse_problem *problem);

#endif
