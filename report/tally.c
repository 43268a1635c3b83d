#include "report/tally.h"

#include "base/text.h"
#include "model/json_building.h"

#include <stdlib.h>
#include <string.h>

/* The last node is remembered of this many subjects, by their number. */
#define REMEMBERED 65536
#define LONGEST_NAME 200

typedef struct counted_node {
    uint64_t key; /* a place's number, or an atomic's handle */
    char name[LONGEST_NAME];
    uint64_t count;
    uint64_t sent[TALLY_MOST_NODES];
} counted_node;

struct tally {
    counted_node nodes[TALLY_MOST_NODES]; /* a hash table, in which a free entry has no name */
    int count;
    bool has_paths;
    struct {
        uint64_t number;
        const counted_node *node;
    } last[REMEMBERED];
};

tally *tally_create(void)
{
    return calloc(1, sizeof(tally));
}

void tally_destroy(tally *self)
{
    free(self);
}

bool tally_is_full(const tally *self)
{
    return self->count == TALLY_MOST_NODES;
}

/* A new one has no name yet. NULL once the table is full, since the graph is then not drawn. */
static counted_node *node_for(tally *self, uint64_t key)
{
    if (tally_is_full(self))
        return NULL;
    size_t at = (uint32_t)key % TALLY_MOST_NODES;
    while (*self->nodes[at].name && self->nodes[at].key != key)
        at = (at + 1) % TALLY_MOST_NODES;
    self->count += !*self->nodes[at].name;
    self->nodes[at].key = key;
    return &self->nodes[at];
}

static void name_node(counted_node *node, const char *name)
{
    snprintf(node->name, sizeof node->name, "%.*s", LONGEST_NAME - 1, *name ? name : "?");
    text_make_printable(node->name);
}

void tally_visit(tally *self, const rouse_piece *piece)
{
    counted_node *node = piece->place ? node_for(self, (uint64_t)piece->line) : NULL;
    size_t slot = piece->number % REMEMBERED;
    if (node && !*node->name)
        name_node(node, piece->place);
    if (node && self->last[slot].node && self->last[slot].number == piece->number)
        self->nodes[self->last[slot].node - self->nodes].sent[node - self->nodes]++;
    if (node)
        node->count++;
    self->last[slot].number = piece->number;
    self->last[slot].node = node;
}

static counted_node *node_of_atomic(tally *self, const devs_sim *sim, devs_model atomic)
{
    counted_node *node = atomic.generation ? node_for(self, (uint64_t)atomic.generation << 32 | atomic.index) : NULL;
    char path[2 * LONGEST_NAME];
    if (node && !*node->name)
        name_node(node, devs_path(sim, atomic, path, sizeof path));
    self->has_paths = true;
    return node;
}

void tally_observe(tally *self, const devs_sim *sim, const devs_event *event)
{
    counted_node *node = node_of_atomic(self, sim, event->model);
    bool is_sent = event->kind == DEVS_EVENT_MESSAGE || event->kind == DEVS_EVENT_INTERRUPT;
    counted_node *sender = node && is_sent ? node_of_atomic(self, sim, event->sender) : NULL;
    if (sender)
        sender->sent[node - self->nodes]++;
    if (node && !is_sent)
        node->count++;
}

static json_t *node_json(const tally *self, const counted_node *node)
{
    json_t *routes = json_array();
    for (int to = 0; to < TALLY_MOST_NODES; to++)
        if (node->sent[to] > 0)
            routes = with(routes, NULL, json_pack("{s:i, s:I}", "to", to, "count", (json_int_t)node->sent[to]));
    const char *slash = self->has_paths ? strrchr(node->name, '/') : NULL;
    json_t *figures = json_pack("{s:s, s:I, s:o}", "name", slash ? slash + 1 : node->name, "count",
                                (json_int_t)node->count, "routes", routes);
    return slash ? with(figures, "layer", json_stringn(node->name, (size_t)(slash - node->name))) : figures;
}

json_t *tally_nodes(const tally *self)
{
    json_t *nodes = json_object();
    for (int at = 0; at < TALLY_MOST_NODES && !tally_is_full(self); at++) {
        char key[16];
        snprintf(key, sizeof key, "%d", at);
        if (*self->nodes[at].name)
            nodes = with(nodes, key, node_json(self, &self->nodes[at]));
    }
    return nodes;
}
