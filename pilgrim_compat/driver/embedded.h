/* The headers that a model is compiled with. They are part of the executable, so that nothing has to be located. */
#ifndef PILGRIM_EMBEDDED_H
#define PILGRIM_EMBEDDED_H

typedef struct staged_file {
    const char *name, *text;
} staged_file;

/* Named without their folders. It ends with a zero entry. */
extern const staged_file embedded_headers[];

#endif
