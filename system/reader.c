#include "base/text.h"
#include "base/text_file.h"
#include "model/run.h"
#include "system/reading.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

void *take(reading *self, arena *memory, size_t count, size_t size)
{
    void *taken = arena_take(memory, count, size);
    if (!taken)
        rouse_fail_no_memory(self->problem);
    return taken;
}

const char *print(reading *self, arena *memory, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *text = text_format_list(memory, format, values);
    va_end(values);
    if (!text)
        rouse_fail_no_memory(self->problem);
    return text;
}

/* Whether a line begins with the key. */
static bool has_top_key(const char *text, const char *key)
{
    for (const char *at = text; (at = strstr(at, key)); at++)
        if ((at == text || at[-1] == '\n' || at[-1] == '\r') && *text_skip_spaces(at + strlen(key)) == ':')
            return true;
    return false;
}

/* A layout is seldom parsed for this, and a pipe, which can be read only once, is taken for a layout. */
bool system_recognises(const rouse_request *request, rouse_problem *problem)
{
    struct stat file;
    if (stat(request->path, &file) != 0 || !S_ISREG(file.st_mode))
        return false;

    rouse_problem own = {0};
    arena memory = {0};
    document_source source = {request->path, true, text_file_read(request->path, request->encoding, &own)};
    bool is_system = source.text && (strstr(source.text, "part") || strstr(source.text, "couple")) &&
                     !has_top_key(source.text, "equipment");
    const node *root = is_system ? document_parse(&source, &memory, &own) : NULL;
    if (root)
        is_system = root->shape == NODE_MAP && !document_find(root, "equipment") &&
                    (document_find(root, "parts") || document_find(root, "part") || document_find(root, "couple"));
    free(source.text);
    arena_release(&memory);
    if (own.blame != ROUSE_SYSTEM_FAILED)
        return is_system;
    *problem = own;
    return false;
}

/* Tells each leaf which of its inputs make nothing of their own. */
static bool list_fed_inputs(reading *self, const part_draft *leaf)
{
    const port_list *inputs = &leaf->plan->ports[INPUTS];
    const char **fed = take(self, self->memory, (size_t)inputs->count + 1, sizeof *fed);
    leaf->part->model.fed = fed;
    for (int at = 0; fed && at < inputs->count; at++)
        if (inputs->plans[at].coupled_depth != NOT_COUPLED)
            *fed++ = inputs->plans[at].name;
    return fed != NULL;
}

/* The input whose arrivals the setting governs, or NULL. Some kinds take names in any letter case. */
static const port_plan *input_timed_by(const part_draft *leaf, const char *setting)
{
    const char *dot = strrchr(setting, '.');
    const char *const *key = leaf->part->kind->arrival_keys;
    while (dot && key && *key && strcasecmp(*key, dot + 1) != 0)
        key++;
    if (!dot || !key || !*key)
        return NULL;

    size_t length = (size_t)(dot - setting);
    const port_list *inputs = &leaf->plan->ports[INPUTS];
    const port_plan *found = NULL;
    for (const port_plan *each = inputs->plans; each < inputs->plans + inputs->count; each++)
        if (strlen(each->name) == length && (found ? strncmp : strncasecmp)(each->name, setting, length) == 0)
            found = each;
    return found;
}

/* A system's file may keep such a change, for when it runs alone and the input is not coupled. */
static bool refuse_idle_changes(reading *self, const part_draft *leaf)
{
    for (const change *each = leaf->changes; each; each = each->next) {
        const port_plan *input = each->place.file ? NULL : input_timed_by(leaf, each->setting.name);
        if (input && input->coupled_depth != NOT_COUPLED)
            return rouse_refuse(self->problem, place_of_change(self, each),
                                "'%s.%s' is coupled, and makes nothing of its own, so this has no effect; change the "
                                "part that feeds it",
                                leaf->full_name, input->name);
    }
    return true;
}

static bool read_tree(reading *self, system_draft *whole)
{
    for (size_t i = 0; i < self->request->set_count; i++) {
        rouse_setting given = self->request->sets[i];
        if (!add_change(self, &whole->changes, (change){.setting = given, .whole = given.name}))
            return false;
    }
    if (!read_outline(self, whole) || !read_leaves(self) || !learn_ports(self))
        return false;
    for (int at = self->system_count - 1; at >= 0; at--)
        if (!read_couplings(self, self->systems[at]))
            return false;
    for (int at = 0; at < self->leaf_count; at++)
        if (!list_fed_inputs(self, self->leaves[at]) || !refuse_idle_changes(self, self->leaves[at]))
            return false;
    return gather_files(self);
}

bool system_read(const rouse_request *request, rouse_model *model, rouse_problem *problem)
{
    system_plan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return rouse_fail_no_memory(problem);

    reading self = {.request = request, .problem = problem, .memory = &plan->memory};
    system_draft whole = {.plan = plan, .model = model, .path = request->path, .prefix = ""};
    model->description = plan;
    bool is_read = read_tree(&self, &whole);
    for (int at = 0; at < self.system_count; at++)
        name_map_release(&self.systems[at]->part_names);
    arena_release(&self.scratch);
    if (!is_read)
        system_free(model);
    return is_read;
}

static void free_leaves(system_plan *plan)
{
    for (int at = 0; at < plan->structure.part_count; at++) {
        if (plan->plans[at].inner)
            free_leaves(plan->plans[at].inner);
        else if (plan->plans[at].is_read)
            model_release(plan->parts[at].kind, &plan->parts[at].model);
    }
}

void system_free(rouse_model *model)
{
    system_plan *plan = model->description;
    free_leaves(plan);
    arena_release(&plan->memory);
    free(plan);
}
