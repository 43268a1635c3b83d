#include "api/options.h"

#include "base/spelling.h"
#include "base/text.h"

#include <string.h>

static const rouse_place nowhere = {0};

const rouse_option *find_option(const rouse_option *options, const char *name)
{
    for (; options && options->name; options++)
        if (strcmp(options->name, name) == 0)
            return options;
    return NULL;
}

const char *dashes_of(const char *name)
{
    return strlen(name) == 1 ? "-" : "--";
}

size_t count_texts(const char *const *texts)
{
    size_t count = 0;
    while (texts && texts[count])
        count++;
    return count;
}

const char *option_among(const char *const *texts, const char *name)
{
    size_t length = strlen(name);
    for (; texts && *texts; texts++)
        if (strncmp(*texts, name, length) == 0 && strcspn(*texts, "=") == length)
            return *texts + length + ((*texts)[length] == '=');
    return NULL;
}

const char *file_among(const rouse_kind *kind, const char *const *texts)
{
    const char *file = NULL;
    for (const char *const *name = kind->model_options; !file && name && *name; name++)
        file = option_among(texts, *name);
    return file;
}

static bool refuse_name(const char *name, const rouse_option *known, const char *owner, rouse_problem *problem)
{
    if (*name == '-')
        return rouse_refuse(problem, nowhere, "the option '%.200s' has dashes; give its name alone", name);
    spelling search = {.word = name};
    for (; known && known->name; known++)
        spelling_offer(&search, known->name);
    const char *advice = spelling_advice(&search, "");
    bool is_close = strchr(advice, '?') != NULL;
    return rouse_refuse(problem, nowhere, "%s%.200s does not apply to %s; leave it out%s%s", dashes_of(name), name,
                        owner, is_close ? ", or " : "", is_close ? advice : "");
}

static bool check_use(const rouse_option *option, const char *value, bool is_repeated, rouse_problem *problem)
{
    const char *dashes = dashes_of(option->name);
    if (is_repeated && !(option->help && strstr(option->help, "may be repeated")))
        return rouse_refuse(problem, nowhere, "%s%s is given twice; keep one", dashes, option->name);
    if (!option->value)
        return !*value || rouse_refuse(problem, nowhere, "%s%s takes no value; remove it", dashes, option->name);
    return *value || strcmp(option->value, ROUSE_FLAG) == 0 ||
           rouse_refuse(problem, nowhere, "%s%s needs a value; write %s=%s", dashes, option->name, option->name,
                        option->value);
}

static bool read_option(const char *const *texts, const rouse_option *known, const char *owner, arena *memory,
                        rouse_setting *result, rouse_problem *problem)
{
    const char *sign = *texts + strcspn(*texts, "=");
    result->name = text_trimmed(memory, *texts, sign);
    result->value = arena_copy_text(memory, sign + (*sign == '='));
    if (!result->name || !result->value)
        return rouse_fail_no_memory(problem);
    const rouse_option *option = find_option(known, result->name);
    return option ? check_use(option, result->value, option_among(texts + 1, option->name) != NULL, problem)
                  : refuse_name(result->name, known, owner, problem);
}

rouse_setting *options_read(const char *const *texts, const rouse_option *known, const char *owner, arena *memory,
                            rouse_problem *problem)
{
    rouse_setting *all = owner ? arena_take(memory, count_texts(texts) + 1, sizeof *all) : NULL;
    if (!all) {
        rouse_fail_no_memory(problem);
        return NULL;
    }
    for (size_t i = 0; texts && texts[i]; i++)
        if (!read_option(texts + i, known, owner, memory, &all[i], problem))
            return NULL;
    return all;
}
