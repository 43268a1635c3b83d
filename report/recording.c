#include "report/recording.h"

#include "model/json_building.h"
#include "report/floor_plan.h"
#include "report/network.h"

bool recording_begin(recording *self, const rouse_kind *kind, const rouse_model *model, double from, double to)
{
    *self = (recording){.kind = kind, .begin = model->begin};
    if (!kind->scene) {
        self->tally = tally_create();
        return self->tally != NULL;
    }
    self->scene = kind->scene(model);
    film_begin(&self->film, json_object_get(self->scene, "places"), from, to);
    return self->scene && floor_plan_arrange(self->scene);
}

void recording_release(recording *self)
{
    film_release(&self->film);
    tally_destroy(self->tally);
    json_decref(self->scene);
    json_decref(self->arranged);
    *self = (recording){0};
}

static void take_piece(void *data, const rouse_piece *piece)
{
    recording *self = data;
    if (self->other.piece)
        self->other.piece(self->other.data, piece);
    if (self->scene)
        film_tracer(&self->film).piece(&self->film, piece);
    else if (self->kind->traces_visits)
        tally_visit(self->tally, piece);
}

static void take_mark(void *data, const rouse_mark *mark)
{
    film *own = &((recording *)data)->film;
    film_tracer(own).mark(own, mark);
}

static void take_wait(void *data, double time, int rank, const char *subject, uint64_t number)
{
    film *own = &((recording *)data)->film;
    film_tracer(own).wait(own, time, rank, subject, number);
}

const rouse_tracer *recording_tracer(recording *self, const rouse_tracer *other, bool is_live)
{
    self->other = other ? *other : (rouse_tracer){0};
    self->tracer = (rouse_tracer){.piece = take_piece,
                                  .data = self,
                                  .mark = self->scene ? take_mark : NULL,
                                  .wait = self->scene ? take_wait : NULL};
    return self->scene || other || (is_live && self->kind->traces_visits) ? &self->tracer : NULL;
}

static void observe(const devs_sim *sim, const devs_event *event, void *data)
{
    recording *self = data;
    if (self->scene)
        film_observe(&self->film, sim, event);
    else
        tally_observe(self->tally, sim, event);
}

void recording_watch(recording *self, devs_sim *sim)
{
    if (self->scene || !self->kind->traces_visits)
        devs_observe(sim, observe, self);
}

static json_t *with_network(recording *self, json_t *page, const json_t *results)
{
    json_t *given = json_object_get(results, "nodes");
    json_t *nodes = json_is_object(given) ? json_incref(given) : tally_nodes(self->tally);
    json_t *arranged = nodes ? network_arrange(nodes, self->arranged) : NULL;
    json_decref(self->arranged);
    self->arranged = arranged;
    json_t *network = json_pack("{s:o, s:O}", "nodes", nodes, "arranged", arranged);
    if (nodes != given && tally_is_full(self->tally))
        network = with(network, "excuse",
                       json_sprintf("The graph is not drawn, since it has more than %d nodes.", TALLY_MOST_NODES - 1));
    return with(page, "network", network);
}

json_t *recording_add_to(recording *self, json_t *page, const json_t *results, const film_cursor *cursor)
{
    page = with_number(page, "begin", self->begin);
    if (!self->scene)
        return with_network(self, page, results);
    json_t *packed = film_json(&self->film, cursor ? *cursor : (film_cursor){0});
    if (!packed)
        return with(page, "problem", json_string("There was not enough memory for the animation."));
    page = with(page, "film", packed);
    return cursor ? page : with(page, "scene", json_incref(self->scene));
}
