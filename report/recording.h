/* All that a page shows of one run beside its results: a scene and its film, or a network. */
#ifndef REPORT_RECORDING_H
#define REPORT_RECORDING_H

#include "report/film.h"
#include "report/tally.h"

typedef struct recording {
    const rouse_kind *kind;
    double begin;
    json_t *scene; /* NULL if the kind has none, and then there is a tally and no film */
    film film;
    tally *tally;
    json_t *arranged;
    rouse_tracer other; /* hears every piece too */
    rouse_tracer tracer;
} recording;

/* False if memory is short; recording_release() follows in any case. It must stay at one address. */
bool recording_begin(recording *self, const rouse_kind *kind, const rouse_model *model, double from, double to);
void recording_release(recording *self);

/* For the run's plan: a tracer that passes all on to `other`, or NULL if none is needed. `other` may be NULL.
 * Visits are needed only if the page is to be shown before there are results. */
const rouse_tracer *recording_tracer(recording *self, const rouse_tracer *other, bool is_live);

/* Due once the model is built. It takes the place of any observer of the model's own. */
void recording_watch(recording *self, devs_sim *sim);

/* Adds the members that the viewer needs to `page`, which it takes over. With a cursor, the viewer already has the
 * scene. `results` may be NULL. Returns NULL if memory is short. */
json_t *recording_add_to(recording *self, json_t *page, const json_t *results, const film_cursor *cursor);

#endif
