#include "base/text.h"
#include "base/unicode_locale.h"
#include "pilgrim_compat/results/lookup.h"
#include "pilgrim_compat/results/results.h"
#include "pilgrim_compat/results/sheets.h"

#include <math.h>

typedef struct wording {
    const char *model, *time, *sheet;
    const char *open, *closed;
    const char *nodes[GRID_MOST_COLUMNS + 1];
    const char *accounts_title, *accounts[7];
    const char *resources_title, *resources[6];
} wording;

static const wording wordings[] = {
    [REPORT_ENGLISH] = {.model = "Model",
                        .time = "Time",
                        .sheet = "Sheet",
                        .open = "open",
                        .closed = "closed",
                        .nodes = {"No.", "Name", "Type", "Point", "Load/path", "M[t]", "C²[t]", "Count", "Channels",
                                  "Left", "State"},
                        .accounts_title = "Accounts",
                        .accounts = {"No.", "Name", "Received", "Paid", "Balance", "Deficit"},
                        .resources_title = "Resources",
                        .resources = {"No.", "Name", "Issued", "Balance", "Deficit"}},
    [REPORT_RUSSIAN] = {.model = "Модель",
                        .time = "Время",
                        .sheet = "Лист",
                        .open = "открыт",
                        .closed = "закрыт",
                        .nodes = {"№", "Наименование", "Тип", "Точка", "Загрузка/путь", "M[t]", "C²[t]", "Счётчик",
                                  "Каналы", "Осталось", "Состояние"},
                        .accounts_title = "Счета",
                        .accounts = {"№", "Наименование", "Поступило", "Выплачено", "Сальдо", "Дефицит"},
                        .resources_title = "Ресурсы",
                        .resources = {"№", "Наименование", "Выдано", "Остаток", "Дефицит"}},
};

static void add_headings(grid *table, const char *const *headings)
{
    for (; *headings; headings++)
        grid_add(table, *headings);
}

static void add_figure(grid *table, double value, int decimals)
{
    grid_add(table, figure_fixed(value, decimals).text);
}

static void add_word(grid *table, const char *word)
{
    grid_add(table, *word ? word : "-");
}

static void add_load_or_path(grid *table, const node_figures *node, int precision)
{
    char percentage[32];
    if (isnan(node->path) && !isnan(node->load)) {
        snprintf(percentage, sizeof percentage, "%.1f%%", 100 * node->load);
        grid_add(table, percentage);
    } else {
        add_figure(table, node->path, precision);
    }
}

static void add_node(grid *table, const node_figures *node, int precision, const wording *words)
{
    add_figure(table, node->number, 0);
    add_word(table, node->name);
    add_word(table, pilgrim_type_name(node->type));
    add_figure(table, node->point != 0 ? (double)node->point : NAN, 0);
    add_load_or_path(table, node, precision);
    add_figure(table, node->mean_time, precision);
    add_figure(table, node->cv2, precision > 2 ? precision : 2);
    add_figure(table, (double)node->count, 0);
    add_figure(table, node->channels, 0);
    add_figure(table, (double)node->left, 0);
    add_word(table, node->type == PILGRIM_UNTYPED ? "" : node->is_closed ? words->closed : words->open);
}

static void add_balance(grid *table, const node_figures *node)
{
    int decimals = node->type == PILGRIM_SEND ? 2 : 0;
    add_figure(table, node->number, 0);
    add_word(table, node->name);
    if (node->type == PILGRIM_SEND)
        add_figure(table, node->received, decimals);
    add_figure(table, node->paid, decimals);
    add_figure(table, node->saldo, decimals);
    add_figure(table, node->defic, decimals);
}

static bool write_report(const pilgrim_findings *findings, const report_layout *layout, FILE *file, arena *memory)
{
    const wording *words = &wordings[layout->language];
    grid nodes = {.alignments = "rllrrrrrrrl", .memory = memory};
    grid accounts = {.title = words->accounts_title, .alignments = "rlrrrr", .memory = memory};
    grid resources = {.title = words->resources_title, .alignments = "rlrrr", .memory = memory};
    add_headings(&nodes, words->nodes);
    add_headings(&accounts, words->accounts);
    add_headings(&resources, words->resources);
    for (size_t i = 0; i < findings->node_count; i++) {
        const node_figures *node = &findings->nodes[i];
        add_node(&nodes, node, findings->precision, words);
        if (node->type == PILGRIM_SEND || node->type == PILGRIM_ATTACH)
            add_balance(node->type == PILGRIM_SEND ? &accounts : &resources, node);
    }

    const char *header = text_format(memory, "%s: %s   %s: %s   %s:", words->model, findings->name, words->time,
                                     figure_fixed(findings->time, findings->precision).text, words->sheet);
    sheets pages = {.file = file, .layout = layout, .header = header, .number = layout->first_page};
    bool is_whole = header && !nodes.no_memory && !accounts.no_memory && !resources.no_memory;
    if (is_whole)
        sheets_print(&pages, &nodes);
    if (is_whole && findings_count_of_type(findings, PILGRIM_SEND) > 0)
        sheets_print(&pages, &accounts);
    if (is_whole && findings_count_of_type(findings, PILGRIM_ATTACH) > 0)
        sheets_print(&pages, &resources);
    grid_release(&nodes);
    grid_release(&accounts);
    grid_release(&resources);
    return is_whole;
}

bool pilgrim_results_report(const pilgrim_findings *findings, const report_layout *layout, FILE *file)
{
    arena memory = {0};
    locale_t before = unicode_enter();
    bool is_whole = write_report(findings, layout, file, &memory);
    unicode_leave(before);
    arena_release(&memory);
    return is_whole;
}
