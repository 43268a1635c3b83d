#include "api/loading.h"

#include "api/options.h"
#include "base/spelling.h"
#include "base/text.h"
#include "model/run.h"
#include "model/setting.h"

#include <inttypes.h>
#include <stdlib.h>

static const rouse_load_options no_options;

bool keep_text(const char **text, arena *memory, rouse_problem *problem)
{
    if (!*text)
        return true;
    *text = arena_copy_text(memory, *text);
    return *text || rouse_fail_no_memory(problem);
}

bool check_seed(uint64_t seed, rouse_problem *problem)
{
    return seed <= INT64_MAX ||
           rouse_refuse(problem, (rouse_place){0}, "the seed is too large; give one from 0 to %" PRId64, INT64_MAX);
}

/* ---- The kind ---- */

/* Lists them all. The one that is spelled most like a wrong one is seldom the one that was meant. */
static const char *advise_extensions(const rouse_kind *const *kinds, spelling *search)
{
    *search = (spelling){.word = ""};
    for (; *kinds; kinds++)
        if ((*kinds)->extensions)
            spelling_offer_all(search, (*kinds)->extensions);
    return spelling_advice(search, "see --help");
}

static const rouse_kind *kind_without_file(const rouse_load_options *options, rouse_request *request,
                                           rouse_problem *problem)
{
    const rouse_kind *const *kinds = options->kind ? (const rouse_kind *const[]){options->kind, NULL} : request->kinds;
    for (const rouse_kind *const *kind = kinds; *kind; kind++) {
        request->path = file_among(*kind, options->options);
        request->is_only_options = request->path != NULL;
        if (request->path || !(*kind)->extensions)
            return *kind;
    }
    spelling search;
    rouse_refuse(problem, (rouse_place){0}, "the model is missing; name its file, and for its extension %s",
                 advise_extensions(kinds, &search));
    return NULL;
}

/* Begins the request, which borrows its text. */
static const rouse_kind *choose_kind(const char *path, const rouse_load_options *options, rouse_request *request,
                                     rouse_problem *problem)
{
    *request = (rouse_request){.path = path,
                               .encoding = options->encoding && *options->encoding ? options->encoding : NULL,
                               .remote = options->remote,
                               .kinds = options->kinds ? options->kinds : rouse_kinds};
    if (has_problem(problem))
        return NULL;
    if (!path)
        return kind_without_file(options, request, problem);

    const rouse_kind *kind = options->kind ? options->kind : rouse_kind_of_file(request, problem);
    spelling search;
    if (!kind)
        rouse_refuse(problem, (rouse_place){.file = path},
                     "the extension tells the kind of model, and this one is not known; %s",
                     advise_extensions(request->kinds, &search));
    return kind;
}

const rouse_kind *rouse_choose_kind(const char *path, const rouse_load_options *options, rouse_problem *problem)
{
    rouse_request request;
    return choose_kind(path, options ? options : &no_options, &request, problem);
}

/* ---- The request ---- */

static bool read_sets(const char *const *texts, arena *memory, rouse_request *request, rouse_problem *problem)
{
    request->set_count = count_texts(texts);
    rouse_setting *sets = arena_take(memory, request->set_count, sizeof *sets);
    if (!sets)
        return rouse_fail_no_memory(problem);
    request->sets = sets;
    for (size_t i = 0; i < request->set_count; i++) {
        rouse_field field = {"--set", texts[i], .problem = problem};
        if (!keep_text(&field.text, memory, problem) ||
            !setting_read(&field, "PATH=VALUE, as in --set out.time=2s", memory, &sets[i]))
            return false;
    }
    return true;
}

/* A kind that has an `until` of its own reads the horizon itself, because its description depends on it. */
static bool read_options(const char *const *texts, arena *memory, model_source *self, rouse_problem *problem)
{
    const rouse_kind *kind = self->kind;
    rouse_setting *options =
        options_read(texts, kind->options, text_format(memory, "a %s model", kind->name), memory, problem);
    if (!options)
        return false;
    self->request.options = options;
    self->request.option_count = count_texts(texts);
    if (!self->until || !find_option(kind->options, "until"))
        return true;
    if (rouse_option_value(&self->request, "until"))
        return rouse_refuse(problem, (rouse_place){0}, "--until is given twice; keep one");
    options[self->request.option_count++] = (rouse_setting){.name = "until", .value = self->until};
    self->until = NULL;
    return true;
}

static bool keep_kinds(rouse_request *request, arena *memory, rouse_problem *problem)
{
    size_t count = 0;
    while (request->kinds[count])
        count++;
    request->kinds = arena_copy(memory, request->kinds, count + 1, sizeof(const rouse_kind *));
    return request->kinds || rouse_fail_no_memory(problem);
}

bool source_read(const char *path, const rouse_load_options *options, arena *memory, model_source *result,
                 rouse_problem *problem)
{
    rouse_request *request = &result->request;
    result->kind = choose_kind(path, options, request, problem);
    result->until = options->until;
    return result->kind && keep_text(&request->path, memory, problem) &&
           keep_text(&request->encoding, memory, problem) && keep_text(&result->until, memory, problem) &&
           keep_kinds(request, memory, problem) && read_sets(options->sets, memory, request, problem) &&
           read_options(options->options, memory, result, problem);
}

const char *source_name(const model_source *self, const char *given)
{
    return given ? given : self->request.path ? self->request.path : self->kind->name;
}

/* ---- The model ---- */

static bool read_model(rouse_loaded *self, rouse_problem *problem)
{
    const model_source *source = &self->source;
    if (!model_read(source->kind, &source->request, &self->model, problem))
        return false;
    double until;
    if (model_choose_horizon(source->kind, &self->model, source->request.path, source->until, false, &until, problem))
        return true;
    model_release(source->kind, &self->model);
    return false;
}

rouse_loaded *rouse_load(const char *path, const rouse_load_options *options, rouse_problem *problem)
{
    rouse_loaded *self = calloc(1, sizeof *self);
    if (!self) {
        rouse_fail_no_memory(problem);
        return NULL;
    }
    if (source_read(path, options ? options : &no_options, &self->memory, &self->source, problem) &&
        read_model(self, problem))
        return self;
    arena_release(&self->memory);
    free(self);
    return NULL;
}

void rouse_unload(rouse_loaded *model)
{
    if (!model)
        return;
    model_release(model->source.kind, &model->model);
    arena_release(&model->memory);
    free(model);
}

const rouse_kind *rouse_loaded_kind(const rouse_loaded *model)
{
    return model->source.kind;
}

const rouse_model *rouse_loaded_model(const rouse_loaded *model)
{
    return &model->model;
}
