/* Files that are part of the executable, so that nothing has to be located. tools/embed.c makes lists of them. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

/* Named without its folder. A list ends with a zero entry. */
typedef struct staged_file {
    const char *name, *text;
} staged_file;

#endif
