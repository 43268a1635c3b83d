#include "base/table_file.h"
#include "base/unicode_locale.h"
#include "pilgrim_compat/space/space.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    COLUMN_POINT,
    COLUMN_X,
    COLUMN_Y
};

static const char *const point_names[] = {"point", "number", "no",    "n", "id", "#",
                                          "точка", "пункт",  "номер", "№", NULL};

/* The second x and y are the Cyrillic letters that look the same. */
static const char *const x_names[] = {"x", "\u0445", NULL};
static const char *const y_names[] = {"y", "\u0443", NULL};
static const char *const latitude_names[] = {"latitude", "lat", "широта", "x", "\u0445", NULL};
static const char *const longitude_names[] = {"longitude", "lon", "long", "lng", "долгота", "y", "\u0443", NULL};
static const char *const degree_words[] = {"deg", "degree", "degrees", "°", "град", "градусы", "градусах", NULL};

typedef struct reading {
    space *world;
    table_file table;
    bool in_degrees;
    int *lines; /* by point: where the file defines it, or 0 */
} reading;

static bool read_unit(reading *self)
{
    self->in_degrees = table_file_heading_has(&self->table, COLUMN_X, degree_words);
    if (self->in_degrees == table_file_heading_has(&self->table, COLUMN_Y, degree_words))
        return true;
    const rouse_field *silent = &self->table.headings[self->in_degrees ? COLUMN_Y : COLUMN_X];
    return rouse_refuse(silent->problem, silent->place,
                        "only the other coordinate's heading says degrees; write '%s (degrees)' here, or give both "
                        "in radians",
                        silent->name);
}

static bool read_coordinate(const reading *self, const rouse_field *field, double *value)
{
    if (self->world->kind == PILGRIM_EARTH && strstr(field->text, "°"))
        return rouse_read_quantity(field, ROUSE_ANGLE, value);
    if (!rouse_read_quantity(field, ROUSE_NUMBER, value))
        return false;
    if (self->in_degrees)
        *value = *value * M_PI / 180;
    return true;
}

/* A finite location has a fault only on the earth. */
static bool refuse_angle(const reading *self, const rouse_field *row, location at)
{
    bool is_latitude = fabs(at.x) > SPACE_MOST_LATITUDE;
    const rouse_field *field = &row[is_latitude ? COLUMN_X : COLUMN_Y];
    if (self->in_degrees || strstr(field->text, "°"))
        return rouse_refuse_field(field, "that is beyond %d degrees; check the value, and which column is which",
                                  is_latitude ? 90 : 360);
    return rouse_refuse_field(field,
                              "that is beyond %s, so it is probably in degrees; head the columns 'point, latitude "
                              "(degrees), longitude (degrees)', or give radians",
                              is_latitude ? "pi/2" : "2 pi");
}

static bool read_point(reading *self, const rouse_field *row)
{
    const rouse_field *point = &row[COLUMN_POINT];
    int64_t number;
    location at;
    if (!rouse_read_whole(point, 1, SPACE_MOST_POINTS, &number) || !read_coordinate(self, &row[COLUMN_X], &at.x) ||
        !read_coordinate(self, &row[COLUMN_Y], &at.y))
        return false;
    if (space_point_fault(self->world, (int)number, at))
        return refuse_angle(self, row, at);
    if (self->lines[number] != 0)
        return rouse_refuse_field(point, "line %d has that number too; give each point its own", self->lines[number]);

    self->lines[number] = point->place.line;
    return space_define(self->world, (int)number, at) || rouse_fail_no_memory(point->problem);
}

static bool read_points(reading *self, const char *path, rouse_problem *problem)
{
    if (self->table.row_count == 0)
        return rouse_refuse(problem, (rouse_place){.file = path},
                            "the file has no points; write a row for each: its number and its two coordinates");
    if (self->world->kind == PILGRIM_EARTH && !read_unit(self))
        return false;
    self->lines = calloc(SPACE_MOST_POINTS + 1, sizeof *self->lines);
    if (!self->lines)
        return rouse_fail_no_memory(problem);
    for (size_t row = 0; row < self->table.row_count; row++) {
        if (!read_point(self, table_file_row(&self->table, row)))
            return false;
    }
    return true;
}

bool space_read(space *world, const char *path, const char *encoding, rouse_problem *problem)
{
    bool is_earth = world->kind == PILGRIM_EARTH;
    const table_column columns[] = {{.names = point_names, .is_number = true},
                                    {.names = is_earth ? latitude_names : x_names, .is_number = true},
                                    {.names = is_earth ? longitude_names : y_names, .is_number = true},
                                    {0}};
    reading self = {.world = world};
    locale_t before = unicode_enter();
    bool is_read = table_file_read(&self.table, path, encoding, columns, problem) && read_points(&self, path, problem);
    unicode_leave(before);
    table_file_release(&self.table);
    free(self.lines);
    return is_read;
}
