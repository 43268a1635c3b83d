#include "report/page.h"

#include "base/embedded.h"
#include "base/folders.h"
#include "base/text.h"
#include "model/json_building.h"
#include "model/summary_json.h"

#include <stdlib.h>
#include <string.h>

/* The head of the page, the style sheet, and then the scripts in their order. */
extern const staged_file report_viewer_files[];

json_t *page_text(const char *text)
{
    char *copy = strdup(text);
    if (copy)
        text_make_printable(copy);
    json_t *string = copy ? json_string(copy) : NULL;
    free(copy);
    return string;
}

json_t *page_data(const char *name, const char *heading, const rouse_kind *kind, const outcome *result)
{
    json_t *page = json_pack("{s:o, s:o, s:s, s:b}", "name", page_text(file_name_of(name)), "heading",
                             page_text(heading), "kind", kind->name, "in_seconds", kind->in_seconds);
    if (!result)
        return page;
    page = with(page, "seed",
                json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(json_object_get(result->document, "seed"))));
    return with(with(page, "document", json_incref(result->document)), "summary", summary_to_json(&result->summary));
}

/* Inside a script element only `<` can begin markup, and in JSON that occurs only in strings. */
static int write_escaped(const char *text, size_t size, void *file)
{
    for (const char *sign; (sign = memchr(text, '<', size)); size -= (size_t)(sign + 1 - text), text = sign + 1) {
        fwrite(text, 1, (size_t)(sign - text), file);
        fputs("\\u003c", file);
    }
    fwrite(text, 1, size, file);
    return 0;
}

bool page_write(FILE *file, json_t *data)
{
    fprintf(file, "%s<style>\n%s</style>\n<script id=\"data\" type=\"application/json\">", report_viewer_files[0].text,
            report_viewer_files[1].text);
    bool is_whole = data && json_dump_callback(data, write_escaped, file, JSON_COMPACT | JSON_REAL_PRECISION(12)) == 0;
    json_decref(data);
    fputs("</script>\n", file);
    for (const staged_file *script = report_viewer_files + 2; script->name; script++)
        fprintf(file, "<script>\n%s</script>\n", script->text);
    return is_whole;
}
