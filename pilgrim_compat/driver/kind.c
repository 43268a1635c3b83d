#include "pilgrim_compat/driver/kind.h"

#include "pilgrim_compat/driver/build.h"
#include "pilgrim_compat/driver/description.h"
#include "pilgrim_compat/driver/host.h"
#include "pilgrim_compat/driver/parts.h"
#include "pilgrim_compat/driver/symbols.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const char *const extensions[] = {".c", ".cpp", ".cc", ".cxx", NULL};

static const rouse_option options[] = {
    {"language", "en|ru", "write the report of modend() in this language (default: the locale's)"}, {0}};

static model_entry *linked_entry;

static report_language language_of_locale(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        const char *locale = getenv(variables[i]);
        if (locale && *locale)
            return strncasecmp(locale, "ru", 2) == 0 ? REPORT_RUSSIAN : REPORT_ENGLISH;
    }
    return REPORT_ENGLISH;
}

static bool read_language(const rouse_request *request, description *self, rouse_problem *problem)
{
    rouse_field field = {"--language", rouse_option_value(request, "language"), .problem = problem};
    if (!field.text)
        self->language = language_of_locale();
    else if (strcasecmp(field.text, "ru") == 0)
        self->language = REPORT_RUSSIAN;
    else if (strcasecmp(field.text, "en") == 0)
        self->language = REPORT_ENGLISH;
    else
        return rouse_refuse_field(&field, "write en or ru");
    return true;
}

static bool read_overrides(const rouse_request *request, description *self, rouse_problem *problem)
{
    self->override_count = request->set_count;
    self->overrides = arena_take(&self->memory, request->set_count, sizeof *self->overrides);
    if (!self->overrides)
        return rouse_fail_no_memory(problem);
    for (size_t i = 0; i < request->set_count; i++)
        if (!argument_read(&request->sets[i], &self->overrides[i], problem))
            return false;
    return true;
}

static bool compile(rouse_model *model, rouse_problem *problem)
{
    description *self = model->description;
    const sources *all = sources_read(self->path, self->encoding, &self->memory, problem);
    if (!all)
        return false;
    built_model built;
    self->object = build_object(all, &built, &self->memory, problem);
    if (self->object < 0)
        return false;
    const char **headers = arena_take(&self->memory, all->count + built.header_count, sizeof *headers);
    if (!headers || !built.compiler)
        return rouse_fail_no_memory(problem);

    for (size_t i = 1; i < all->count; i++)
        headers[i - 1] = all->items[i].path;
    for (size_t i = 0; i < built.header_count; i++)
        headers[all->count - 1 + i] = built.headers[i];
    model->inputs = headers;
    model->compiler = built.compiler;
    self->folder = all->folder;
    self->file_count = all->count;
    self->is_cpp = all->is_cpp;
    self->ignores_timer = !object_may_use(self->object, "pilgrim_timer");
    return true;
}

static void free_model(rouse_model *model)
{
    description *self = model->description;
    if (self->object >= 0)
        close(self->object);
    arena_release(&self->memory);
    free(self);
}

static bool read_model(const rouse_request *request, rouse_model *model, rouse_problem *problem)
{
    description *self = malloc(sizeof *self);
    if (!self)
        return rouse_fail_no_memory(problem);

    *self = (description){.object = -1,
                          .linked = request->path ? NULL : linked_entry,
                          .path = request->path,
                          .encoding = request->encoding};
    model->description = self;
    model->ticks_per_unit = 1; /* the coarsest; a horizon is checked again once modbeg() has chosen the tick */
    if (read_language(request, self, problem) && read_overrides(request, self, problem) &&
        (self->linked || compile(model, problem)))
        return true;

    free_model(model);
    return false;
}

static json_t *describe(const rouse_model *model, rouse_summary *summary)
{
    const description *self = model->description;
    const char *language = self->is_cpp ? "C++" : "C";
    rouse_add_figure(summary, "Checked", "that it compiles; only a run tries the text of its nodes");
    if (self->linked)
        return json_object();
    return json_pack("{s:s, s:I}", "language", language, "files", (json_int_t)self->file_count);
}

const rouse_kind pilgrim_kind = {.name = "pilgrim",
                                 .extensions = extensions,
                                 .options = options,
                                 .trace_subject = "transact",
                                 .trace_place = "node",
                                 .traces_visits = true,
                                 .read = read_model,
                                 .free_model = free_model,
                                 .describe = describe,
                                 .build = parts_build,
                                 .status = parts_status,
                                 .measure = parts_measure,
                                 .end_warmup = parts_end_warmup,
                                 .free_run = parts_free_run,
                                 .perform = host_perform,
                                 .main_metrics =
                                     (const char *const[]){"nodes.*.mean_time", "nodes.*.load", "nodes.*.saldo",
                                                           "nodes.*.defic", "nodes.*.path", NULL}};

rouse_kind pilgrim_linked_kind(int (*entry)(void))
{
    rouse_kind kind = pilgrim_kind;
    kind.extensions = NULL;
    kind.build = NULL; /* there can be no fresh copy of it */
    linked_entry = entry;
    return kind;
}
