/* PATH=VALUE, as options give it. */
#ifndef MODEL_SETTING_H
#define MODEL_SETTING_H

#include "base/arena.h"

#include <rouse/model.h>

/* The name is copied, the value lies within the field's text, and the option is the field's name. `form` shows how to
 * write it, for a refusal. */
bool setting_read(const rouse_field *field, const char *form, arena *memory, rouse_setting *result);

#endif
