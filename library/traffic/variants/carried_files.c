#include "base/folders.h"
#include "base/text.h"
#include "library/traffic/results/xml_writer.h"
#include "library/traffic/sumo/paths.h"
#include "library/traffic/variants/rereading.h"
#include "library/traffic/variants/retiming.h"

#include <rouse/traffic_variants.h>
#include <stdlib.h>
#include <string.h>

/* Elements of different kinds may have one id. */
enum {
    ID_SPACES = 5
};

/* Of an element, or of an attribute that names one; -1 for any other. */
static int id_space_of(const char *name)
{
    static const int spaces[] = {0, 0, 1, 2, 3, 4, 4, 4};
    int at = position_in(KEYWORDS("busStop", "trainStop", "containerStop", "parkingArea", "chargingStation", "route",
                                  "routeDistribution", "refId"),
                         name);
    return at < 0 ? -1 : spaces[at];
}

/* It begins with the reading, which is what the rules are handed. */
typedef struct copier {
    reading reading;
    const traffic_carried_files *job;
    name_map trips[2];           /* the changed scenario's vehicles, and its flows, by id; see plan_of() */
    name_map routes;             /* into `new_edges`, by the original's edges */
    item_list new_edges;         /* of text */
    name_map dropped[ID_SPACES]; /* the ids of stopping places and routes that are left out */
    xml_writer out;
    const char *open_elements[XML_MOST_DEPTH];
    int depth;
} copier;

/* ---- What became of the demand ---- */

static size_t trip_count(const traffic_scenario *scenario)
{
    return scenario->departure_count + scenario->flow_count;
}

static const trip_plan *plan_of(const traffic_scenario *scenario, size_t trip, const char **id)
{
    size_t singles = scenario->departure_count;
    *id = trip < singles ? scenario->departures[trip].id : scenario->flows[trip - singles].id;
    return trip < singles ? scenario->departures[trip].plan : scenario->flows[trip - singles].plan;
}

static const trip_plan *carried_plan(const copier *self, bool is_flow, const char *id)
{
    int trip = id ? name_map_find(&self->trips[is_flow], id) : -1;
    return trip < 0 ? NULL : plan_of(self->job->changed, (size_t)trip, &id);
}

static const char *spell_route(copier *self, const route *way)
{
    size_t size = 1;
    for (int i = 0; i < way->edge_count; i++)
        size += strlen(way->edges[i]->id) + 1;
    char *text = arena_take(&self->reading.model->memory, size, 1);
    char *end = text;
    for (int i = 0; text && i < way->edge_count; i++)
        end = stpcpy(stpcpy(end, i > 0 ? " " : ""), way->edges[i]->id);
    return kept(&self->reading, text);
}

static bool pair_routes(copier *self, const route *before, const route *after)
{
    const char *old_edges = spell_route(self, before);
    if (!old_edges || name_map_find(&self->routes, old_edges) >= 0)
        return old_edges != NULL;
    const char **new_edges = add_item(&self->reading, &self->new_edges, sizeof *new_edges);
    if (!new_edges)
        return false;
    *new_edges = spell_route(self, after);
    return *new_edges && name_map_put(&self->routes, old_edges, (int)self->new_edges.count - 1);
}

static bool pair_demand(copier *self)
{
    const char *id;
    for (size_t trip = 0; trip < trip_count(self->job->changed); trip++) {
        plan_of(self->job->changed, trip, &id);
        if (!name_map_put(&self->trips[trip >= self->job->changed->departure_count], id, (int)trip))
            return false;
    }
    for (size_t trip = 0; trip < trip_count(self->job->original); trip++) {
        const trip_plan *before = plan_of(self->job->original, trip, &id);
        const trip_plan *after = carried_plan(self, trip >= self->job->original->departure_count, id);
        for (int i = 0; after && i < before->outcome_count && i < after->outcome_count; i++)
            if (!before->outcomes[i].route->is_trip && !after->outcomes[i].route->is_trip &&
                !pair_routes(self, before->outcomes[i].route, after->outcomes[i].route))
                return false;
    }
    return true;
}

/* ---- One element ---- */

