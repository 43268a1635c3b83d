/* Writes XML with the speed that millions of samples need. A failure stays in the error flag of the file. */
#ifndef TRAFFIC_XML_WRITER_H
#define TRAFFIC_XML_WRITER_H

#include <stdint.h>
#include <stdio.h>

/* It lives on the stack, from xml_begin() to xml_flush(). */
typedef struct xml_writer {
    FILE *file;
    size_t used;
    char buffer[16384];
} xml_writer;

void xml_begin(xml_writer *out, FILE *file);
void xml_flush(xml_writer *out);

/* A piece of markup, as it stands. */
void xml_markup(xml_writer *out, const char *markup);

/* Attributes. Text is escaped, and what XML cannot hold becomes '?'. A number has two decimals, and the time of a
 * sample has a third where it needs one. */
void xml_text(xml_writer *out, const char *name, const char *text);
void xml_count(xml_writer *out, const char *name, uint64_t count);
void xml_number(xml_writer *out, const char *name, double number);
void xml_time(xml_writer *out, const char *name, double time);

/* SUMO writes -1 for the mean of nothing. */
void xml_mean(xml_writer *out, const char *name, double sum, uint64_t count);

/* The head and the foot of one of SUMO's files. `schema` is the name of its .xsd file, without the extension. */
void xml_open_document(FILE *file, const char *root, const char *schema);
void xml_close_document(FILE *file, const char *root);

#endif
