/* SUMO's vehicle classes. */
#ifndef TRAFFIC_CLASSES_H
#define TRAFFIC_CLASSES_H

#include "library/traffic/scenario/scenario.h"

#define ALL_CLASSES (~(class_set)0)

/* False if there is no such class. */
bool class_named(const char *name, class_set *own);

/* The name of one class, or of none, which is `ignoring`. */
const char *class_name(class_set own);

/* The classes in a list with spaces between. Unknown names are passed over. */
class_set classes_listed(const char *list);

/* As in SUMO, `allow` overrules `disallow`, and with neither all are allowed. */
class_set classes_permitted(const char *allow, const char *disallow);

#endif