static bool is_gone(const copier *self, traffic_part part, const char *id)
{
    return id && traffic_find(self->job->original, part, id) >= 0 && traffic_find(self->job->changed, part, id) < 0;
}

/* The list with single spaces, and if `is_pruned` without the edges that are gone. NULL after a problem. */
static const char *tidy_edges(copier *self, const char *list, bool is_pruned)
{
    char *text = take_scratch(&self->reading, strlen(list) + 2);
    if (!text)
        return NULL;
    char *end = text;
    for (list = text_skip_spaces(list); *list; list = text_skip_spaces(list)) {
        size_t length = strcspn(list, " \t\r\n");
        char *id = end + (end > text);
        memcpy(id, list, length);
        id[length] = '\0';
        list += length;
        if (is_pruned && is_gone(self, TRAFFIC_EDGE, id))
            continue;
        if (id > end)
            *end = ' ';
        end = id + length;
    }
    *end = '\0';
    return text;
}

static const char *carried_edges(copier *self, const char *list)
{
    const char *tidy = tidy_edges(self, list, false);
    int known = tidy ? name_map_find(&self->routes, tidy) : -1;
    return known >= 0 ? ((const char **)self->new_edges.items)[known] : tidy_edges(self, list, true);
}

static bool is_trip(const element *tag)
{
    return tag->name == WORD_VEHICLE || tag->name == WORD_TRIP || tag->name == WORD_FLOW;
}

static bool keeps_program(const copier *self, const element *tag)
{
    const traffic_scenario *changed = self->job->changed;
    const char *name = tag->values[WORD_PROGRAM_ID];
    int number = traffic_find(changed, TRAFFIC_SIGNAL, tag->values[WORD_ID]);
    return number >= 0 && !retiming_can_write(&changed->signals[number]) &&
           strcmp(changed->signals[number].program, name ? name : "0") == 0;
}

static bool names_what_is_dropped(const copier *self, const element *tag)
{

    for (const char *const *pair = tag->attributes; *pair; pair += 2)
        if (id_space_of(pair[0]) >= 0 && name_map_find(&self->dropped[id_space_of(pair[0])], pair[1]) >= 0)
            return true;
    return false;
}

static bool is_left_out(copier *self, const element *tag)
{
    const char *const *values = tag->values;
    if (tag->name == WORD_TL_LOGIC)
        return !keeps_program(self, tag);
    if (is_trip(tag) && carried_plan(self, tag->name == WORD_FLOW, values[WORD_ID]))
        return false;
    if (tag->name == WORD_ROUTE && values[WORD_EDGES]) {
        const char *edges = carried_edges(self, values[WORD_EDGES]);
        return edges && *edges == '\0';
    }
    return is_gone(self, TRAFFIC_LANE, values[WORD_LANE]) || is_gone(self, TRAFFIC_EDGE, values[WORD_EDGE]) ||
           is_gone(self, TRAFFIC_EDGE, values[WORD_FROM]) || is_gone(self, TRAFFIC_EDGE, values[WORD_TO]) ||
           names_what_is_dropped(self, tag);
}

/* NULL leaves the attribute out. */
static const char *trip_value(copier *self, const trip_plan *plan, const char *name, const char *value)
{
    const route *way = plan->outcomes[0].route;
    if (strcmp(name, "from") == 0)
        return way->edges[0]->id;
    if (strcmp(name, "to") == 0)
        return way->edges[way->edge_count - 1]->id;
    if (strcmp(name, "via") == 0) {
        const char *remaining = tidy_edges(self, value, true);
        return remaining && *remaining ? remaining : NULL;
    }

    const choice *used = strcmp(name, "departLane") == 0    ? &plan->depart_lane
                         : strcmp(name, "arrivalLane") == 0 ? &plan->arrival_lane
                                                            : NULL;
    return used && text_is_digit(*value) && used->kind != CHOICE_GIVEN ? NULL : value;
}

