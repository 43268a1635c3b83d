#include "base/slips.h"

#include "base/text.h"
#include "base/text_file.h"

#include <string.h>

void slips_make_spaces_plain(char *text)
{
    char *kept = text;
    for (const char *next = text; *next;) {
        const char *start = next;
        uint32_t code = text_next(&next);
        if (code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000)
            *kept++ = ' ';
        else if (code != 0x200B && code != 0x2060 && code != 0xFEFF)
            while (start < next)
                *kept++ = *start++;
    }
    *kept = '\0';
}

bool slips_check_entry(const entry *before, const entry *current, rouse_problem *problem)
{
    const char *key = current->key->text;
    if (current->key->quoted || current->value->quoted || !node_is_empty(current->value))
        return true;
    if (strpbrk(key, ":="))
        return rouse_refuse(problem, current->key->place,
                            "'%s' has no value; write KEY: VALUE, with a space after the colon", key);
    if (!before || before->value->shape != NODE_TEXT || node_is_empty(before->value) || !text_is_digit(*key))
        return true;

    const char *value = before->value->text;
    bool in_call = strchr(value, '(') && !strchr(value, ')');
    bool ends_bare = key[strspn(key, "0123456789.")] == ')'; /* as in uniform(1,2), where no unit follows */
    if (text_is_digit(value[strlen(value) - 1]) && !(in_call && ends_bare))
        return rouse_refuse(problem, before->value->place,
                            "%s is '%s,%s': YAML splits a value at a comma; write a decimal comma as a point, as in "
                            "0.5, and thousands with nothing between them",
                            before->key->text, value, key);
    if (in_call)
        return rouse_refuse(problem, before->value->place,
                            "%s is '%s, %s': YAML splits a value at a comma; put '..' between the values of a "
                            "distribution, as in uniform(1 s .. 2 s)",
                            before->key->text, value, key);
    return true;
}

/* libyaml counts characters. */
static const char *character_at(const char *text, size_t index)
{
    for (; index > 0 && *text; index--)
        text_next(&text);
    return text;
}

static const char *line_start(const char *text, const char *at)
{
    while (at > text && at[-1] != '\n' && at[-1] != '\r')
        at--;
    return at;
}

static const char *likely_remedy(const yaml_parser_t *parser, const char *text, const char *at)
{
    const char *line = line_start(text, at);
    const char *context = parser->context ? parser->context : "";
    if (*at == '\t' || memchr(line, '\t', strspn(line, " \t-")))
        return "YAML takes no tab here; indent with spaces";
    if ((*at == '[' && at > line && !text_is_space(at[-1])) || (*at == ']' && at > line && at[-1] == '*'))
        return "put a name with brackets in quotes, as in \"store[1..12]\"";
    if (strncmp(at, "```", 3) == 0)
        return "remove the lines with ```, which belong to Markdown";
    if (strstr(context, "quoted"))
        return "close the quotes";
    if (strstr(context, "flow"))
        return "look for a missing comma, or a bracket that is not closed";
    if (*at && strchr("@`%*&", *at))
        return "put text that begins with this character in quotes";
    if (at > line && strchr("\"'", *text_skip_spaces(line + strspn(line, " -"))))
        return "put the quotes around the whole value, not around a part of it";
    return "check the indentation, and that a space follows each colon and dash";
}

static bool refuse_character(const yaml_parser_t *parser, const document_source *source, rouse_problem *problem)
{
    rouse_place place = {.file = source->name};
    if (source->is_file)
        place = text_file_place(source->name, source->text, parser->problem_offset);
    return rouse_refuse(problem, place, "YAML allows no control or broken character, and here is U+%04X; remove it",
                        (unsigned)parser->problem_value & 0x1FFFFFU);
}

bool slips_explain_syntax(const yaml_parser_t *parser, const document_source *source, rouse_problem *problem)
{
    if (parser->error == YAML_MEMORY_ERROR)
        return rouse_fail_no_memory(problem);
    if (parser->error == YAML_READER_ERROR)
        return refuse_character(parser, source, problem);

    const char *at = character_at(source->text, parser->problem_mark.index);
    rouse_place place = {.file = source->name};
    char context[160] = "";
    if (source->is_file) {
        place = text_file_place(source->name, source->text, (size_t)(at - source->text));
        if (parser->context && (int)parser->context_mark.line + 1 != place.line)
            snprintf(context, sizeof context, " %s from line %zu", parser->context, parser->context_mark.line + 1);
    }
    return rouse_refuse(problem, place, "this is not valid YAML (%s%s); %s", parser->problem, context,
                        likely_remedy(parser, source->text, at));
}
