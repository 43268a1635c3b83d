#include "library/conveyor/writer/outline.h"

#include "base/text.h"

#include <string.h>
#include <yaml.h>

/* The depth of a node counts the collections around it. */
enum {
    SECTION_DEPTH = 1,
    ITEM_DEPTH = 2
};

typedef struct walk {
    const char *text, *cursor, *section;
    size_t characters; /* before the cursor */
    size_t last_end;   /* of what was written; a block has no closing sign */
    size_t top_nodes, section_node, most_items;
    int depth;
    outline *found;
} walk;

/* libyaml counts characters. The cursor never goes back. */
static size_t advance_to(walk *self, yaml_mark_t mark)
{
    for (; self->characters < mark.index && *self->cursor; self->characters++)
        text_next(&self->cursor);
    return (size_t)(self->cursor - self->text);
}

static bool is_in_section(const walk *self)
{
    return self->section_node > 0 && self->top_nodes == self->section_node;
}

static void begin_node(walk *self, const yaml_event_t *event, size_t start)
{
    outline *found = self->found;
    if (self->depth == 0 && event->type == YAML_MAPPING_START_EVENT)
        found->is_in_braces = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    if (self->depth == ITEM_DEPTH && is_in_section(self) && found->count < self->most_items)
        found->items[found->count++].start = start;
    if (self->depth != SECTION_DEPTH)
        return;

    if (++self->top_nodes == 1)
        found->first_key = start;
    if (self->top_nodes % 2 == 1 && event->type == YAML_SCALAR_EVENT &&
        strcmp((const char *)event->data.scalar.value, self->section) == 0)
        self->section_node = self->top_nodes + 1;
    if (is_in_section(self)) {
        found->value.start = start;
        found->is_bracketed =
            event->type == YAML_SEQUENCE_START_EVENT && event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    }
}

static void end_node(const walk *self)
{
    outline *found = self->found;
    if (self->depth == SECTION_DEPTH && is_in_section(self))
        found->value.end = self->last_end > found->value.start ? self->last_end : found->value.start;
    if (self->depth == ITEM_DEPTH && is_in_section(self) && found->count > 0)
        found->items[found->count - 1].end = self->last_end;
}

static void take_event(walk *self, const yaml_event_t *event)
{
    bool opens = event->type == YAML_MAPPING_START_EVENT || event->type == YAML_SEQUENCE_START_EVENT;
    bool closes = event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT;
    bool is_leaf = event->type == YAML_SCALAR_EVENT || event->type == YAML_ALIAS_EVENT;
    if (opens || is_leaf)
        begin_node(self, event, advance_to(self, event->start_mark));
    if ((closes || is_leaf) && event->end_mark.index > event->start_mark.index) {
        self->last_end = advance_to(self, event->end_mark);
        while (self->last_end > 0 && text_is_space(self->text[self->last_end - 1]))
            self->last_end--;
    }
    self->depth += (int)opens - (int)closes;
    if (closes || is_leaf)
        end_node(self);
}

bool outline_find(arena *memory, const char *text, const char *section, size_t most_items, outline *found)
{
    yaml_parser_t parser;
    *found = (outline){.items = arena_take(memory, most_items, sizeof *found->items)};
    if (!found->items || !yaml_parser_initialize(&parser))
        return false;
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));

    walk self = {.text = text, .cursor = text, .section = section, .most_items = most_items, .found = found};
    bool has_ended = false;
    for (yaml_event_t event; !has_ended && yaml_parser_parse(&parser, &event); yaml_event_delete(&event)) {
        has_ended = event.type == YAML_STREAM_END_EVENT;
        take_event(&self, &event);
    }
    yaml_parser_delete(&parser);
    return has_ended;
}
