#include "model/parameters.h"

#include "base/distribution_text.h"
#include "base/spelling.h"
#include "base/text.h"
#include "model/json_building.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The user's struct ends it. */
typedef struct filled_table {
    arena memory;
    const char **texts; /* by row: the value as it was written */
    max_align_t values[];
} filled_table;

static filled_table *owner_of(const void *values)
{
    return (filled_table *)((const char *)values - offsetof(filled_table, values));
}

/* ---- One value ---- */

static bool read_bound(const rouse_parameter *row, const char *text, double *bound, rouse_problem *problem)
{
    char name[128];
    snprintf(name, sizeof name, "a bound of the parameter %s", row->name);
    return !text || rouse_read_quantity(&(rouse_field){name, text, .problem = problem}, row->dimension, bound);
}

static bool check_range(const rouse_parameter *row, const rouse_field *field, rouse_distribution value)
{
    double least = -INFINITY, most = INFINITY, above = -INFINITY;
    if (!read_bound(row, row->least, &least, field->problem) || !read_bound(row, row->most, &most, field->problem) ||
        !read_bound(row, row->above, &above, field->problem))
        return false;
    const char *verb = value.shape == ROUSE_FIXED ? "give" : "every draw must be";
    if (rouse_lowest(&value) < least)
        return rouse_refuse_field(field, "%s at least %s", verb, row->least);
    if (rouse_highest(&value) > most)
        return rouse_refuse_field(field, "%s at most %s", verb, row->most);
    return rouse_mean(&value) > above || rouse_refuse_field(field, "give more than %s", row->above);
}

static bool read_whole(const rouse_parameter *row, const rouse_field *field, void *member)
{
    bool is_int = row->type == ROUSE_INT_PARAMETER;
    int64_t least = is_int ? INT_MIN : INT64_MIN, most = is_int ? INT_MAX : INT64_MAX, value = 0;
    rouse_field low = {"a parameter's least", row->least, .problem = field->problem};
    rouse_field high = {"a parameter's most", row->most, .problem = field->problem};
    if ((low.text && !rouse_read_whole(&low, least, most, &least)) ||
        (high.text && !rouse_read_whole(&high, least, most, &most)) || !rouse_read_whole(field, least, most, &value))
        return false;
    if (is_int)
        *(int *)member = (int)value;
    else
        *(int64_t *)member = value;
    return check_range(row, field, rouse_fixed((double)value));
}

static bool read_truth(const rouse_field *field, bool *member)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        *member = i % 2 == 1;
        if (strcasecmp(field->text, words[i]) == 0)
            return true;
    }
    return rouse_refuse_field(field, "write true or false");
}

static bool read_member(const rouse_parameter *row, const rouse_field *field, filled_table *self)
{
    void *member = (char *)self->values + row->offset;
    switch (row->type) {
    case ROUSE_REAL_PARAMETER:
        return rouse_read_quantity(field, row->dimension, member) &&
               check_range(row, field, rouse_fixed(*(double *)member));
    case ROUSE_DISTRIBUTION_PARAMETER:
        return distribution_read(field, row->dimension, &self->memory, member) &&
               check_range(row, field, *(rouse_distribution *)member);
    case ROUSE_BOOL_PARAMETER:
        return read_truth(field, member);
    default:
        return read_whole(row, field, member);
    }
}

/* ---- The table ---- */

/* `origin` says, before the parameter's name, where the text is from. */
static bool take(const rouse_parameter *table, size_t row, const char *origin, const char *text, filled_table *self,
                 rouse_problem *problem)
{
    rouse_field field = {text_format(&self->memory, "%s %s", origin, table[row].name),
                         text_trimmed(&self->memory, text, text + strlen(text)), .problem = problem};
    self->texts[row] = field.text;
    return field.name && field.text ? read_member(&table[row], &field, self) : rouse_fail_no_memory(problem);
}

