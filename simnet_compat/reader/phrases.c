#include "base/problem.h"
#include "base/spelling.h"
#include "base/text.h"
#include "simnet_compat/reader/reading.h"

#include <string.h>

rouse_place phrase_place(phrase self)
{
    return self.places ? (rouse_place){self.file, self.places->line, self.places->column}
                       : (rouse_place){.file = self.file};
}

bool simnet_refuse(reading *self, phrase at, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    problem_refuse_list(self->problem, phrase_place(at), format, values);
    va_end(values);
    return false;
}

bool simnet_refuse_part(reading *self, phrase at, const char *part)
{
    return simnet_refuse(self, at, "%s of SIMNET II are not supported; write the model without them", part);
}

void *simnet_take(reading *self, size_t count, size_t size)
{
    void *memory = arena_take(&self->network->memory, count, size);
    if (!memory)
        rouse_fail_no_memory(self->problem);
    return memory;
}

phrase phrase_part(phrase self, size_t start, size_t end)
{
    return self.text ? (phrase){self.text + start, self.places ? self.places + start : NULL, end - start, self.file}
                     : self;
}

bool phrase_is(phrase self, const char *word)
{
    return self.length == strlen(word) && phrase_skip(&self, word);
}

bool phrase_skip(phrase *self, const char *start)
{
    size_t length = strlen(start);
    bool is_there = self->text && length <= self->length && memcmp(self->text, start, length) == 0;
    *self = phrase_part(*self, is_there ? length : 0, self->length);
    return is_there;
}

bool phrase_drop(phrase *self, char last)
{
    bool is_there = self->length > 0 && self->text[self->length - 1] == last;
    self->length -= is_there;
    return is_there;
}

static phrase take_first(phrase *self, size_t length, size_t skipped)
{
    phrase first = phrase_part(*self, 0, length);
    *self = phrase_part(*self, length + skipped, self->length);
    return first;
}

phrase phrase_take_name(phrase *self)
{
    size_t end = 0;
    while (end < self->length &&
           (strchr("ABCDEFGHIJKLMNOPQRSTUVWXYZ_.", self->text[end]) || text_is_digit(self->text[end])))
        end++;
    return take_first(self, end, 0);
}

phrase phrase_take_until(phrase *self, char separator)
{
    size_t end = 0;
    for (int depth = 0; end < self->length && (self->text[end] != separator || (depth > 0 && separator != ';')); end++)
        depth += (self->text[end] == '(') - (self->text[end] == ')');
    return take_first(self, end, end < self->length);
}

const char *phrase_text(reading *self, phrase part)
{
    char *copy = part.length > 0 ? simnet_take(self, part.length + 1, 1) : NULL;
    return copy ? memcpy(copy, part.text, part.length) : "";
}

int phrase_among(phrase self, const char *const *words)
{
    for (int at = 0; words[at]; at++)
        if (phrase_is(self, words[at]))
            return at;
    return -1;
}

int simnet_find(reading *self, const name_map *names, phrase name, const char *noun)
{
    spelling search = {.word = phrase_text(self, name)};
    int number = name_map_find(names, search.word);
    if (number >= 0 || has_failed(self))
        return number;
    const network_plan *network = self->network;
    bool is_node = names == &self->node_numbers;
    for (int at = 0; at < (is_node ? network->node_count : network->variable_count); at++)
        spelling_offer(&search, is_node ? network->nodes[at].name : network->variables[at].name);
    simnet_refuse(self, name, "there is no %s '%s'; %s", noun, search.word, spelling_advice(&search, "define it"));
    return -1;
}
