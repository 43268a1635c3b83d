/* A system as it has been read: a tree whose *leaves* are models of other kinds.
 *
 * Each use of a file is a part of its own, so the tree shares nothing. The outermost system owns all of its memory.
 */
#ifndef SYSTEM_DESCRIPTION_H
#define SYSTEM_DESCRIPTION_H

#include "base/arena.h"

#include <rouse/system_model.h>

typedef enum side {
    INPUTS,
    OUTPUTS,
    SIDE_COUNT
} side;

#define NOT_COUPLED (-1)

typedef struct port_plan {
    int part;     /* in the system that couples it */
    int position; /* among the ports on its side */
    const char *name;
    bool carries_entities;
    int couplings;     /* to other ports of that system's parts */
    int coupled_depth; /* of the innermost system in which it is coupled, itself or through the ports that lead to it */

    /* A port of a system stands for these ports of its parts, and in the end for `reach` ports of leaves. */
    struct port_plan **inner;
    int inner_count;
    size_t reach;
} port_plan;

typedef struct port_list {
    port_spec *specs; /* ends with PORT_END */
    port_plan *plans;
    int count;
} port_list;

typedef struct part_plan {
    struct system_plan *inner; /* NULL for a leaf */
    port_list ports[SIDE_COUNT];
    bool is_read;        /* a leaf whose model is to be freed */
    size_t first_output; /* of its files, among those of the system */
} part_plan;

typedef struct coupling_plan {
    const port_plan *from, *to; /* NULL for a port of the system itself */
} coupling_plan;

/* `plans` and `ends` run beside the parts and the couplings. */
typedef struct system_plan {
    rouse_structure structure;
    rouse_part *parts;
    part_plan *plans;
    coupling_plan *ends;
    int depth;                  /* 0 for the outermost */
    const char *renamed_output; /* the first of those that parts would have shared, or NULL */
    port_list ports[SIDE_COUNT];
    arena memory; /* of the outermost */
} system_plan;

bool system_recognises(const rouse_request *request, rouse_problem *problem);
bool system_read(const rouse_request *request, rouse_model *model, rouse_problem *problem);
void system_free(rouse_model *model);
bool system_is_endless(const rouse_model *model, char *reason, size_t size);

#endif
