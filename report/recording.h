/* All that a page shows of one run beside its results: a scene and its film, a network, or the parts of a system with
 * the flows between them. */
#ifndef REPORT_RECORDING_H
#define REPORT_RECORDING_H

#include "report/flows.h"
#include "report/tally.h"

typedef struct recording {
    const rouse_kind *kind;
    json_t *scene; /* it has this, or a tally, or parts */
    tally *tally;
    struct recording *parts;
    int part_count;
    film film;          /* of its scene; or, of the outermost system, of all flows */
    json_t *arranged;   /* its network or its parts */
    rouse_tracer other; /* hears every piece too */
    rouse_tracer tracer;

    /* Of a part. */
    const rouse_part *part;
    int number;      /* among all those of the page */
    json_t *summary; /* once it has been measured */

    /* The outermost keeps these for all. */
    struct recording *whole;
    double begin;
    bool has_run;
    int parts_in_all;
    film_window window;
    flows flows;
    struct recorded_atomic *atomics; /* by their index */
    size_t atomic_count, atomic_capacity;
} recording;

/* False if memory is short; recording_release() follows in any case. It must stay at one address. */
bool recording_begin(recording *self, const rouse_kind *kind, const rouse_model *model, double from, double to);
void recording_release(recording *self);

/* For the run's plan: a tracer that passes all on to `other`, or NULL if none is needed. `other` may be NULL.
 * Visits are needed only if the page is to be shown before there are results. */
const rouse_tracer *recording_tracer(recording *self, const rouse_tracer *other, bool is_live);

/* Due once the model is built. It takes the place of any observer of the model's own. */
void recording_watch(recording *self, devs_sim *sim);

/* Records what is still due, which may cut the films. recording_add_to() does so too. */
void recording_catch_up(recording *self);

/* Adds the members that the viewer needs to `page`, which it takes over. With `records`, which was the member of that
 * name in a page since the last cut, it leaves out what that page has had. `results` may be NULL. Returns NULL if
 * memory is short. */
json_t *recording_add_to(recording *self, json_t *page, const json_t *results, const size_t *records);

#endif
