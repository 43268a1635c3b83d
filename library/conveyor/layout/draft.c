#include "library/conveyor/layout/draft.h"
#include "base/array.h"

#include <stdarg.h>
#include <string.h>

static void name_culprit(const conveyor_layout *layout, culprit blamed, char *text, size_t size)
{
    if (blamed.part == CONVEYOR_PART_EQUIPMENT && blamed.index < layout->equipment_count) {
        const equipment_plan *plan = &layout->equipment[blamed.index];
        (void)snprintf(text, size, "%s '%s': ", equipment_kind_name(plan), plan->id);
    } else if (blamed.part == CONVEYOR_PART_LOAD && blamed.index < layout->load_type_count) {
        (void)snprintf(text, size, "load '%s': ", layout->load_types[blamed.index].name);
    }
}

/* A message that fills its buffer may end inside a UTF-8 sequence. */
static void drop_cut_character(char *text, size_t size)
{
    size_t end = strlen(text);
    if (end + 1 < size)
        return;
    while (end > 0 && (unsigned char)text[end - 1] >= 0x80) {
        end--;
        if ((unsigned char)text[end] >= 0xC0)
            break;
    }
    text[end] = '\0';
}

bool draft_refuse(conveyor_layout *layout, culprit blamed, const char *format, ...)
{
    layout_draft *draft = layout->draft;
    if (draft->failed)
        return false;
    draft->failed = true;
    draft->error = (conveyor_error){.part = blamed.part, .index = blamed.index, .key = blamed.key};

    char *message = draft->error.message;
    size_t size = sizeof draft->error.message;
    name_culprit(layout, blamed, message, size);
    size_t used = strlen(message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message + used, size - used, format, arguments);
    va_end(arguments);
    drop_cut_character(message, size);
    return false;
}

bool draft_no_memory(conveyor_layout *layout)
{
    if (layout->draft->failed)
        return false;
    draft_refuse(layout, (culprit){.part = CONVEYOR_PART_LAYOUT}, "there is not enough memory for this layout");
    layout->draft->error.no_memory = true;
    return false;
}

bool draft_is_open(conveyor_layout *layout)
{
    if (layout->finished)
        return draft_refuse(layout, (culprit){.part = CONVEYOR_PART_LAYOUT},
                            "the layout is finished and cannot change; describe all of it before conveyor_finish()");
    return !layout->draft->failed;
}

static void *checked(conveyor_layout *layout, void *memory)
{
    if (!memory)
        draft_no_memory(layout);
    return memory;
}

void *draft_take(conveyor_layout *layout, size_t count, size_t size)
{
    return checked(layout, arena_take(&layout->draft->memory, count, size));
}

void *draft_copy(conveyor_layout *layout, const void *items, size_t count, size_t size)
{
    return checked(layout, arena_copy(&layout->draft->memory, items, count, size));
}

const char *draft_copy_text(conveyor_layout *layout, const char *text)
{
    return checked(layout, arena_copy_text(&layout->draft->memory, text));
}

void *draft_grow(conveyor_layout *layout, void *items, size_t count, size_t *capacity, size_t size)
{
    return checked(layout, array_grow(items, count, capacity, size));
}
