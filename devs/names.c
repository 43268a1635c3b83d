/* Names, paths and the random streams that they key. An unnamed model costs no text and no place in the table. */
#include "devs/hash.h"
#include "devs/kernel.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    FIRST_TABLE_SIZE = 64,
    NUMBER_SIZE = 24
};

static uint32_t *chain_of(const devs_sim *sim, uint64_t path_hash)
{
    return &sim->names.chains[path_hash & (sim->names.size - 1)];
}

static void enter(devs_sim *sim, uint32_t index)
{
    uint32_t *chain = chain_of(sim, sim->records.items[index].path_hash);
    sim->records.items[index].next = *chain;
    *chain = index;
}

static bool grow_table(devs_sim *sim)
{
    size_t size = sim->names.size ? sim->names.size * 2 : FIRST_TABLE_SIZE;
    uint32_t *chains = calloc(size, sizeof *chains);
    if (!chains)
        return false;

    free(sim->names.chains);
    sim->names.chains = chains;
    sim->names.size = size;
    for (uint32_t index = 0; index < sim->blocks.count; index++) {
        if (sim->records.items[index].name)
            enter(sim, index);
    }
    return true;
}

/* The index of the child with that name, or 0. */
static uint32_t find_named(const devs_sim *sim, uint32_t parent, const char *name, uint64_t path_hash)
{
    uint32_t index = sim->names.size ? *chain_of(sim, path_hash) : 0;
    while (index) {
        const kernel_record *record = &sim->records.items[index];
        if (record->path_hash == path_hash && record->parent == parent && strcmp(record->name, name) == 0)
            break;
        index = record->next;
    }
    return index;
}

bool kernel_give_name(devs_context *model, const char *name)
{
    devs_sim *sim = model->sim;
    kernel_record *record = kernel_record_of(model);
    uint64_t parent_hash = sim->records.items[record->parent].path_hash;
    if (!name) {
        record->path_hash = hash_number(parent_hash, kernel_serial(model));
        return true;
    }

    record->path_hash = hash_text(parent_hash, name);
    uint32_t namesake = find_named(sim, record->parent, name, record->path_hash);
    if (namesake) {
        kernel_fault(sim, sim->blocks.items[namesake], "a second model is given this name; rename one");
        return false;
    }
    if (sim->names.count < sim->names.size || grow_table(sim))
        record->name = strdup(name);
    if (!record->name) {
        kernel_no_memory(sim);
        return false;
    }
    sim->names.count++;
    enter(sim, kernel_index(model->key));
    return true;
}

void kernel_forget_name(devs_context *model)
{
    devs_sim *sim = model->sim;
    kernel_record *record = kernel_record_of(model);
    if (!record->name)
        return;

    uint32_t *link = chain_of(sim, record->path_hash);
    while (*link != kernel_index(model->key))
        link = &sim->records.items[*link].next;
    *link = record->next;

    sim->names.count--;
    free(record->name);
    record->name = NULL;
}

static void write_number(const devs_context *model, char number[NUMBER_SIZE])
{
    snprintf(number, NUMBER_SIZE, "#%" PRIu64, kernel_serial(model));
}

static bool goes_by(const devs_context *unnamed, const char *name)
{
    size_t length = strlen(unnamed->layout->kind.name);
    if (strncmp(name, unnamed->layout->kind.name, length) != 0)
        return false;

    char number[NUMBER_SIZE];
    write_number(unnamed, number);
    return strcmp(name + length, number) == 0;
}

static uint32_t find_unnamed(const devs_sim *sim, uint32_t parent, const char *name)
{
    for (uint32_t index = 1; index < sim->blocks.count; index++) {
        const kernel_record *record = &sim->records.items[index];
        const devs_context *model = sim->blocks.items[index];
        if (!record->name && record->parent == parent && !(model->flags & KERNEL_RETIRED) && goes_by(model, name))
            return index;
    }
    return 0;
}

devs_model devs_find(const devs_sim *sim, devs_model parent, const char *name)
{
    if (!name || !kernel_resolve(sim, parent))
        return (devs_model){0};

    uint32_t index = find_named(sim, parent.index, name, hash_text(sim->records.items[parent.index].path_hash, name));
    if (!index && strchr(name, '#'))
        index = find_unnamed(sim, parent.index, name);
    return index ? kernel_handle(sim->blocks.items[index]) : (devs_model){0};
}

/* ---- Paths ---- */

static void append(char *buffer, size_t size, const char *text)
{
    size_t length = strlen(buffer);
    snprintf(buffer + length, size - length, "%s", text);
}

static void append_path(const devs_context *model, char *buffer, size_t size)
{
    const kernel_record *record = kernel_record_of(model);
    if (record->parent) {
        append_path(model->sim->blocks.items[record->parent], buffer, size);
        append(buffer, size, "/");
    }
    if (record->name) {
        append(buffer, size, record->name);
        return;
    }

    char number[NUMBER_SIZE];
    write_number(model, number);
    append(buffer, size, model->layout->kind.name);
    append(buffer, size, number);
}

const char *devs_path(const devs_sim *sim, devs_model model, char *buffer, size_t size)
{
    if (size == 0)
        return buffer;

    buffer[0] = '\0';
    const devs_context *found = kernel_resolve(sim, model);
    if (!found)
        append(buffer, size, model.generation ? "(retired)" : "(outside)");
    else if (model.index == 0)
        append(buffer, size, "(root)");
    else
        append_path(found, buffer, size);
    return buffer;
}

kernel_path kernel_path_of(const devs_context *model)
{
    kernel_path path;
    devs_path(model->sim, kernel_handle(model), path.text, sizeof path.text);
    return path;
}

/* ---- Streams ---- */

static devs_random stream_of(const devs_sim *sim, uint64_t path_hash, const char *purpose)
{
    return devs_random_from(hash_text(hash_number(sim->stream_key, path_hash), purpose));
}

devs_random devs_stream(const devs_context *ctx, const char *purpose)
{
    return stream_of(ctx->sim, kernel_record_of(ctx)->path_hash, purpose);
}

devs_random devs_model_stream(const devs_sim *sim, devs_model model, const char *name, const char *purpose)
{
    const devs_context *owner = kernel_resolve(sim, model);
    uint64_t path_hash = owner ? kernel_record_of(owner)->path_hash : 0;

    /* The constant keeps this stream apart from that of a child with the same name. */
    return stream_of(sim, hash_text(path_hash ^ HASH_GOLDEN, name), purpose);
}

devs_random devs_named_stream(const devs_sim *sim, const char *name, const char *purpose)
{
    return devs_model_stream(sim, devs_root(sim), name, purpose);
}
