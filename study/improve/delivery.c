#include "study/improve/delivery.h"

#include "base/folders.h"
#include "base/problem.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define NEW_FOLDER_MODE 0777

/* Files that only some answers need are gathered in memory, one at a time, for the command to write. */
typedef struct delivery {
    improvement *owner;
    const char *name; /* of the open one */
    FILE *file;
    char *content;
    size_t size;
    int copies;
    traffic_changed_files changes;
} delivery;

static bool make_folder(inquiry *owner, const char *folder)
{
    char *path = text_format(&owner->memory, "%s/", folder);
    if (!path)
        return rouse_fail_no_memory(owner->problem);
    return folders_make(path, NEW_FOLDER_MODE) || problem_with_file(owner->problem, path, "make this folder", errno);
}

bool delivery_open(improvement *self, main_files *files)
{
    inquiry *owner = self->inquiry;
    const char *paths[] = {text_format(&owner->memory, "%s/improved.sumocfg", self->folder),
                           text_format(&owner->memory, "%s/improved.add.xml", self->folder)};
    FILE *opened[2];
    if (!paths[0] || !paths[1])
        return rouse_fail_no_memory(owner->problem);
    if (!runner_agree(owner->runner, !runner_is_leader(owner->runner) || make_folder(owner, self->folder)) ||
        !inquiry_open_outputs(owner, paths, 2, opened))
        return false;
    *files = (main_files){opened[0], opened[1]};
    return true;
}

/* ---- Further files ---- */

/* The content must live as long as the inquiry. */
static bool hand_over(const delivery *self, const char *name, const char *content, size_t size)
{
    inquiry *owner = self->owner->inquiry;
    late_file late = {text_format(&owner->memory, "%s/%s", self->owner->folder, name), content, size,
                      owner->result.files};
    late_file *kept = arena_copy(&owner->memory, &late, 1, sizeof late);
    if (!kept || !late.path || !content)
        return rouse_fail_no_memory(owner->problem);
    owner->result.files = kept;
    return true;
}

static bool close_file(delivery *self)
{
    if (!self->file)
        return true;
    bool is_whole = !ferror(self->file);
    is_whole = fclose(self->file) == 0 && is_whole && self->content;
    const char *content = is_whole ? arena_copy(&self->owner->inquiry->memory, self->content, self->size, 1) : NULL;
    free(self->content);
    self->file = NULL;
    return hand_over(self, self->name, content, self->size);
}

/* NULL after a problem. */
static FILE *open_file(delivery *self, const char *name)
{
    if (!close_file(self))
        return NULL;
    self->name = name;
    self->file = name ? open_memstream(&self->content, &self->size) : NULL;
    if (!self->file)
        rouse_fail_no_memory(self->owner->inquiry->problem);
    return self->file;
}

static FILE *open_copy(void *data, bool is_route_file)
{
    delivery *self = data;
    arena *memory = &self->owner->inquiry->memory;
    const char **list = is_route_file ? &self->changes.routes : &self->changes.additionals;
    const char *name = text_format(memory, "improved-%d.%s.xml", ++self->copies, is_route_file ? "rou" : "add");
    *list = name ? text_format(memory, "%s%s%s", *list, **list ? "," : "", name) : NULL;
    return open_file(self, *list ? name : NULL);
}

/* ---- Scenarios ---- */

static bool write_signals(const improvement *self, FILE *file, const proposal *network, const traffic_programs *signals)
{
    return file && (traffic_write_programs(file, signals, signal_count_of(network)) ||
                    rouse_fail_no_memory(self->inquiry->problem));
}

static bool write_options(const improvement *self, FILE *file, const traffic_changed_files *changes)
{
    return file && traffic_write_configuration(file, &self->inquiry->request, self->proposals[0].at[DEMAND_GIVEN].model,
                                               changes, self->inquiry->problem);
}

static bool write_changed_network(delivery *self)
{
    const improvement *owner = self->owner;
    const proposal *present = &owner->proposals[0];
    const proposal *chosen = owner->chosen;
    traffic_carried_files job = {&owner->inquiry->request, scenario_of(present), scenario_of(chosen), open_copy, self};
    self->changes.network = "improved.net.xml";
    self->changes.routes = self->changes.additionals = "";
    if (!hand_over(self, self->changes.network, chosen->network_text, chosen->network_size) ||
        !traffic_carry_files(&job, owner->inquiry->problem))
        return false;

    traffic_changed_files retimed = {.programs = "retimed.add.xml"};
    return write_signals(owner, open_file(self, retimed.programs), present,
                         present->is_confirmed ? present->signals : traffic_programs_of(scenario_of(present))) &&
           write_options(owner, open_file(self, "retimed.sumocfg"), &retimed);
}

bool delivery_write(improvement *self, const main_files *files)
{
    if (!files->configuration)
        return true;

    delivery state = {self, .changes = {.programs = "improved.add.xml"}};
    const proposal *network = self->chosen ? self->chosen : self->proposals;
    bool is_written = (network == self->proposals || write_changed_network(&state)) &&
                      write_signals(self, files->programs, network,
                                    self->chosen ? network->signals : traffic_programs_of(scenario_of(network))) &&
                      write_options(self, files->configuration, &state.changes);
    return close_file(&state) && is_written;
}
