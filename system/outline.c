/* The files of systems, as far as which parts they have and what is to be changed in each. */
#include "base/same_file.h"
#include "base/spelling.h"
#include "base/text.h"
#include "system/reading.h"

#include <errno.h>
#include <rouse/summary.h>
#include <string.h>
#include <unistd.h>

#define SYSTEM_FORMAT 1
#define LONGEST_NAME 100
#define SHORTEST_UNIT 1e-6 /* in seconds: a thousand ticks */
#define LONGEST_UNIT 1e8

part_draft *find_part(reading *self, system_draft *system, const char *name, rouse_place place)
{
    int found = name_map_find(&system->part_names, name);
    if (found >= 0)
        return &system->parts[found];

    spelling search = {.word = name};
    for (int at = 0; at < system->plan->structure.part_count; at++)
        spelling_offer(&search, system->plan->parts[at].name);
    rouse_refuse(self->problem, place, "there is no part '%.200s%.200s'; %s", system->prefix, name,
                 spelling_advice(&search, "correct the name"));
    return NULL;
}

/* ---- Listing the parts ---- */

static bool check_name(reading *self, const node *name)
{
    if (*name->text && strlen(name->text) <= LONGEST_NAME && !strpbrk(name->text, "./\\=>#*") &&
        !text_is_space(*name->text) && !text_is_space(name->text[strlen(name->text) - 1]))
        return true;
    return rouse_refuse(self->problem, name->place,
                        "'%.*s' cannot name a part; use a name within the limit of %d bytes, without . / \\ = > # or *",
                        LONGEST_NAME, name->text, LONGEST_NAME);
}

/* A key of the part itself becomes a change too, so that a later --set overrules it. */
static bool add_own_key(reading *self, part_draft *draft, const entry *given, const char *key)
{
    rouse_field field;
    return !given || (document_field(given, &field, self->problem) &&
                      add_change(self, &draft->changes,
                                 (change){{.name = key, .value = field.text}, key, field.place, false, NULL}));
}

static bool list_part(reading *self, system_draft *system, int at, const entry *given)
{
    part_draft *draft = &system->parts[at];
    *draft =
        (part_draft){.part = &system->plan->parts[at], .plan = &system->plan->plans[at], .place = given->key->place};
    draft->part->name = print(self, self->memory, "%s", given->key->text);
    draft->full_name = print(self, &self->scratch, "%s%s", system->prefix, given->key->text);
    if (!check_name(self, given->key) || !draft->part->name || !draft->full_name)
        return false;
    if (!name_map_put(&system->part_names, draft->part->name, at))
        return rouse_fail_no_memory(self->problem);

    const node *keys = given->value;
    if (keys->shape != NODE_MAP)
        return add_own_key(self, draft, given, "file");
    return document_has_only_keys(keys, WORDS("file", "unit", "set", "options"), "a part", self->problem) &&
           add_own_key(self, draft, document_find(keys, "file"), "file") &&
           add_own_key(self, draft, document_find(keys, "unit"), "unit") &&
           add_changes(self, draft, document_find(keys, "set"), false) &&
           add_changes(self, draft, document_find(keys, "options"), true);
}

static bool list_parts(reading *self, system_draft *system)
{
    const entry *section = document_find(system->root, "parts");
    const node *parts = document_collection(section, NODE_MAP, "parts: {plant: line.yaml}", self->problem);
    if (!parts || parts->count == 0)
        return rouse_refuse(self->problem, (section ? section->key : system->root)->place,
                            "the system has no parts; name them, as in `parts: {plant: line.yaml}`");
    if (parts->count > (size_t)(MOST_PARTS - self->part_count))
        return rouse_refuse(self->problem, parts->entries[MOST_PARTS - self->part_count].key->place,
                            "with this one, the system and those in it pass the limit of %s parts; join some of "
                            "them into one model",
                            rouse_count(MOST_PARTS).text);

    system_plan *plan = system->plan;
    plan->structure.parts = plan->parts = take(self, self->memory, parts->count, sizeof *plan->parts);
    plan->plans = take(self, self->memory, parts->count, sizeof *plan->plans);
    system->parts = take(self, &self->scratch, parts->count, sizeof *system->parts);
    if (!plan->parts || !plan->plans || !system->parts)
        return false;

    plan->structure.part_count = (int)parts->count;
    self->part_count += (int)parts->count;
    for (int at = 0; at < plan->structure.part_count; at++)
        if (!list_part(self, system, at, &parts->entries[at]))
            return false;
    return true;
}

