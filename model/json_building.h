/* Builds JSON in a chain of calls, so that only the last result needs checking. */
#ifndef MODEL_JSON_BUILDING_H
#define MODEL_JSON_BUILDING_H

#include <rouse/model.h>

/* Adds `value` to an array, or under `key` to an object. If that fails, it frees both and returns NULL. */
static inline json_t *with(json_t *collection, const char *key, json_t *value)
{
    if ((key ? json_object_set_new(collection, key, value) : json_array_append_new(collection, value)) == 0)
        return collection;
    json_decref(collection);
    return NULL;
}

static inline json_t *with_count(json_t *collection, const char *key, uint64_t count)
{
    return with(collection, key, json_integer((json_int_t)count));
}

static inline json_t *with_number(json_t *collection, const char *key, double number)
{
    return with(collection, key, rouse_json_number(number));
}

#endif
