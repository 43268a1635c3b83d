/* Numbers and their units. A unit is a ratio of whole numbers, and a value is divided last, so that 70 cm and 0.7 m,
 * or 18 m/min and 0.3 m/s, are the same double. */
#include "base/number_marks.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <rouse/input.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LONGEST_UNIT 40

typedef struct unit {
    rouse_dimension dimension;
    double times, over;
} unit;

/* Speeds and accelerations are also composed, as LENGTH/TIME and LENGTH/TIME2. */
static const struct {
    const char *names; /* each between spaces */
    unit meaning;
} units[] = {
    {" m metre metres meter meters м ", {ROUSE_LENGTH, 1, 1}},
    {" s sec secs second seconds с сек ", {ROUSE_TIME, 1, 1}},
    {" min mins minute minutes мин ", {ROUSE_TIME, 60, 1}},
    {" h hr hrs hour hours ч ", {ROUSE_TIME, 3600, 1}},
    {" d day days сут ", {ROUSE_TIME, 86400, 1}},
    {" ms мс ", {ROUSE_TIME, 1, 1000}},
    {" mm мм ", {ROUSE_LENGTH, 1, 1000}},
    {" cm см ", {ROUSE_LENGTH, 1, 100}},
    {" km км ", {ROUSE_LENGTH, 1000, 1}},
    {" in in. inch inches \" '' ″ ” ", {ROUSE_LENGTH, 254, 10000}},
    {" ft ft. foot feet ' ′ ’ ", {ROUSE_LENGTH, 3048, 10000}},
    {" fpm ", {ROUSE_SPEED, 3048, 600000}},
    {" fps ", {ROUSE_SPEED, 3048, 10000}},
    {" mph ", {ROUSE_SPEED, 44704, 100000}},
    {" deg degree degrees ° ", {ROUSE_ANGLE, M_PI, 180}},
    {" rad ", {ROUSE_ANGLE, 1, 1}},
    {" % ", {ROUSE_NUMBER, 1, 100}},
};

static const struct {
    const char *noun, *example, *choice;
    const char *terms; /* an example of several, if it may have them */
} dimensions[] = {
    [ROUSE_NUMBER] = {"a plain number", "0.5", "no unit", NULL},
    [ROUSE_TIME] = {"a time", "2.5 s", "ms, s, min, h or d", "1 h 30 min"},
    [ROUSE_LENGTH] = {"a length", "2.5 m", "mm, cm, m, km, in or ft", "39 ft 6 in"},
    [ROUSE_SPEED] = {"a speed", "0.5 m/s", "m/s, m/min, km/h or ft/min", NULL},
    [ROUSE_ACCELERATION] = {"an acceleration", "0.3 m/s2", "m/s2 or ft/s2", NULL},
    [ROUSE_ANGLE] = {"an angle", "90 deg", "deg or rad", NULL},
};

static bool find_simple_unit(const char *name, size_t length, unit *found)
{
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        for (const char *known = units[i].names + 1; *known; known = strchr(known, ' ') + 1) {
            if (strncasecmp(known, name, length) == 0 && known[length] == ' ') {
                *found = units[i].meaning;
                return true;
            }
        }
    }
    return false;
}

static bool find_unit(const char *name, unit *found)
{
    static const char *const squares[] = {"2", "^2", "**2", "²", "/s", "/S", NULL};
    const char *slash = strchr(name, '/');
    if (!slash)
        return find_simple_unit(name, strlen(name), found);

    const char *after_square;
    const char *end = text_split(slash + 1, squares, &after_square);
    unit length;
    unit time;
    if (!find_simple_unit(name, (size_t)(slash - name), &length) || length.dimension != ROUSE_LENGTH ||
        !find_simple_unit(slash + 1, (size_t)(end - slash - 1), &time) || time.dimension != ROUSE_TIME)
        return false;

    *found = (unit){ROUSE_SPEED, length.times * time.over, length.over * time.times};
    if (!after_square)
        return true;
    if (*end == '/')
        time = (unit){ROUSE_TIME, 1, 1};
    *found = (unit){ROUSE_ACCELERATION, found->times * time.over, found->over * time.times};
    return *after_square == '\0';
}

/* The end of the decimal number at `text`; `text` itself if there is none. strtod() alone would take nan and 0x10. */
static const char *number_end(const char *text)
{
    const char *digits = text + (*text == '-' || *text == '+');
    const char *end = text_skip_digits(digits);
    if (*end == '.' && (end > digits || text_is_digit(end[1])))
        end = text_skip_digits(end + 1);
    if (end == digits)
        return text;

    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
        if (text_is_digit(*exponent))
            end = text_skip_digits(exponent);
    }
    return end;
}

