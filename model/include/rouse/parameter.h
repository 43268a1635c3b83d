/* The values that --set and --vary may change in a model that is written in C: a table of the members of a struct.
 *
 *     typedef struct desk { double interval; int clerks; } desk;
 *     static const rouse_parameter parameters[] = {
 *         {ROUSE_PARAMETER(desk, interval), .initial = "2 min", .dimension = ROUSE_TIME, .above = "0 s"},
 *         {ROUSE_PARAMETER(desk, clerks), .initial = "1", .least = "1", .most = "20", .help = "how many serve"},
 *         {0}};
 *
 * A kind that names the table as its `parameters` finds the filled struct in its model's `parameters`.
 */
#ifndef ROUSE_PARAMETER_H
#define ROUSE_PARAMETER_H

#include <rouse/distribution.h>
#include <rouse/input.h>
#include <stddef.h>

typedef enum rouse_parameter_type {
    ROUSE_REAL_PARAMETER,        /* double */
    ROUSE_INT_PARAMETER,         /* int */
    ROUSE_INT64_PARAMETER,       /* int64_t */
    ROUSE_BOOL_PARAMETER,        /* bool */
    ROUSE_DISTRIBUTION_PARAMETER /* rouse_distribution, as in `9 s` or `exp(9 s)` */
} rouse_parameter_type;

/* Values are text, as a user writes them after --set. */
typedef struct rouse_parameter {
    const char *name;
    size_t offset, struct_size;
    rouse_parameter_type type;
    const char *initial;       /* the default; NULL if the parameter must be set */
    rouse_dimension dimension; /* of a double or a distribution, which is stored in metres, seconds and radians */
    const char *least, *most;  /* each may be NULL. They bound all the draws of a distribution */
    const char *above;         /* a lower bound that is itself refused; of a distribution, it bounds the mean */
    const char *help;
} rouse_parameter;

/* The first four members of a row. C++ has only those with a type. */
#define ROUSE_TYPED_PARAMETER(text, owner, member, kind) \
    .name = (text), .offset = offsetof(owner, member), .struct_size = sizeof(owner), .type = (kind)

// clang-format off
#define ROUSE_NAMED_PARAMETER(text, owner, member) \
    ROUSE_TYPED_PARAMETER(text, owner, member, _Generic(((owner *)0)->member, \
        double: ROUSE_REAL_PARAMETER, \
        int: ROUSE_INT_PARAMETER, \
        int64_t: ROUSE_INT64_PARAMETER, \
        bool: ROUSE_BOOL_PARAMETER, \
        rouse_distribution: ROUSE_DISTRIBUTION_PARAMETER))
// clang-format on

#define ROUSE_PARAMETER(owner, member) ROUSE_NAMED_PARAMETER(#member, owner, member)

#endif
