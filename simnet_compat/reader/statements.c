/* Takes comments, blanks, continuations and letter case out of the text, and cuts it into statements. */
#include "base/text.h"
#include "simnet_compat/reader/reading.h"

#include <string.h>

#define LONGEST_STATEMENT 10000

typedef struct scanner {
    reading *reading;
    const char *file, *next;
    letter_place place; /* of `next` */
    char text[LONGEST_STATEMENT + 1];
    letter_place places[LONGEST_STATEMENT + 1];
    size_t length;
    bool is_continued;
    statement **end;
} scanner;

static void refuse_at(const scanner *self, letter_place at, const char *message)
{
    rouse_refuse(self->reading->problem, (rouse_place){self->file, at.line, at.column}, "%s", message);
}

/* A line ends with LF, CR LF or CR, each of which is returned as LF. */
static uint32_t take_character(scanner *self)
{
    uint32_t character = text_next(&self->next);
    self->next += character == '\r' && *self->next == '\n';
    bool ends_line = character == '\r' || character == '\n';
    self->place = ends_line && self->place.line > 0 ? (letter_place){self->place.line + 1, 1}
                                                    : (letter_place){self->place.line, self->place.column + 1};
    return ends_line ? '\n' : character;
}

/* Also the spaces of word processors, and the end-of-file mark of DOS. */
static bool is_blank(uint32_t character)
{
    return character == ' ' || character == '\t' || character == '\f' || character == 0x1A || character == 0xA0 ||
           (character >= 0x2000 && character <= 0x200B) || character == 0x202F || character == 0xFEFF;
}

static void refuse_foreign(const scanner *self, letter_place at, const char *start)
{
    static const char cyrillic[] = "АВЕКМНОРСТХаеорсх";
    static const char latin[] = "ABEKMHOPCTXaeopcx";
    char letter[8];
    char message[256];
    snprintf(letter, sizeof letter, "%.*s", (int)(self->next - start), start);
    const char *twin = strlen(letter) == 2 ? strstr(cyrillic, letter) : NULL;
    if (twin)
        snprintf(message, sizeof message, "'%s' is a Cyrillic letter that looks like the Latin '%c'; type that instead",
                 letter, latin[(twin - cyrillic) / 2]);
    else
        snprintf(message, sizeof message,
                 "'%s' may stand only in a comment or in $PROJECT; use Latin letters, digits and plain signs", letter);
    refuse_at(self, at, message);
}

static void end_statement(scanner *self, letter_place at)
{
    arena *memory = &self->reading->scratch;
    self->places[self->length] = at;
    self->text[self->length] = '\0';
    statement *added = arena_take(memory, 1, sizeof *added);
    phrase whole = {arena_copy_text(memory, self->text), arena_copy(memory, self->places, self->length + 1, sizeof at),
                    self->length, self->file};
    self->length = 0;
    if (!added || !whole.text || !whole.places) {
        rouse_fail_no_memory(self->reading->problem);
        return;
    }
    added->whole = whole;
    *self->end = added;
    self->end = &added->next;
}

static bool is_in_project(const scanner *self)
{
    return self->length >= strlen("$PROJECT;") && memcmp(self->text, "$PROJECT;", strlen("$PROJECT;")) == 0;
}

/* The text of $PROJECT stays as it is written. */
static void add_character(scanner *self, uint32_t character, letter_place at, const char *start)
{
    bool is_free_text = is_in_project(self);
    if (self->length + (size_t)(self->next - start) > LONGEST_STATEMENT) {
        refuse_at(self, self->places[0], "this statement passes the limit of 10,000 characters; split it");
    } else if (!is_free_text && (character > '~' || character < ' ')) {
        refuse_foreign(self, at, start);
    } else {
        for (; start < self->next; start++) {
            self->places[self->length] = at;
            self->text[self->length++] =
                (char)(!is_free_text && *start >= 'a' && *start <= 'z' ? *start - 'a' + 'A' : *start);
        }
    }
}

static bool ends_line(const char *rest)
{
    rest += strspn(rest, " \t");
    return strchr("!\r\n", *rest) != NULL;
}

static void scan(scanner *self)
{
    const char *start = self->next;
    letter_place at = self->place;
    uint32_t character = take_character(self);
    if (character == '!') {
        self->next += strcspn(self->next, "\r\n");
    } else if (character == '\n') {
        if (self->length > 0 && !self->is_continued)
            refuse_at(self, at, "the statement does not end on this line; end it with ':', or go on with '&'");
    } else if (character == '&' && (!is_in_project(self) || ends_line(self->next))) {
        self->is_continued = true;
    } else if (character == ':') {
        end_statement(self, at);
        self->is_continued = false;
    } else if (!is_blank(character) || is_in_project(self)) {
        add_character(self, character, at, start);
        self->is_continued = false;
    }
}

statement *simnet_split(reading *self, const char *text, const char *file, bool is_whole)
{
    statement *first = NULL;
    scanner *state = arena_take(&self->scratch, 1, sizeof *state);
    if (!state) {
        rouse_fail_no_memory(self->problem);
        return NULL;
    }
    state->reading = self;
    state->file = file;
    state->next = text;
    state->place = (letter_place){is_whole, 1};
    state->end = &first;
    while (*state->next && !has_failed(self))
        scan(state);
    if (!is_whole)
        end_statement(state, state->place);
    else if (state->length > 0)
        refuse_at(state, state->places[state->length - 1], "the last statement does not end; add ':'");
    state->end = NULL;
    return has_failed(self) ? NULL : first;
}
