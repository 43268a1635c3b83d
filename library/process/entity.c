/* An entity's memory is only ever used for another entity, so an offer that has been overtaken can still be checked. */
#include "library/process/entity.h"

#include "base/pool.h"

#include <math.h>
#include <string.h>

typedef struct entity_store {
    process_entity *spare;
    pool attributes;
    uint64_t created, tickets;
    arena memory;
} entity_store;

static void release_store(void *state)
{
    arena_release(&((entity_store *)state)->memory);
}

static const devs_class store_class = {.state_size = sizeof(entity_store), .release = release_store};

uint64_t entity_new_ticket(devs_sim *sim)
{
    entity_store *store = devs_shared(sim, &store_class);
    return store ? ++store->tickets : 1;
}

process_entity *process_create(devs_sim *sim, const char *type)
{
    entity_store *store = devs_shared(sim, &store_class);
    process_entity *entity = !store         ? NULL
                             : store->spare ? store->spare
                                            : arena_take(&store->memory, 1, sizeof *entity);
    if (!entity) {
        devs_fail_no_memory(sim);
        return NULL;
    }
    store->spare = entity->next;
    *entity = (process_entity){.id = ++store->created, .created = devs_clock(sim), .type = type};
    return entity;
}

/* Contents join the list of those to dispose of, so batches may nest to any depth. */
void process_dispose(devs_sim *sim, process_entity *entity)
{
    entity_store *store = devs_shared(sim, &store_class);
    if (!store || !entity)
        return;
    for (entity->next = NULL; entity;) {
        process_entity *rest = entity->next;
        while (entity->contents) {
            process_entity *member = entity->contents;
            entity->contents = member->next;
            member->next = rest;
            rest = member;
        }
        while (entity->attributes) {
            process_attribute *first = entity->attributes;
            entity->attributes = first->next;
            pool_give(&store->attributes, first, sizeof *first);
        }
        entity->ticket = 0;
        entity->next = store->spare;
        store->spare = entity;
        entity = rest;
    }
}

static bool is_named(const process_attribute *attribute, const char *name)
{
    return attribute->name == name || strcmp(attribute->name, name) == 0;
}

const process_attribute *process_attribute_of(const process_entity *entity, const char *name)
{
    const process_attribute *found = entity->attributes;
    while (found && !is_named(found, name))
        found = found->next;
    return found;
}

static void set_attribute(devs_sim *sim, process_entity *entity, process_attribute value)
{
    process_attribute **slot = &entity->attributes;
    while (*slot && !is_named(*slot, value.name))
        slot = &(*slot)->next;
    value.next = *slot ? (*slot)->next : NULL;
    entity_store *store = *slot ? NULL : devs_shared(sim, &store_class);
    if (store)
        *slot = pool_take_from(&store->attributes, &store->memory, sizeof value);
    if (*slot)
        **slot = value;
    else
        devs_fail_no_memory(sim);
}

void process_set_number(devs_sim *sim, process_entity *entity, const char *name, double number)
{
    set_attribute(sim, entity, (process_attribute){.name = name, .number = number});
}

void process_set_text(devs_sim *sim, process_entity *entity, const char *name, const char *text)
{
    set_attribute(sim, entity, (process_attribute){.name = name, .text = text, .number = NAN});
}

process_entity *process_copy(devs_sim *sim, const process_entity *original)
{
    process_entity *copy = process_create(sim, original->type);
    if (!copy)
        return NULL;
    copy->created = original->created;
    copy->length = original->length;
    copy->width = original->width;
    copy->height = original->height;
    for (const process_attribute *each = original->attributes; each; each = each->next)
        set_attribute(sim, copy, *each);
    return copy;
}
