/* Reads the parts that are models of other kinds, on one clock. */
#include "base/spelling.h"
#include "base/text.h"
#include "model/run.h"
#include "system/reading.h"

#include <math.h>
#include <string.h>

typedef struct leaf_request {
    rouse_request request;
    rouse_setting *sets, *options;
} leaf_request;

static const rouse_option *option_of(const rouse_kind *kind, const char *name)
{
    for (const rouse_option *option = kind->options; option && option->name; option++)
        if (strcmp(option->name, name) == 0)
            return option;
    return NULL;
}

static bool refuse_option(reading *self, const rouse_kind *kind, const change *given)
{
    spelling search = {.word = given->setting.name};
    for (const rouse_option *option = kind->options; option && option->name; option++)
        spelling_offer(&search, option->name);
    return rouse_refuse(self->problem, given->place, "a %s model has no option '%.200s'; %s", kind->name, search.word,
                        kind->options ? spelling_advice(&search, "--help lists them") : "change its values with `set`");
}

/* Each of the names between commas. */
static const char *paths_from(reading *self, rouse_place place, const char *written)
{
    const char *paths = "";
    for (const char *rest = written; paths && rest;) {
        const char *start = rest;
        const char *name = text_trimmed(&self->scratch, start, text_split(start, WORDS(","), &rest));
        const char *path = name ? path_from(self, place, name) : NULL;
        paths = path ? print(self, &self->scratch, "%s%s%s", paths, *paths ? "," : "", path) : NULL;
    }
    return paths;
}

/* It replaces an earlier one of its name. */
static bool put_option(reading *self, leaf_request *asked, const char *name, const char *value)
{
    size_t at = 0;
    while (at < asked->request.option_count && strcmp(asked->options[at].name, name) != 0)
        at++;
    asked->request.option_count += at == asked->request.option_count;
    asked->options[at] = (rouse_setting){.name = name, .value = value ? print(self, self->memory, "%s", value) : NULL};
    return asked->options[at].value || rouse_fail_no_memory(self->problem);
}

static bool put_change(reading *self, leaf_request *asked, const rouse_kind *kind, const change *given)
{
    const rouse_option *option = option_of(kind, given->setting.name);
    const char *value = given->setting.value;
    if (option && !option->value)
        return strcmp(value, "false") == 0 || put_option(self, asked, option->name, "");
    if (option && given->place.file && strncmp(option->value, "FILE", strlen("FILE")) == 0 && strcmp(value, "-") != 0)
        return put_option(self, asked, option->name, paths_from(self, given->place, value));
    if (option)
        return put_option(self, asked, option->name, value);
    if (given->is_option)
        return refuse_option(self, kind, given);

    rouse_setting *set = &asked->sets[asked->request.set_count++];
    *set = (rouse_setting){.name = print(self, self->memory, "%s", given->setting.name),
                           .value = print(self, self->memory, "%s", value)};
    return set->name && set->value;
}

/* Hands on one of the system's own options, if the part's kind has it too. */
static bool share_option(reading *self, leaf_request *asked, const rouse_kind *kind, const char *name,
                         const char *value)
{
    return !value || !option_of(kind, name) || put_option(self, asked, name, value);
}

static bool share_time(reading *self, leaf_request *asked, const rouse_part *part, const char *name, double time)
{
    char text[32];
    snprintf(text, sizeof text, "%.17g", time / part->unit);
    return share_option(self, asked, part->kind, name, isfinite(time) ? text : NULL);
}

/* Where the message speaks of this change as of a part of the command line, or NULL. */
static const char *mention_of(reading *self, const char *message, const char *lead, const change *given)
{
    const char *spelled = print(self, &self->scratch, "%s%s", lead, given->setting.name);
    const char *found = spelled ? strstr(message, spelled) : NULL;
    return found && strchr("=:, ", found[strlen(spelled)]) ? found : NULL;
}

/* The part's reader takes every change for one of the command line, and knows only the end of its name. */
static bool refuse_leaf(reading *self, const part_draft *leaf, const rouse_problem *own)
{
    const change *blamed = NULL;
    for (const change *each = leaf->changes; each && own->blame == ROUSE_BAD_INPUT; each = each->next)
        if (mention_of(self, own->message, option_of(leaf->part->kind, each->setting.name) ? "--" : "--set ", each))
            blamed = each;
    if (!blamed && (own->placed || own->blame != ROUSE_BAD_INPUT)) {
        *self->problem = *own;
        return false;
    }

    const char *message = own->message;
    const char *lead =
        blamed ? print(self, &self->scratch, "--set %s=%s: ", blamed->setting.name, blamed->setting.value) : NULL;
    message += lead && strncmp(message, lead, strlen(lead)) == 0 ? strlen(lead) : 0;
    return rouse_refuse(self->problem, blamed ? place_of_change(self, blamed) : leaf->place, "in the part '%s', %s",
                        leaf->full_name, message);
}

