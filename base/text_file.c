#include "base/text_file.h"

#include "base/array.h"
#include "base/problem.h"
#include "base/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#define MOST_BYTES ((size_t)TEXT_FILE_MOST_MEGABYTES << 20)

/* No encoding turns one byte into more UTF-8 than this. */
#define MOST_GROWTH 4

typedef struct bytes {
    char *data;
    size_t size, capacity;
} bytes;

static bool read_stream(FILE *file, const char *path, bytes *content, rouse_problem *problem)
{
    while (!feof(file)) {
        if (!ARRAY_RESERVE(content->data, content->capacity, content->size + 1))
            return rouse_fail_no_memory(problem);

        content->size += fread(content->data + content->size, 1, content->capacity - content->size, file);
        if (ferror(file))
            return problem_with_file(problem, path, "read it", errno);
        if (content->size > MOST_BYTES)
            return rouse_refuse(problem, (rouse_place){.file = path}, "the file is larger than the limit of %d MB",
                                TEXT_FILE_MOST_MEGABYTES);
    }
    return true;
}

/* Steps over a byte order mark, and returns the encoding that it declares. */
static const char *declared_encoding(bytes *content, const char *otherwise)
{
    static const struct {
        const char *mark, *encoding;
    } marks[] = {{"\xEF\xBB\xBF", "UTF-8"}, {"\xFF\xFE", "UTF-16LE"}, {"\xFE\xFF", "UTF-16BE"}};

    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        size_t length = strlen(marks[i].mark);
        if (content->size >= length && memcmp(content->data, marks[i].mark, length) == 0) {
            content->data += length;
            content->size -= length;
            return marks[i].encoding;
        }
    }
    return otherwise;
}

static char *decode(const char *path, bytes content, const char *encoding, rouse_problem *problem)
{
    encoding = declared_encoding(&content, encoding);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        /* The C library gives one error for an unknown name and for a shortage. */
        if (strcmp(encoding, "UTF-8") == 0)
            rouse_fail_no_memory(problem);
        rouse_refuse(problem, (rouse_place){0}, "the encoding '%s' is not known; `iconv -l` lists the names", encoding);
        return NULL;
    }

    size_t room = MOST_GROWTH * content.size;
    char *text = calloc(room + 1, 1);
    char *end = text;
    bool whole = text && iconv(converter, &content.data, &content.size, &end, &room) != (size_t)-1;
    iconv_close(converter);
    if (whole && text + strlen(text) == end)
        return text;

    if (!text)
        rouse_fail_no_memory(problem);
    else
        rouse_refuse(problem, text_file_place(path, text, strlen(text)),
                     "this is not %s text; save the file as UTF-8, or name its encoding, as in --encoding cp1251",
                     encoding);
    free(text);
    return NULL;
}

char *text_file_read(const char *path, const char *encoding, rouse_problem *problem)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        problem_with_file(problem, path, "read it", errno);
        return NULL;
    }

    bytes content = {0};
    bool read = read_stream(file, path, &content, problem);
    fclose(file);
    char *text = read ? decode(path, content, encoding ? encoding : "UTF-8", problem) : NULL;
    free(content.data);
    return text;
}

rouse_place text_file_place(const char *path, const char *text, size_t offset)
{
    rouse_place place = {.file = path, .line = 1};
    const char *line = text;
    for (const char *at = text; at < text + offset; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            place.line++;
            line = at + 1;
        }
    }
    place.column = 1 + text_characters(line, text + offset);
    return place;
}
