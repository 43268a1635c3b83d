/* SUMO's scenarios as a kind of model, for commands and reports. */
#ifndef ROUSE_TRAFFIC_MODEL_H
#define ROUSE_TRAFFIC_MODEL_H

#include <rouse/model.h>
#include <rouse/traffic.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

extern const rouse_kind traffic_kind;

/* The finished scenario of a model that traffic_kind has read. The model owns it. */
const traffic_scenario *traffic_model_scenario(const rouse_model *model);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
