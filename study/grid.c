#include "study/grid.h"

#include "base/text.h"
#include "model/setting.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* This share of a step is an error of binary fractions. */
#define ROUNDING 1e-9

typedef struct axis {
    const char **values;
    size_t count;
} axis;

/* A comma inside brackets belongs to its value. */
static const char *end_of_value(const char *text)
{
    for (int depth = 0; *text && (*text != ',' || depth > 0); text++)
        depth += strchr("([{", *text) ? 1 : strchr(")]}", *text) ? -1 : 0;
    return text;
}

/* FIRST:STEP:LAST, with any unit after the last. The others may repeat that unit. */
static bool read_range(const char *text, double numbers[3], const char **unit)
{
    const char *units[3];
    for (int i = 0; i < 3; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        units[i] = end;
        end += strcspn(end, ":,");
        if (units[i] == text || !isfinite(numbers[i]) || *end != (i < 2 ? ':' : '\0'))
            return false;
        text = end + (i < 2);
    }
    *unit = units[2];
    for (int i = 0; i < 2; i++) {
        size_t length = strcspn(units[i], ":");
        if (length > 0 && (length != strlen(*unit) || strncmp(units[i], *unit, length) != 0))
            return false;
    }
    return true;
}

static bool expand_range(inquiry *owner, const rouse_field *field, const double numbers[3], const char *unit,
                         axis *result)
{
    double steps = floor((numbers[2] - numbers[0]) / numbers[1] + ROUNDING);
    if (!(steps >= 1 && steps < GRID_MOST_POINTS))
        return rouse_refuse_field(field, "FIRST:STEP:LAST must give from 2 values to the limit of %d",
                                  GRID_MOST_POINTS);
    *result = (axis){arena_take(&owner->memory, (size_t)steps + 1, sizeof(char *)), (size_t)steps + 1};
    for (size_t i = 0; i < result->count; i++) {
        double value = numbers[0] + (double)i * numbers[1];
        if (i > 0 && fabs(value) < ROUNDING * fabs(numbers[1]))
            value = 0;
        if (!result->values || !(result->values[i] = text_format(&owner->memory, "%.12g%s", value, unit)))
            return rouse_fail_no_memory(owner->problem);
    }
    return true;
}

static bool read_axis(inquiry *owner, const char *text, const char **path, axis *result)
{
    rouse_field field = {"--vary", text, .problem = owner->problem};
    rouse_setting given;
    if (!setting_read(&field, "PATH=A,B,C, as in --vary out.time=1s,2s,3s", &owner->memory, &given))
        return false;
    *path = given.name;
    *result = (axis){arena_take(&owner->memory, strlen(given.value) + 1, sizeof(char *)), 0};
    if (!result->values)
        return rouse_fail_no_memory(owner->problem);

    double numbers[3];
    const char *unit;
    if (read_range(given.value, numbers, &unit))
        return expand_range(owner, &field, numbers, unit, result);
    for (const char *start = given.value, *end; start; start = *end ? end + 1 : NULL) {
        end = end_of_value(start);
        const char *value = result->values[result->count++] = text_trimmed(&owner->memory, start, end);
        if (!value)
            return rouse_fail_no_memory(owner->problem);
        if (!*value)
            return rouse_refuse_field(&field,
                                      "a value is empty; put one comma between values, and none after the last");
    }
    return true;
}

static bool read_axes(inquiry *owner, grid *result, axis *axes)
{
    size_t position = 0;
    for (const char *text; (text = inquiry_next_option(owner, "vary", &position)); result->path_count++) {
        size_t own = result->path_count;
        if (!read_axis(owner, text, &result->paths[own], &axes[own]))
            return false;
        for (size_t other = 0; other < own; other++) {
            if (strcmp(result->paths[other], result->paths[own]) == 0)
                return rouse_refuse(owner->problem, (rouse_place){0},
                                    "--vary gives '%s' twice; list all its values in one", result->paths[own]);
        }
        result->point_count *= axes[own].count;
        if (result->point_count > GRID_MOST_POINTS)
            return rouse_refuse(owner->problem, (rouse_place){0},
                                "--vary makes more points than the limit of %d; give fewer values", GRID_MOST_POINTS);
    }
    return true;
}

static bool read_point(inquiry *owner, grid *result, const axis *axes, size_t point)
{
    const char **values = result->values + point * result->path_count;
    for (size_t path = result->path_count, rest = point; path-- > 0; rest /= axes[path].count)
        values[path] = axes[path].values[rest % axes[path].count];

    rouse_request request = owner->request;
    const char *label = "";
    for (size_t path = 0; path < result->path_count; path++) {
        rouse_request base = request;
        label = text_format(&owner->memory, "%s%s%s=%s", label, path > 0 ? " " : "", result->paths[path], values[path]);
        if (!label ||
            !inquiry_change(owner, &base, (rouse_setting){result->paths[path], values[path], "--vary"}, &request))
            return rouse_fail_no_memory(owner->problem);
    }
    result->labels[point] = label;
    return inquiry_read_variant(owner, &request, &result->variants[point]);
}

bool grid_read(inquiry *owner, grid *result)
{
    *result = (grid){.paths = arena_take(&owner->memory, owner->option_count, sizeof(char *)), .point_count = 1};
    axis *axes = arena_take(&owner->memory, owner->option_count, sizeof *axes);
    if (!result->paths || !axes)
        return rouse_fail_no_memory(owner->problem);
    if (!read_axes(owner, result, axes))
        return false;

    result->values = arena_take(&owner->memory, result->point_count * result->path_count, sizeof(char *));
    result->labels = arena_take(&owner->memory, result->point_count, sizeof(char *));
    result->variants = arena_take(&owner->memory, result->point_count, sizeof(variant));
    if (!result->values || !result->labels || !result->variants)
        return rouse_fail_no_memory(owner->problem);
    for (size_t point = 0; point < result->point_count; point++) {
        if (!read_point(owner, result, axes, point))
            return false;
    }
    return true;
}
