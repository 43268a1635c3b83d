/* Making folders. */
#ifndef MODEL_FOLDERS_H
#define MODEL_FOLDERS_H

#include <stdbool.h>
#include <sys/types.h>

/* Makes each folder that `path` names before a slash. If one cannot be made, `path` is left cut down to that one, and
 * errno has the cause. */
bool folders_make(char *path, mode_t mode);

#endif
