/* Values as SUMO's files spell them. A field without text leaves the value as it stands. */
#ifndef SUMO_VALUES_H
#define SUMO_VALUES_H

#include <rouse/input.h>

/* Reads the finite decimal number at `*text`, and steps over it. False if there is none. */
bool scan_number(const char **text, double *value);

/* Whether all of `text` is one number. */
bool parse_number(const char *text, double *value);

/* Whether all of `text` is `name(a, b, ...)` with at most `most` numbers. Returns their count, or 0. */
int parse_call(const char *text, const char *name, double *arguments, int most);

typedef struct normal_arguments {
    double mean, deviation, min, max;
} normal_arguments;

/* `norm(mean,deviation)` or `normc(mean,deviation,min,max)`. A bound that is not given is infinite. */
bool parse_normal(const char *text, normal_arguments *spread);

/* Seconds, `H:M:S` or `D:H:M:S`. */
bool parse_time(const char *text, double *seconds);

bool read_number(rouse_field field, double *value);
bool read_positive(rouse_field field, double *value);
bool read_time(rouse_field field, double *seconds);
bool read_index(rouse_field field, int *value);
bool read_flag(rouse_field field, bool *value);

/* Whether two spellings are the same text, number or flag. */
bool means_the_same(const char *text, const char *other);

/* The position of `text` in `known`, which ends with NULL, or -1. */
int position_in(const char *const *known, const char *text);

/* Refuses the field with the closest of `known`. */
bool refuse_keyword(const rouse_field *field, const char *const *known, const char *needed);

#define KEYWORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
