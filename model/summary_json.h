/* A summary as JSON, so that it can pass between processes. */
#ifndef MODEL_SUMMARY_JSON_H
#define MODEL_SUMMARY_JSON_H

#include "model/summary.h"

#include <jansson.h>

/* A new array, or NULL if memory is short or ever was. */
json_t *summary_to_json(const rouse_summary *summary);

void summary_add_json(rouse_summary *summary, const json_t *blocks);

#endif
