#ifndef PILGRIM_SYMBOLS_H
#define PILGRIM_SYMBOLS_H

#include <stdbool.h>

/* False only if the compiled model behind this descriptor is sure not to use that symbol. */
bool object_may_use(int object, const char *symbol);

#endif
