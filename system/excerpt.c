#include "system/excerpt.h"

#include "base/text.h"

static void copy_block(rouse_summary *summary, const rouse_part *part, const rouse_summary *own,
                       const summary_block *block)
{
    const char *title = text_format(&summary->memory, "%s%s%s%s%s", part->name, *block->title ? ": " : "", block->title,
                                    part->kind->in_seconds ? "" : ", in units of ",
                                    part->kind->in_seconds ? "" : rouse_duration(part->unit).text);
    if (!title) {
        summary->no_memory = true;
        return;
    }
    summary_begin_block(summary, block->kind, title, block->columns);
    for (const summary_cell *cell = own->cells + block->first_cell;
         cell < own->cells + block->first_cell + block->cell_count; cell++)
        summary_append_cell(summary, arena_copy_text(&summary->memory, cell->text), cell->numeric);
}

void excerpt_add(rouse_summary *summary, const rouse_part *part, rouse_summary *own, bool is_whole)
{
    summary->no_memory |= own->no_memory;
    for (size_t i = 0; i < own->block_count && !summary->no_memory; i++) {
        const summary_block *block = &own->blocks[i];
        if (block->kind == BLOCK_FIGURES || (block->kind == BLOCK_TABLE && is_whole))
            copy_block(summary, part, own, block);
        for (size_t cell = 0; block->kind == BLOCK_NOTES && cell < block->cell_count; cell++)
            rouse_add_note(summary, "%s: %s", part->name, own->cells[block->first_cell + cell].text);
    }
    summary_release(own);
}