static void copy_attributes(copier *self, const element *tag)
{
    const trip_plan *plan = is_trip(tag) ? carried_plan(self, tag->name == WORD_FLOW, tag->values[WORD_ID]) : NULL;
    bool has_position =
        tag->values[WORD_LANE] && (tag->values[WORD_POS] || tag->values[WORD_START_POS] || tag->values[WORD_END_POS]);
    for (const char *const *pair = tag->attributes; *pair; pair += 2) {
        const char *value = pair[1];
        if (plan)
            value = trip_value(self, plan, pair[0], value);
        else if (tag->name == WORD_ROUTE && strcmp(pair[0], "edges") == 0)
            value = carried_edges(self, value);
        else if (strcmp(pair[0], "file") == 0 && *value != '/')
            value = file_name_of(value); /* the copy lies in another folder */
        if (value && !(has_position && strcmp(pair[0], "friendlyPos") == 0))
            xml_text(&self->out, pair[0], value);
    }
    if (has_position)
        xml_text(&self->out, "friendlyPos", "true");
}

static bool begin_element(reading *base, element *tag);

static bool end_element(reading *base)
{
    copier *self = (copier *)base;
    xml_flush(&self->out);
    self->depth--;
    fprintf(self->out.file, "</%s>", self->open_elements[self->depth]);
    return true;
}

static const xml_rule content[] = {{WORD_ANY, begin_element, end_element, content, .idle = WORDS(WORD_ANY)}, {0}};
static const xml_rule whole_file = {WORD_ANY, .children = content, .idle = WORDS(WORD_ANY)};

static bool drop(copier *self, element *tag)
{
    const char *id = tag->values[WORD_ID];
    tag->is_skipped = true;
    int space = id_space_of(tag->spelled);
    if (!id || space < 0)
        return true;
    id = arena_copy_text(&self->reading.model->memory, id);
    return (id && name_map_put(&self->dropped[space], id, 0)) || rouse_fail_no_memory(tag->problem);
}

static bool begin_element(reading *base, element *tag)
{
    copier *self = (copier *)base;
    clear_scratch(base);
    if (tag->name == WORD_INCLUDE && tag->values[WORD_HREF]) {
        rouse_field href = take_field(tag, WORD_HREF);
        const char *path = resolve_path(base, &href);
        tag->is_skipped = true;
        return path && read_input(base, path, tag->place, &whole_file);
    }
    if (is_left_out(self, tag))
        return drop(self, tag);
    if (self->depth == XML_MOST_DEPTH)
        return rouse_refuse(tag->problem, tag->place, "elements are nested deeper than the limit of %d; move this one",
                            XML_MOST_DEPTH);

    const char *name = kept(base, arena_copy_text(&base->model->memory, tag->spelled));
    self->open_elements[self->depth++] = name;
    xml_flush(&self->out);
    fprintf(self->out.file, "\n%*s<%s", 4 * self->depth, "", tag->spelled);
    copy_attributes(self, tag);
    xml_markup(&self->out, ">");
    return base->problem->blame == ROUSE_NO_PROBLEM;
}

/* ---- Files ---- */

static bool copy_files(copier *self, sumo_option option)
{
    bool are_routes = option == OPTION_ROUTE_FILES;
    const char *root = are_routes ? "routes" : "additional";
    const char *const *paths = rereading_paths(&self->reading, &self->reading.options[option]);
    for (; paths && *paths; paths++) {
        FILE *file = self->job->open(self->job->data, are_routes);
        if (!file)
            return false;
        xml_begin(&self->out, file);
        fprintf(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<%s>", root);
        if (!read_input(&self->reading, *paths, (rouse_place){0}, &whole_file))
            return false;
        xml_markup(&self->out, "\n");
        xml_flush(&self->out);
        xml_close_document(file, root);
    }
    return paths != NULL;
}

bool traffic_carry_files(const traffic_carried_files *job, rouse_problem *problem)
{
    copier self = {.job = job};
    bool is_written = rereading_begin(&self.reading, job->request, problem) &&
                      (pair_demand(&self) || rouse_fail_no_memory(problem)) &&
                      copy_files(&self, OPTION_ADDITIONAL_FILES) && copy_files(&self, OPTION_ROUTE_FILES);
    name_map_release(&self.trips[false]);
    name_map_release(&self.trips[true]);
    name_map_release(&self.routes);
    for (int space = 0; space < ID_SPACES; space++)
        name_map_release(&self.dropped[space]);
    free(self.new_edges.items);
    clear_scratch(&self.reading);
    rereading_end(&self.reading);
    return is_written;
}
