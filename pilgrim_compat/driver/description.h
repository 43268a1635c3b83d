/* A Pilgrim model that has been read. */
#ifndef PILGRIM_DESCRIPTION_H
#define PILGRIM_DESCRIPTION_H

#include "base/arena.h"
#include "pilgrim_compat/engine/engine.h"
#include "pilgrim_compat/results/results.h"

typedef int model_entry(void);

typedef struct description {
    int object;          /* a descriptor of the compiled model, or -1 */
    model_entry *linked; /* if the model is part of this program instead */
    const char *path, *folder, *encoding;
    size_t file_count;
    bool is_cpp;
    bool ignores_timer;
    report_language language;
    argument_override *overrides;
    size_t override_count;
    arena memory;
} description;

/* Gives `host` the options that `model` was read with. */
static inline void description_set_options(const description *model, engine_host *host)
{
    host->folder = model->folder;
    host->encoding = model->encoding;
    host->overrides = model->overrides;
    host->override_count = model->override_count;
    host->ignores_timer = model->ignores_timer;
}

#endif
