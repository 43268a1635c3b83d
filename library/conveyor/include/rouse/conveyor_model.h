/* Conveyor layouts as a kind of model, for commands and reports.
 *
 * The description of such a model is a finished conveyor_layout, which the model owns. So a program can copy
 * conveyor_kind and give it a `read` of its own, which builds a layout in C or calls conveyor_read() with its rules.
 */
#ifndef ROUSE_CONVEYOR_MODEL_H
#define ROUSE_CONVEYOR_MODEL_H

#include <rouse/conveyor.h>
#include <rouse/model.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

extern const rouse_kind conveyor_kind;

/* Reads a YAML layout, as conveyor_kind does. `rules` may be NULL for the built-in ones. */
bool conveyor_read(const rouse_request *request, const conveyor_rules *rules, rouse_model *model,
                   rouse_problem *problem);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
