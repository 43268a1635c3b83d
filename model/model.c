/* What holds for a model of any kind before it runs. */
#include "base/clock_time.h"
#include "model/parameters.h"
#include "model/run.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define DEFAULT_SEED 1
#define DEFAULT_TICKS_PER_UNIT 1000000000

/* A round number a little short of the end of the clock. */
#define LAST_TICK 9.2e18

const char *rouse_option_value(const rouse_request *request, const char *name)
{
    for (size_t i = 0; i < request->option_count; i++)
        if (strcmp(request->options[i].name, name) == 0)
            return request->options[i].value;
    return NULL;
}

bool rouse_input_is_fed(const rouse_model *model, const char *input)
{
    for (const char *const *name = model->fed; name && *name; name++)
        if (strcmp(*name, input) == 0)
            return true;
    return false;
}

static bool has_extension(const char *path, const char *const *extensions)
{
    size_t length = strlen(path);
    for (; extensions && *extensions; extensions++)
        if (length >= strlen(*extensions) && strcasecmp(path + length - strlen(*extensions), *extensions) == 0)
            return true;
    return false;
}

const rouse_kind *rouse_kind_of_file(const rouse_request *request, rouse_problem *problem)
{
    for (const rouse_kind *const *kind = request->kinds; kind && *kind && problem->blame == ROUSE_NO_PROBLEM; kind++)
        if (has_extension(request->path, (*kind)->extensions) &&
            (!(*kind)->recognises || (*kind)->recognises(request, problem)))
            return *kind;
    return NULL;
}

json_t *rouse_json_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

rouse_phrase model_time(const rouse_kind *kind, double time)
{
    if (kind->in_seconds)
        return rouse_duration(time);

    rouse_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.10g", time);
    return phrase;
}

bool model_check_horizon(const rouse_model *model, bool in_seconds, const rouse_field *field, double until)
{
    const char *unit = in_seconds ? " s" : "";
    double limit = LAST_TICK / (double)model->ticks_per_unit;
    if (!(until > model->begin))
        return rouse_refuse_field(field, "a run must end after it begins, at %g%s; give a later time", model->begin,
                                  unit);
    if (until > limit)
        return rouse_refuse_field(field, "that is past the limit of the clock, %g%s; choose a shorter run", limit,
                                  unit);
    return true;
}

bool model_read_horizon(const rouse_model *model, bool in_seconds, const rouse_field *field, double *until)
{
    bool is_read = in_seconds && clock_time_is_meant(field->text)
                       ? clock_time_read(field, until)
                       : rouse_read_quantity(field, in_seconds ? ROUSE_TIME : ROUSE_NUMBER, until);
    return is_read && model_check_horizon(model, in_seconds, field, *until);
}

bool model_choose_horizon(const rouse_kind *kind, const rouse_model *model, const char *path, const char *given,
                          bool must_end, double *until, rouse_problem *problem)
{
    *until = model->until;
    if (given &&
        !model_read_horizon(model, kind->in_seconds, &(rouse_field){"--until", given, .problem = problem}, until))
        return false;
    char reason[512];
    if (!must_end || *until < INFINITY || !kind->is_endless || !kind->is_endless(model, reason, sizeof reason))
        return true;
    return rouse_refuse(problem, (rouse_place){path, 1, 1},
                        "the run would never end, because %s; give it an end, as in --until %s", reason,
                        kind->in_seconds ? "8h" : "1000");
}

static bool read_description(const rouse_kind *kind, const rouse_request *request, rouse_model *model,
                             rouse_problem *problem)
{
    if (!kind->read)
        return request->set_count == 0 ||
               rouse_refuse(problem, (rouse_place){0}, "this model has nothing to set; leave out %s",
                            rouse_setting_option(request->sets));
    return kind->read(request, model, problem) ||
           rouse_refuse(problem, (rouse_place){.file = request->path}, "the model cannot be read");
}

static bool read_with_parameters(const rouse_kind *kind, const rouse_request *request, rouse_model *model,
                                 rouse_problem *problem)
{
    rouse_request rest = *request;
    rest.set_count = 0;
    const void *values = model->parameters = parameters_read(kind->parameters, request, problem);
    if (values && read_description(kind, &rest, model, problem)) {
        model->parameters = values; /* `read` may have replaced the whole model */
        return true;
    }
    parameters_free(values);
    return false;
}

bool model_read(const rouse_kind *kind, const rouse_request *request, rouse_model *model, rouse_problem *problem)
{
    *model = (rouse_model){.seed = DEFAULT_SEED,
                           .until = kind->until != 0 ? kind->until : INFINITY,
                           .ticks_per_unit = DEFAULT_TICKS_PER_UNIT};
    if (!(kind->parameters ? read_with_parameters : read_description)(kind, request, model, problem))
        return false;

    rouse_phrase until = model_time(kind, model->until);
    rouse_field field = {"the model's horizon", until.text, {.file = request->path}, problem};
    if (model->until == INFINITY || model_check_horizon(model, kind->in_seconds, &field, model->until))
        return true;

    model_release(kind, model);
    return false;
}

void model_release(const rouse_kind *kind, rouse_model *model)
{
    if (kind->free_model)
        kind->free_model(model);
    if (kind->parameters)
        parameters_free(model->parameters);
}
