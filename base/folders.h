/* The folders of a path. */
#ifndef BASE_FOLDERS_H
#define BASE_FOLDERS_H

#include <stdbool.h>
#include <sys/types.h>

/* Of the part up to the last slash, with that slash; 0 if there is none. */
int folder_length(const char *path);

/* The part after that. */
const char *file_name_of(const char *path);

/* Makes each folder that `path` names before a slash. If one cannot be made, `path` is left cut down to that one, and
 * errno has the cause. */
bool folders_make(char *path, mode_t mode);

#endif
