#include "library/traffic/results/xml_writer.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

/* In thousandths, it still fits into 64 bits. */
#define LARGEST_NUMBER 1e15

void xml_begin(xml_writer *out, FILE *file)
{
    out->file = file;
    out->used = 0;
}

void xml_flush(xml_writer *out)
{
    fwrite(out->buffer, 1, out->used, out->file);
    out->used = 0;
}

static char *take_room(xml_writer *out, size_t size)
{
    if (size > sizeof out->buffer - out->used)
        xml_flush(out);
    out->used += size;
    return out->buffer + out->used - size;
}

static void put_bytes(xml_writer *out, const char *bytes, size_t size)
{
    memcpy(take_room(out, size), bytes, size);
}

static void put_character(xml_writer *out, char character)
{
    *take_room(out, 1) = character;
}

void xml_markup(xml_writer *out, const char *markup)
{
    size_t size = strlen(markup);
    if (size <= sizeof out->buffer) {
        put_bytes(out, markup, size);
    } else {
        xml_flush(out);
        fputs(markup, out->file);
    }
}

static void open_attribute(xml_writer *out, const char *name)
{
    put_character(out, ' ');
    xml_markup(out, name);
    xml_markup(out, "=\"");
}

/* NULL for a character that stands for itself. A parser would turn a literal tab or line end into a space. */
static const char *escape_of(uint32_t character)
{
    switch (character) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\t':
        return "&#9;";
    case '\n':
        return "&#10;";
    case '\r':
        return "&#13;";
    case 0xFFFE:
    case 0xFFFF:
    case TEXT_INVALID:
        return "?";
    default:
        return character < ' ' ? "?" : NULL;
    }
}

static bool is_plain(unsigned char byte)
{
    return byte > '&' && byte < 0x80 && byte != '<' && byte != '>';
}

void xml_text(xml_writer *out, const char *name, const char *text)
{
    open_attribute(out, name);
    while (*text) {
        if (is_plain((unsigned char)*text)) {
            put_character(out, *text++);
            continue;
        }

        const char *start = text;
        const char *escape = escape_of(text_next(&text));
        if (escape)
            xml_markup(out, escape);
        else
            put_bytes(out, start, (size_t)(text - start));
    }
    put_character(out, '"');
}

/* Writes `units` with a point before its last `decimals` digits. */
static void put_decimal(xml_writer *out, uint64_t units, int decimals)
{
    int digits = 1;
    for (uint64_t rest = units / 10; rest > 0; rest /= 10)
        digits++;
    if (digits <= decimals)
        digits = decimals + 1;

    size_t size = (size_t)digits + (decimals > 0);
    char *place = take_room(out, size) + size;
    for (int written = 1; written <= digits; written++, units /= 10) {
        *--place = (char)('0' + units % 10);
        if (written == decimals)
            *--place = '.';
    }
}

static uint64_t units_in(double number, double units_in_one)
{
    return (uint64_t)llrint(fmin(fabs(number), LARGEST_NUMBER) * units_in_one);
}

static void put_attribute(xml_writer *out, const char *name, bool is_negative, uint64_t units, int decimals)
{
    open_attribute(out, name);
    if (is_negative && units > 0)
        put_character(out, '-');
    put_decimal(out, units, decimals);
    put_character(out, '"');
}

void xml_count(xml_writer *out, const char *name, uint64_t count)
{
    put_attribute(out, name, false, count, 0);
}

void xml_number(xml_writer *out, const char *name, double number)
{
    put_attribute(out, name, number < 0, units_in(number, 100), 2);
}

void xml_time(xml_writer *out, const char *name, double time)
{
    uint64_t milliseconds = units_in(time, 1000);
    if (milliseconds % 10 == 0)
        xml_number(out, name, time);
    else
        put_attribute(out, name, time < 0, milliseconds, 3);
}

void xml_mean(xml_writer *out, const char *name, double sum, uint64_t count)
{
    xml_number(out, name, count > 0 ? sum / (double)count : -1);
}

void xml_open_document(FILE *file, const char *root, const char *schema)
{
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<%s xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\""
            " xsi:noNamespaceSchemaLocation=\"http://sumo.dlr.de/xsd/%s.xsd\">\n",
            root, schema);
}

void xml_close_document(FILE *file, const char *root)
{
    fprintf(file, "</%s>\n", root);
}
