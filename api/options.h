/* The options of kinds and of experiments, as NAME=VALUE. */
#ifndef API_OPTIONS_H
#define API_OPTIONS_H

#include "base/arena.h"

#include <rouse/model.h>

/* `options` may be NULL. */
const rouse_option *find_option(const rouse_option *options, const char *name);

/* An option of one letter is written with one dash, and any other with two. */
const char *dashes_of(const char *name);

/* Of a list that ends with NULL, or is NULL. */
size_t count_texts(const char *const *texts);

/* The value that `texts` give an option: "" if it stands alone, and NULL if it is not there. */
const char *option_among(const char *const *texts, const char *name);

/* The file that the first of the kind's `model_options` among `texts` names, or NULL. */
const char *file_among(const rouse_kind *kind, const char *const *texts);

/* Copies, with room for one more; or NULL after a problem. `owner` is what takes the `known`, as in "a traffic model".
 */
rouse_setting *options_read(const char *const *texts, const rouse_option *known, const char *owner, arena *memory,
                            rouse_problem *problem);

#endif
