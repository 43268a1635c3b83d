#include "api/results.h"

#include "report/text_report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct rouse_results {
    rouse_ending ending;
    json_t *document;
    char *text;
    size_t text_size;
};

/* Returns the stream of the text, or NULL if memory is short. finish() follows in any case. */
static FILE *begin(rouse_results **self, json_t *document, run_ending ending)
{
    *self = document ? calloc(1, sizeof **self) : NULL;
    if (!*self)
        return NULL;
    (*self)->document = json_incref(document);
    (*self)->ending = ending == RUN_STOPPED       ? ROUSE_STOPPED
                      : ending == RUN_INTERRUPTED ? ROUSE_INTERRUPTED
                                                  : ROUSE_DONE;
    return open_memstream(&(*self)->text, &(*self)->text_size);
}

static rouse_results *finish(rouse_results *self, FILE *text, rouse_problem *problem)
{
    bool is_whole = text && !ferror(text);
    if (text && fclose(text) == 0 && is_whole && self->text)
        return self;
    rouse_results_free(self);
    rouse_fail_no_memory(problem);
    return NULL;
}

rouse_results *results_from_check(const char *name, const rouse_kind *kind, const outcome *result,
                                  rouse_problem *problem)
{
    rouse_results *self;
    FILE *text = begin(&self, result->document, result->ending);
    if (text)
        report_check(text, name, kind, result);
    return finish(self, text, problem);
}

rouse_results *results_from_run(const char *name, const rouse_kind *kind, const outcome *result, rouse_problem *problem)
{
    rouse_results *self;
    FILE *text = begin(&self, result->document, result->ending);
    if (text)
        report_run(text, name, kind, result->seed, result);
    return finish(self, text, problem);
}

rouse_results *results_from_inquiry(const char *name, const char *heading, const outcome *result,
                                    rouse_problem *problem)
{
    rouse_results *self;
    FILE *text = begin(&self, result->document, result->ending);
    if (text)
        report_inquiry(text, name, heading, result);
    return finish(self, text, problem);
}

rouse_results *results_from_nothing(rouse_problem *problem)
{
    rouse_results *self;
    json_t *empty = json_object();
    FILE *text = begin(&self, empty, RUN_DONE);
    json_decref(empty);
    return finish(self, text, problem);
}

rouse_ending rouse_results_ending(const rouse_results *results)
{
    return results->ending;
}

json_t *rouse_results_json(const rouse_results *results)
{
    return results->document;
}

const char *rouse_results_text(const rouse_results *results)
{
    return results->text;
}

static const json_t *member_named(const json_t *whole, const char *name, size_t length)
{
    if (!json_is_array(whole))
        return json_object_getn(whole, name, length);
    bool is_position = length > 0 && strspn(name, "0123456789") == length;
    return is_position ? json_array_get(whole, strtoul(name, NULL, 10)) : NULL;
}

/* A key may have dots of its own, so each dot is tried as the end of one. */
static double number_at(const json_t *whole, const char *path)
{
    for (size_t length = strcspn(path, ".");; length += 1 + strcspn(path + length + 1, ".")) {
        const json_t *member = member_named(whole, path, length);
        if (!path[length])
            return json_is_number(member) ? json_number_value(member) : NAN;
        double found = member ? number_at(member, path + length + 1) : NAN;
        if (!isnan(found))
            return found;
    }
}

double rouse_results_number(const rouse_results *results, const char *path)
{
    return number_at(json_object_get(results->document, "results"), path);
}

void rouse_results_free(rouse_results *results)
{
    if (!results)
        return;
    json_decref(results->document);
    free(results->text);
    free(results);
}