/* ---- Changes ---- */

static bool change_own_key(reading *self, system_draft *system, const change *given)
{
    const char *key = given->setting.name;
    rouse_place place = place_of_change(self, given);
    rouse_field *field = strcmp(key, "until") == 0   ? &system->until
                         : strcmp(key, "begin") == 0 ? &system->begin
                         : strcmp(key, "seed") == 0  ? &system->seed
                                                     : NULL;
    if (!field)
        return rouse_refuse(self->problem, place, "say which part '%.200s' belongs to, as in %s%s.%.200s", key,
                            system->prefix, system->plan->parts->name, key);
    *field = (rouse_field){key, given->setting.value, place, self->problem};
    return true;
}

static bool hand_down_changes(reading *self, system_draft *system)
{
    for (const change *each = system->changes; each; each = each->next) {
        const char *dot = strchr(each->setting.name, '.');
        if (each->is_option)
            return rouse_refuse(self->problem, each->place,
                                "a system has no options; give them to its parts, as in `set: {roads.scale: 2}`");
        if (!dot) {
            if (!change_own_key(self, system, each))
                return false;
            continue;
        }
        const char *name = print(self, &self->scratch, "%.*s", (int)(dot - each->setting.name), each->setting.name);
        part_draft *part = name ? find_part(self, system, name, place_of_change(self, each)) : NULL;
        change rest = *each;
        rest.setting.name = dot + 1;
        if (!part || !add_change(self, &part->changes, rest))
            return false;
    }
    return true;
}

/* Removes all changes of that name, and gives the last as a field. It has no text if there is none. */
static rouse_field take_change(reading *self, part_draft *draft, const char *key, rouse_place *written)
{
    rouse_field field = {.name = key, .problem = self->problem};
    for (change **slot = &draft->changes; *slot;) {
        change *each = *slot;
        bool is_it = !each->is_option && strcmp(each->setting.name, key) == 0;
        if (is_it) {
            field.text = each->setting.value;
            field.place = place_of_change(self, each);
            *written = each->place;
            *slot = each->next;
        } else {
            slot = &each->next;
        }
    }
    return field;
}

static bool check_clock_is_left(reading *self, const part_draft *draft)
{
    for (const change *each = draft->changes; each; each = each->next)
        if (strcmp(each->setting.name, "until") == 0 || strcmp(each->setting.name, "seed") == 0)
            return rouse_refuse(self->problem, place_of_change(self, each),
                                "a part has the system's %s, so nothing would change; set that", each->setting.name);
    return true;
}

/* ---- Finding what each part is ---- */

static bool refuse_extension(reading *self, const rouse_field *file)
{
    spelling search = {.word = ""};
    for (const rouse_kind *const *kind = self->request->kinds; kind && *kind; kind++)
        if ((*kind)->extensions)
            spelling_offer_all(&search, (*kind)->extensions);
    return rouse_refuse_field(file, "the extension tells the kind of model, and this one is not known; %s",
                              spelling_advice(&search, "see --help"));
}

static bool find_file(reading *self, const system_draft *system, part_draft *draft, struct stat *status)
{
    rouse_place written = {0};
    rouse_field file = take_change(self, draft, "file", &written);
    if (!file.text)
        return rouse_refuse(self->problem, draft->place, "the part '%s' has no file; add it, as in `file: line.yaml`",
                            draft->part->name);
    const char *path = draft->part->path = path_from(self, written, file.text);
    if (!path)
        return false;
    if (stat(path, status) != 0 || access(path, R_OK) != 0)
        return rouse_refuse(self->problem, file.place, "cannot read %.1000s: %s; check the path%s", path,
                            strerror(errno), written.file ? ", which begins at this file's folder" : "");
    if (!S_ISREG(status->st_mode))
        return rouse_refuse_field(&file, "that is no regular file; name the model's own file");
    for (; system; system = system->outer)
        if (is_same_file(status, &system->file))
            return rouse_refuse_field(&file, "that system would be a part of itself; name another file");

    rouse_request request = {.path = path, .encoding = self->request->encoding, .kinds = self->request->kinds};
    draft->part->kind = rouse_kind_of_file(&request, self->problem);
    return draft->part->kind || refuse_extension(self, &file);
}

