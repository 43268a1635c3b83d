/* The system's C or C++ compiler, started without a shell. */
#ifndef PILGRIM_COMPILER_H
#define PILGRIM_COMPILER_H

#include "base/arena.h"

#include <rouse/input.h>

#define MOST_COMPILER_WORDS 64

typedef struct compiler {
    const char *words[MOST_COMPILER_WORDS]; /* $CC or $CXX, and then our flags */
    size_t count;
    const char *identity; /* changes when the compiler is replaced */
    bool is_cpp;
} compiler;

bool compiler_choose(bool is_cpp, arena *memory, compiler *result, rouse_problem *problem);

/* Runs it with more arguments, which end with NULL, and writes all that it prints to `log`. False with no problem
 * recorded means that it has refused. */
bool compiler_run(const compiler *self, const char *const *arguments, const char *log, arena *memory,
                  rouse_problem *problem);

#endif
