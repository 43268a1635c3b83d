#include "model/summary_json.h"

#include "model/json_building.h"

static json_t *block_to_json(const summary_block *block, const summary_cell *cells)
{
    json_t *list = json_array();
    for (size_t i = 0; i < block->cell_count; i++)
        list = with(list, NULL, json_pack("[s, b]", cells[i].text, cells[i].numeric));
    return json_pack("[i, s, i, o]", (int)block->kind, block->title, (int)block->columns, list);
}

json_t *summary_to_json(const rouse_summary *summary)
{
    json_t *blocks = summary->no_memory ? NULL : json_array();
    for (size_t i = 0; blocks && i < summary->block_count; i++) {
        const summary_block *block = &summary->blocks[i];
        blocks = with(blocks, NULL, block_to_json(block, summary->cells + block->first_cell));
    }
    return blocks;
}

void summary_add_json(rouse_summary *summary, const json_t *blocks)
{
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        int kind, columns, numeric;
        const char *title, *text;
        json_t *cells;
        if (json_unpack(json_array_get(blocks, i), "[i, s, i, o]", &kind, &title, &columns, &cells) != 0)
            continue;

        summary_begin_block(summary, (block_kind)kind, title, (size_t)columns);
        for (size_t cell = 0; json_unpack(json_array_get(cells, cell), "[s, b]", &text, &numeric) == 0; cell++)
            summary_append_cell(summary, arena_copy_text(&summary->memory, text), numeric);
    }
}