static bool read_unit(reading *self, part_draft *draft)
{
    rouse_part *part = draft->part;
    rouse_field unit = take_change(self, draft, "unit", &(rouse_place){0});
    part->unit = 1;
    if (!unit.text)
        return part->kind->in_seconds ||
               rouse_refuse(self->problem, draft->place,
                            "a %s model does not say how long its unit of time is; give that, as in `%s: {file: ..., "
                            "unit: 1 min}`",
                            part->kind->name, part->name);
    if (!rouse_read_quantity(&unit, ROUSE_TIME, &part->unit))
        return false;
    if (part->kind->in_seconds && part->unit != 1)
        return rouse_refuse_field(&unit, "a %s model has units of its own; leave this out", part->kind->name);
    return (part->unit >= SHORTEST_UNIT && part->unit <= LONGEST_UNIT) ||
           rouse_refuse_field(&unit, "it must lie within the limits of %g s and %g s", SHORTEST_UNIT, LONGEST_UNIT);
}

static bool read_inner(reading *self, const system_draft *system, part_draft *draft)
{
    if (system->plan->depth == MOST_DEPTH - 1)
        return rouse_refuse(self->problem, draft->place,
                            "with this part, systems nest deeper than the limit of %d; list its parts further out",
                            MOST_DEPTH);
    system_plan *plan = take(self, self->memory, 1, sizeof *plan);
    const char *prefix = print(self, &self->scratch, "%s.", draft->full_name);
    draft->inner = take(self, &self->scratch, 1, sizeof *draft->inner);
    if (!plan || !prefix || !draft->inner)
        return false;

    plan->depth = system->plan->depth + 1;
    draft->part->model.description = draft->plan->inner = plan;
    *draft->inner = (system_draft){.plan = plan,
                                   .model = &draft->part->model,
                                   .outer = system,
                                   .path = draft->part->path,
                                   .prefix = prefix,
                                   .changes = draft->changes};
    return read_outline(self, draft->inner);
}

static bool identify_part(reading *self, const system_draft *system, part_draft *draft)
{
    if (!find_file(self, system, draft, &(struct stat){0}) || !read_unit(self, draft) ||
        !check_clock_is_left(self, draft))
        return false;
    if (draft->part->kind == &system_kind)
        return read_inner(self, system, draft);
    self->leaves[self->leaf_count++] = draft;
    return draft->part->kind->build ||
           rouse_refuse(self->problem, draft->place, "a %s model is a program of its own, and cannot be a part",
                        draft->part->kind->name);
}

static bool read_keys(reading *self, system_draft *system)
{
    const node *root = system->root;
    if (root->shape != NODE_MAP)
        return rouse_refuse(self->problem, (rouse_place){system->path, 1, 1},
                            "this is not a system, which is a map with the keys parts and couple");
    if (!document_has_format(root, SYSTEM_FORMAT, self->problem) ||
        !document_has_only_keys(root, WORDS("format", "begin", "until", "seed", "parts", "couple", "inputs", "outputs"),
                                "a system", self->problem))
        return false;
    document_field(document_find(root, "begin"), &system->begin, self->problem);
    document_field(document_find(root, "until"), &system->until, self->problem);
    document_field(document_find(root, "seed"), &system->seed, self->problem);
    return self->problem->blame == ROUSE_NO_PROBLEM;
}

bool read_outline(reading *self, system_draft *system)
{
    self->systems[self->system_count++] = system;
    system->model->structure = &system->plan->structure;
    system->root = document_read(system->path, self->request->encoding, &self->scratch, self->problem);
    stat(system->path, &system->file); /* it has just been read */
    if (!system->root || !read_keys(self, system) || !list_parts(self, system) || !hand_down_changes(self, system))
        return false;
    for (int at = 0; at < system->plan->structure.part_count; at++)
        if (!identify_part(self, system, &system->parts[at]))
            return false;
    return true;
}
