/* A whole file as UTF-8 text. */
#ifndef BASE_TEXT_FILE_H
#define BASE_TEXT_FILE_H

#include <rouse/input.h>

#define TEXT_FILE_MOST_MEGABYTES 64

/* Returns text to free(), or NULL after a problem. `encoding` may be NULL for UTF-8; a byte order mark overrules it,
 * and is dropped. */
char *text_file_read(const char *path, const char *encoding, rouse_problem *problem);

/* The place of the byte `offset` in `text`. A line ends with LF, CR LF or CR. */
rouse_place text_file_place(const char *path, const char *text, size_t offset);

#endif
