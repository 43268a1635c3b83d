/* The headers that a model is compiled with. */
#ifndef PILGRIM_EMBEDDED_H
#define PILGRIM_EMBEDDED_H

#include "base/embedded.h"

extern const staged_file embedded_headers[];

#endif
