/* Systems: a YAML file that couples models of other kinds through their ports. See docs/systems.md. */
#ifndef ROUSE_SYSTEM_MODEL_H
#define ROUSE_SYSTEM_MODEL_H

#include <rouse/model.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Its parts may be of any of the request's `kinds`. List it before the layouts, whose extensions it shares. A model of
 * this kind has a `structure`. */
extern const rouse_kind system_kind;

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
