/* Reads and shows a kind's table of parameters. */
#ifndef MODEL_PARAMETERS_H
#define MODEL_PARAMETERS_H

#include <rouse/model.h>

/* The table's struct, with the defaults and then the request's settings in it. NULL after a problem. */
const void *parameters_read(const rouse_parameter *table, const rouse_request *request, rouse_problem *problem);

/* `values` may be NULL. */
void parameters_free(const void *values);

/* Adds a table to the summary, and returns the values by name as a new object; NULL if memory is short. */
json_t *parameters_describe(const rouse_parameter *table, const void *values, rouse_summary *summary);

#endif