static bool take_setting(const rouse_parameter *table, const rouse_setting *set, filled_table *self,
                         rouse_problem *problem)
{
    spelling search = {.word = set->name};
    for (size_t row = 0; table[row].name; row++) {
        if (strcmp(table[row].name, set->name) == 0)
            return take(table, row, rouse_setting_option(set), set->value, self, problem);
        spelling_offer(&search, table[row].name);
    }
    return rouse_refuse(problem, (rouse_place){0}, "%s %.200s: the model has no such parameter; %s",
                        rouse_setting_option(set), set->name, spelling_advice(&search, "--help lists them"));
}

static bool fill(const rouse_parameter *table, const rouse_request *request, filled_table *self, rouse_problem *problem)
{
    size_t count = 0;
    while (table[count].name)
        count++;
    self->texts = arena_take(&self->memory, count, sizeof *self->texts);
    if (!self->texts)
        return rouse_fail_no_memory(problem);

    for (size_t row = 0; row < count; row++)
        if (table[row].initial && !take(table, row, "the default of", table[row].initial, self, problem))
            return false;
    for (size_t i = 0; i < request->set_count; i++)
        if (!take_setting(table, &request->sets[i], self, problem))
            return false;
    for (size_t row = 0; row < count; row++)
        if (!self->texts[row])
            return rouse_refuse(problem, (rouse_place){0}, "%s has no default; give --set %s=VALUE", table[row].name,
                                table[row].name);
    return true;
}

const void *parameters_read(const rouse_parameter *table, const rouse_request *request, rouse_problem *problem)
{
    for (const rouse_parameter *row = table; row->name; row++) {
        if (row->struct_size != table->struct_size || row->offset >= row->struct_size) {
            rouse_refuse(problem, (rouse_place){0},
                         "the parameter %s is no member of the table's one struct; begin its row with ROUSE_PARAMETER",
                         row->name);
            return NULL;
        }
    }
    filled_table *self = calloc(1, sizeof *self + table->struct_size);
    if (!self) {
        rouse_fail_no_memory(problem);
        return NULL;
    }
    if (fill(table, request, self, problem))
        return self->values;
    parameters_free(self->values);
    return NULL;
}

void parameters_free(const void *values)
{
    if (!values)
        return;
    arena_release(&owner_of(values)->memory);
    free(owner_of(values));
}

/* ---- Showing ---- */

static json_t *value_json(const rouse_parameter *row, const void *member, const char *text)
{
    switch (row->type) {
    case ROUSE_REAL_PARAMETER:
        return json_real(*(const double *)member);
    case ROUSE_INT_PARAMETER:
        return json_integer(*(const int *)member);
    case ROUSE_INT64_PARAMETER:
        return json_integer(*(const int64_t *)member);
    case ROUSE_BOOL_PARAMETER:
        return json_boolean(*(const bool *)member);
    default:
        return json_string(text);
    }
}

static void add_range(const rouse_parameter *row, rouse_summary *summary)
{
    const char *low = row->above ? row->above : row->least;
    const char *before_high = low ? " to " : "up to ";
    rouse_add_cell(summary, "%s%s%s%s",
                   !low         ? ""
                   : row->above ? "above "
                                : "from ",
                   low ? low : "", row->most ? before_high : "", row->most ? row->most : "");
}

json_t *parameters_describe(const rouse_parameter *table, const void *values, rouse_summary *summary)
{
    json_t *all = json_object();
    rouse_add_table(
        summary, "Parameters",
        (const rouse_column[]){{"Name", false}, {"Value", false}, {"Range", false}, {"Meaning", false}, {0}});
    for (const rouse_parameter *row = table; row->name; row++) {
        const char *text = owner_of(values)->texts[row - table];
        rouse_add_cell(summary, "%s", row->name);
        rouse_add_cell(summary, "%s", text);
        add_range(row, summary);
        rouse_add_cell(summary, "%s", row->help ? row->help : "");
        all = with(all, row->name, value_json(row, (const char *)values + row->offset, text));
    }
    return all;
}
