/* A recording for the viewer. A part has the members that its model has on a page of its own. */
#include "base/folders.h"
#include "model/json_building.h"
#include "model/summary_json.h"
#include "report/network.h"
#include "report/page.h"
#include "report/recording.h"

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

static json_t *with_film(recording *self, json_t *page, const size_t *records)
{
    json_t *packed = film_json(&self->film, records ? *records : 0);
    return packed ? with(page, "film", packed)
                  : with(page, "problem", json_string("There was not enough memory for the animation."));
}

/* What `check` says of a part. */
static json_t *description_of(const rouse_part *part)
{
    rouse_summary summary = {0};
    json_decref(part->kind->describe ? part->kind->describe(&part->model, &summary) : NULL);
    json_t *blocks = summary_to_json(&summary);
    summary_release(&summary);
    return blocks;
}

static json_t *part_data(const recording *self)
{
    const rouse_part *part = self->part;
    json_t *data = json_pack("{s:o, s:o, s:s, s:i, s:O*}", "name", page_text(part->name), "file",
                             page_text(part->path ? file_name_of(part->path) : ""), "kind", part->kind->name, "number",
                             self->number, "summary", self->summary);
    data = part->kind->in_seconds ? data : with(data, "unit", json_string(rouse_duration(part->unit).text));
    return self->whole->has_run ? data : with(data, "summary", description_of(part));
}

static json_t *with_view(recording *self, json_t *page, const json_t *results, const size_t *records)
{
    if (self->tally && !self->part)
        return with_network(self, page, results);
    page = with_film(self, page, records);
    if (self->tally)
        return with_network(self, page, results);
    if (!records)
        page = with(page, self->scene ? "scene" : "diagram", json_incref(self->scene ? self->scene : self->arranged));
    if (self->scene)
        return page;
    json_t *parts = json_array();
    for (recording *inner = self->parts; inner < self->parts + self->part_count; inner++) {
        const json_t *own = json_object_get(json_object_get(results, "parts"), inner->part->name);
        parts = with(parts, NULL, with_view(inner, part_data(inner), own, records));
    }
    return with(page, "parts", parts);
}

json_t *recording_add_to(recording *self, json_t *page, const json_t *results, const size_t *records)
{
    recording_catch_up(self);
    page = with_count(with_number(page, "begin", self->begin), "records", self->window.records);
    return with_view(self, with(page, "continues", json_boolean(records)), results, records);
}
