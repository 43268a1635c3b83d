#include "library/conveyor/writer/emit.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#define BLOCK_LEVELS_OF_A_FILE 2

/* The node's number in the document, or 0 if memory is short. The reader has bounded the depth. */
static int add_node(yaml_document_t *document, const node *value, int block_levels, bool quotes) // NOLINT(*-recursion)
{
    if (value->shape == NODE_TEXT)
        return yaml_document_add_scalar(document, NULL, (const yaml_char_t *)value->text, -1,
                                        quotes || value->quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                                                : YAML_ANY_SCALAR_STYLE);
    bool is_map = value->shape == NODE_MAP;
    bool is_block = block_levels > 0;
    int own = is_map ? yaml_document_add_mapping(document, NULL,
                                                 is_block ? YAML_BLOCK_MAPPING_STYLE : YAML_FLOW_MAPPING_STYLE)
                     : yaml_document_add_sequence(document, NULL,
                                                  is_block ? YAML_BLOCK_SEQUENCE_STYLE : YAML_FLOW_SEQUENCE_STYLE);
    for (size_t i = 0; own && i < value->count; i++) {
        int key = is_map ? add_node(document, value->entries[i].key, 0, quotes) : 1;
        int member = add_node(document, value->entries[i].value, block_levels - 1, quotes);
        if (!key || !member ||
            !(is_map ? yaml_document_append_mapping_pair(document, own, key, member)
                     : yaml_document_append_sequence_item(document, own, member)))
            return 0;
    }
    return own;
}

static bool dump(FILE *file, const node *root, emit_style style)
{
    yaml_emitter_t emitter;
    yaml_document_t document;
    if (!yaml_emitter_initialize(&emitter))
        return false;
    yaml_emitter_set_output_file(&emitter, file);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);

    bool is_dumped = false;
    if (yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1)) {
        if (add_node(&document, root, style == EMIT_FILE ? BLOCK_LEVELS_OF_A_FILE : 0, style == EMIT_JSON))
            is_dumped = yaml_emitter_dump(&emitter, &document) && yaml_emitter_flush(&emitter);
        else
            yaml_document_delete(&document);
    }
    yaml_emitter_delete(&emitter);
    return is_dumped;
}

const char *emit_yaml(arena *memory, const node *root, emit_style style)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (!file)
        return NULL;
    bool is_dumped = dump(file, root, style);
    const char *kept = NULL;
    if (fclose(file) == 0 && is_dumped && text)
        kept = text_format(memory, "%.*s", (int)(style == EMIT_FILE ? size : strcspn(text, "\n")), text);
    free(text);
    return kept;
}