/* Refuses the ways of writing a number that go on where number_end() stops. */
static bool check_number_end(const rouse_field *field, const char *end)
{
    if (*end == ',' && text_is_digit(end[1]))
        return rouse_refuse_field(field, "a number takes no comma; write decimals with a point, as in 0.5, and "
                                         "thousands with nothing between them");
    if (*end == ':' && text_is_digit(end[1]))
        return rouse_refuse_field(field, "a clock time is not read here; write it as in 1 h 30 min");
    bool parts_thousands = *end == '\'' ? text_skip_digits(end + 1) == end + 4 : *end && strchr(" _.", *end);
    if (parts_thousands && text_is_digit(end[1]))
        return rouse_refuse_field(field, "write the number in one piece, with nothing between its thousands");
    return true;
}

/* Copies the unit at `text` without its spaces. In a time or a length, a digit begins the next term, as in
 * `1 h 30 min` or `39'-6"`. */
static const char *take_unit(const char *text, rouse_dimension dimension, char name[LONGEST_UNIT])
{
    size_t length = 0;
    for (text = text_skip_spaces(text); *text && length + 1 < LONGEST_UNIT; text++) {
        if (dimensions[dimension].terms && text_is_digit(*text) && !memchr(name, '/', length))
            break;
        if (dimension == ROUSE_LENGTH && *text == '-' && text_is_digit(text[1]) && length > 0 && name[0] == '\'')
            continue;
        bool beside_sign = length > 0 && (name[length - 1] == '/' || text[1] == '/');
        if (!text_is_space(*text))
            name[length++] = *text;
        else if (!beside_sign && !text_is_space(text[1]) && text[1] && !text_is_digit(text[1]))
            name[length++] = '_'; /* so that `m s` is not `ms` */
    }
    name[length] = '\0';
    return text;
}

static bool read_unit(const rouse_field *field, const char *name, rouse_dimension dimension, unit *found)
{
    const char *choice = dimensions[dimension].choice;
    *found = (unit){ROUSE_NUMBER, 1, 1};
    if (*name == '\0')
        return dimension == ROUSE_NUMBER || rouse_refuse_field(field, "the unit is missing; add %s", choice);
    if (!find_unit(name, found))
        return rouse_refuse_field(field, "the unit is not known; use %s", choice);
    if (found->dimension != dimension)
        return rouse_refuse_field(field, "that is %s, and %s is needed; use %s", dimensions[found->dimension].noun,
                                  dimensions[dimension].noun, choice);
    return true;
}

/* Values in mm, cm and ms, or in mm/s, run to thousands far more often than to three decimals. */
static bool is_fine_unit(const char *name)
{
    unit first;
    return find_simple_unit(name, strcspn(name, "/"), &first) && first.dimension != ROUSE_NUMBER && first.times == 1 &&
           first.over > 1;
}

/* `last_unit` is the size of the unit of the term before, which this one's must be below. */
static bool read_term(const rouse_field *field, const char **text, rouse_dimension dimension, double *last_unit,
                      double *value)
{
    const char *end = number_end(*text);
    if (end == *text)
        return rouse_refuse_field(field, "%s is needed, such as %s", dimensions[dimension].noun,
                                  dimensions[dimension].example);

    const char *number_text = *text;
    double number = strtod(number_text, NULL);
    char name[LONGEST_UNIT];
    unit found;
    *text = take_unit(end, dimension, name);
    if (!check_number_end(field, end) || !read_unit(field, name, dimension, &found))
        return false;
    if (found.times / found.over >= *last_unit)
        return rouse_refuse_field(field, "one %s is needed, with its larger units first, as in %s",
                                  strchr(dimensions[dimension].noun, ' ') + 1,
                                  dimensions[dimension].terms ? dimensions[dimension].terms
                                                              : dimensions[dimension].example);
    if (is_fine_unit(name) && number_marks_of(number_text).doubtful)
        return rouse_refuse_field(field, NUMBER_IN_DOUBT);

    *last_unit = found.times / found.over;
    *value = number * found.times / found.over;
    return true;
}

bool rouse_read_quantity(const rouse_field *field, rouse_dimension dimension, double *value)
{
    const char *text = text_skip_spaces(field->text);
    double sign = *text == '-' ? -1 : 1;
    double sum = 0;
    double last_unit = INFINITY;
    do {
        double term = 0;
        if (!read_term(field, &text, dimension, &last_unit, &term))
            return false;
        sum += sign * fabs(term);
    } while (*text);

    if (!isfinite(sum))
        return rouse_refuse_field(field, "the number is too large to hold; use a smaller one");
    *value = sum;
    return true;
}

bool rouse_read_whole(const rouse_field *field, int64_t low, int64_t high, int64_t *value)
{
    const char *text = text_skip_spaces(field->text);
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    bool read = end > text && errno == 0;
    if (read && *end != '.' && !check_number_end(field, end))
        return false;

    /* Scripts write 4.0, but 4.000 may mean four thousand. */
    if (read && strncmp(end, ".0", 2) == 0)
        end += 2;
    if (!read || *text_skip_spaces(end) || number < low || number > high)
        return rouse_refuse_field(field, "a whole number from %" PRId64 " to %" PRId64 " is needed", low, high);
    *value = number;
    return true;
}
