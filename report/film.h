/* What a run has done in a window of time: its motion pieces, marks and interrupts, each in time order.
 *
 * A film that grows past FILM_MOST_RECORDS drops its oldest part, unless a window was asked for, and then ends early.
 * Of what is dropped it keeps each subject's last piece and each last mark, so that its first moment is complete. */
#ifndef REPORT_FILM_H
#define REPORT_FILM_H

#include "base/arena.h"
#include "base/name_map.h"

#include <rouse/model.h>

#define FILM_MOST_RECORDS 1000000

typedef struct film_list {
    void *items;
    size_t count, capacity;
} film_list;

typedef struct film_subject {
    int32_t name;
    double number; /* as the viewer takes it */
    size_t last_piece;
} film_subject;

typedef struct film_piece {
    double time;
    int32_t subject, place; /* the place is -1 once it has gone */
    float position, speed, accel, length, width;
    uint8_t line, lines;
} film_piece;

typedef struct film_mark {
    double time, value, until;
    int32_t name, state;
} film_mark;

/* A party is a subject, or else -1 less a name. */
typedef struct film_interrupt {
    double time, deadline;
    int32_t target, sender;
} film_interrupt;

typedef struct film {
    const json_t *places;
    name_map place_numbers;
    double from, to; /* the window */
    bool is_asked_for;
    size_t limit;
    uint64_t cuts; /* each renumbers the records */
    film_list names, subjects, pieces, marks, interrupts;
    name_map name_numbers, subject_numbers;
    arena memory;      /* of the names and their keys */
    film_list parties; /* by the index of an atomic */
    json_t *jams;
    bool no_memory;
} film;

/* `places` are a scene's, and are borrowed. The window is all time if both ends are infinite. */
void film_begin(film *self, const json_t *places, double from, double to);
void film_release(film *self);

rouse_tracer film_tracer(film *self);
void film_observe(film *self, const devs_sim *sim, const devs_event *event);

/* Drops what lies before the window. */
void film_trim(film *self);

/* How much of each list a viewer has. */
typedef struct film_cursor {
    size_t names, subjects, pieces, marks, interrupts;
} film_cursor;

/* All from the cursor on. NULL if memory is or was short. */
json_t *film_json(const film *self, film_cursor from);

#endif
