/* SIMNET II as a kind of model. */
#ifndef SIMNET_KIND_H
#define SIMNET_KIND_H

#include <rouse/model.h>

extern const rouse_kind simnet_kind;

#endif
