/* SIMNET II as a kind of model. */
#ifndef SIMNET_KIND_H
#define SIMNET_KIND_H

#include <rouse/simnet.h>

#endif