/* `begin` is INFINITY to leave the part its own. */
static bool read_leaf(reading *self, const part_draft *leaf, double begin, double until)
{
    rouse_part *part = leaf->part;
    size_t room = 3; /* for the options that are shared */
    for (const change *each = leaf->changes; each; each = each->next)
        room++;
    leaf_request asked = {.sets = take(self, self->memory, room, sizeof *asked.sets),
                          .options = take(self, self->memory, room, sizeof *asked.options)};
    if (!asked.sets || !asked.options)
        return false;
    asked.request = (rouse_request){.path = part->path,
                                    .encoding = self->request->encoding,
                                    .sets = asked.sets,
                                    .options = asked.options,
                                    .kinds = self->request->kinds};
    for (const change *each = leaf->changes; each; each = each->next)
        if (!put_change(self, &asked, part->kind, each))
            return false;
    if (!share_option(self, &asked, part->kind, "output-prefix", rouse_option_value(self->request, "output-prefix")) ||
        !share_time(self, &asked, part, "begin", begin) || !share_time(self, &asked, part, "until", until))
        return false;

    rouse_problem own = {0};
    if (leaf->plan->is_read)
        model_release(part->kind, &part->model);
    leaf->plan->is_read = model_read(part->kind, &asked.request, &part->model, &own);
    return leaf->plan->is_read || refuse_leaf(self, leaf, &own);
}

/* ---- The clock ---- */

/* An option overrules the file. */
static rouse_field clock_field(const reading *self, rouse_field written, const char *option)
{
    const char *given = rouse_option_value(self->request, option + strlen("--"));
    return given ? (rouse_field){option, given, .problem = self->problem} : written;
}

static bool read_begin(const rouse_field *field, double *begin)
{
    return !field->text || (rouse_read_quantity(field, ROUSE_TIME, begin) &&
                            (*begin >= 0 || rouse_refuse_field(field, "it cannot be negative")));
}

/* A kind that can be told when to begin has times of day, even if they count from 0. */
static bool keeps_time_of_day(const rouse_part *part)
{
    return part->model.begin != 0 || option_of(part->kind, "begin");
}

/* The earliest that a part states, or 0. */
static bool find_begin(const reading *self, double *begin)
{
    *begin = INFINITY;
    for (int at = 0; at < self->leaf_count; at++) {
        const rouse_part *part = self->leaves[at]->part;
        if (keeps_time_of_day(part))
            *begin = fmin(*begin, part->model.begin * part->unit);
    }
    for (int at = 1; at < self->system_count; at++) {
        double stated = INFINITY;
        if (!read_begin(&self->systems[at]->begin, &stated))
            return false;
        *begin = fmin(*begin, stated);
    }
    *begin = isfinite(*begin) ? *begin : 0;
    return true;
}

/* A part that would begin too late for the system's horizon is told so in its own words, which name no line. */
static bool read_all_leaves(reading *self, const rouse_field *until_field, double until)
{
    for (int at = 0; at < self->leaf_count; at++) {
        const part_draft *leaf = self->leaves[at];
        if (read_leaf(self, leaf, INFINITY, until))
            continue;
        rouse_problem first = *self->problem;
        *self->problem = (rouse_problem){0};
        if (isfinite(until) && strstr(first.message, "--until") && read_leaf(self, leaf, INFINITY, INFINITY) &&
            leaf->part->model.begin * leaf->part->unit >= until)
            return rouse_refuse_field(
                until_field, "that is a time on the clock, and the part '%s' begins only at %s; give a later one",
                leaf->full_name, rouse_duration(leaf->part->model.begin * leaf->part->unit).text);
        *self->problem = first;
        return false;
    }
    return true;
}

static bool read_seed(const system_draft *whole)
{
    int64_t seed = (int64_t)whole->model->seed;
    bool is_read = !whole->seed.text || rouse_read_whole(&whole->seed, 0, INT64_MAX, &seed);
    whole->model->seed = (uint64_t)seed;
    return is_read;
}

bool read_leaves(reading *self)
{
    const system_draft *whole = self->systems[0];
    rouse_model *model = whole->model;
    rouse_field begin = clock_field(self, whole->begin, "--begin");
    rouse_field until = clock_field(self, whole->until, "--until");
    if (!read_seed(whole) || !read_begin(&begin, &model->begin) ||
        (until.text && !model_read_horizon(model, true, &until, &model->until)) ||
        !read_all_leaves(self, &until, model->until) || (!begin.text && !find_begin(self, &model->begin)))
        return false;
    if (until.text
            ? !model_check_horizon(model, true, &until, model->until)
            : begin.text && !model_check_horizon(&(rouse_model){.begin = -1, .ticks_per_unit = model->ticks_per_unit},
                                                 true, &begin, model->begin))
        return false;

    for (int at = 0; at < self->leaf_count; at++) {
        rouse_part *part = self->leaves[at]->part;
        if (keeps_time_of_day(part) && part->model.begin * part->unit < model->begin &&
            !read_leaf(self, self->leaves[at], model->begin, model->until))
            return false;
        if (part->kind->in_seconds)
            part->model.begin = fmax(part->model.begin, model->begin);
    }
    for (int at = 1; at < self->system_count; at++) {
        rouse_model *inner = self->systems[at]->model;
        inner->seed = model->seed;
        inner->begin = model->begin;
        inner->until = model->until;
        inner->ticks_per_unit = model->ticks_per_unit;
    }
    return true;
}
