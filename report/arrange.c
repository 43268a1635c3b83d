#include "report/arrange.h"

#include "base/arena.h"
#include "base/name_map.h"
#include "base/text.h"
#include "model/json_building.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SECONDS_FOR_DOT 20
#define NOT_INSTALLED 127
#define EDGE_KEY_SIZE 32

/* `dot` works in whole points, so the gap between boxes is made this many inches. */
static const double inches_beside = 0.4;

static void write_graph(const arrangement *self, double scale, FILE *file)
{
    fprintf(file, "strict digraph { rankdir=LR; newrank=true; nodesep=%f; ranksep=%f; nslimit=20; mclimit=%s\n",
            inches_beside, self->gap_ahead * scale, self->box_count > 200 ? "0.2" : "1");
    fprintf(file, "node [shape=box, fixedsize=true, label=\"\"]; edge [arrowhead=none%s]\n",
            self->joins_ends ? ", tailport=e, headport=w" : "");
    for (int at = 0; at < self->box_count; at++) {
        const arranged_box *box = &self->boxes[at];
        fprintf(file, "subgraph %s%d { %d [width=%f, height=%f] }\n", box->group > 0 ? "cluster" : "free", box->group,
                at, box->width * scale, box->height * scale);
    }
    for (int at = 0; at < self->edge_count; at++)
        fprintf(file, "%d -> %d\n", self->edges[at].from, self->edges[at].to);
    fputs("}\n", file);
}

/* Its exit status, or -1. */
static int run_dot(FILE *graph, FILE *plain)
{
    pid_t child = fflush(graph) == 0 && fseek(graph, 0, SEEK_SET) == 0 ? fork() : -1;
    if (child == 0) {
        alarm(SECONDS_FOR_DOT);
        if (dup2(fileno(graph), STDIN_FILENO) >= 0 && dup2(fileno(plain), STDOUT_FILENO) >= 0)
            execlp("dot", "dot", "-q", "-Tplain", (char *)NULL);
        _exit(NOT_INSTALLED);
    }
    int status = -1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return child > 0 && WIFEXITED(status) && fseek(plain, 0, SEEK_SET) == 0 ? WEXITSTATUS(status) : -1;
}

static void read_box(const arrangement *self, char *rest, double scale)
{
    long index = strtol(rest, &rest, 10);
    if (index < 0 || index >= self->box_count)
        return;
    self->boxes[index].x = strtod(rest, &rest) / scale;
    self->boxes[index].y = strtod(rest, &rest) / scale;
}

static void read_edge(const arrangement *self, char *rest, double scale, const name_map *edges)
{
    char key[EDGE_KEY_SIZE];
    long from = strtol(rest, &rest, 10);
    snprintf(key, sizeof key, "%ld %ld", from, strtol(rest, &rest, 10));
    int index = name_map_find(edges, key);
    if (index < 0 || self->edges[index].curve)
        return;
    json_t *curve = json_array();
    for (long count = strtol(rest, &rest, 10); count > 0; count--) {
        double x = strtod(rest, &rest) / scale;
        curve = with(curve, NULL, json_pack("[f, f]", x, strtod(rest, &rest) / scale));
    }
    self->edges[index].curve = curve;
}

static void read_plain(const arrangement *self, FILE *plain, double scale)
{
    arena keys = {0};
    name_map edges = {0};
    for (int at = 0; at < self->edge_count; at++) {
        const char *key = text_format(&keys, "%d %d", self->edges[at].from, self->edges[at].to);
        if (key)
            name_map_put(&edges, key, at);
    }
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, plain) > 0;) {
        if (strncmp(line, "node ", strlen("node ")) == 0)
            read_box(self, line + strlen("node "), scale);
        else if (strncmp(line, "edge ", strlen("edge ")) == 0)
            read_edge(self, line + strlen("edge "), scale, &edges);
    }
    free(line);
    name_map_release(&edges);
    arena_release(&keys);
}

static const char *ask_dot(const arrangement *self)
{
    if (self->box_count > ARRANGE_MOST_BOXES || self->edge_count > ARRANGE_MOST_EDGES)
        return "The drawing is in plain rows, because it passes the limit of 2,000 parts or 6,000 links to arrange.";
    double scale = inches_beside / self->gap_beside;
    FILE *graph = tmpfile();
    FILE *plain = tmpfile();
    if (graph)
        write_graph(self, scale, graph);
    int status = graph && plain ? run_dot(graph, plain) : -1;
    if (status == 0)
        read_plain(self, plain, scale);
    if (graph)
        fclose(graph);
    if (plain)
        fclose(plain);
    if (status == NOT_INSTALLED)
        return "The drawing is in plain rows. Install Graphviz, and its `dot` will arrange it.";
    return status == 0 ? NULL : "The drawing is in plain rows, because Graphviz failed or took more than 20 seconds.";
}

static void put_in_rows(const arrangement *self)
{
    double area = 0;
    for (const arranged_box *box = self->boxes; box < self->boxes + self->box_count; box++)
        area += (box->width + self->gap_ahead) * (box->height + self->gap_beside);
    double x = 0;
    double top = 0;
    double height = 0;
    for (arranged_box *box = self->boxes; box < self->boxes + self->box_count; box++) {
        if (x > sqrt(2 * area)) {
            top -= height + self->gap_beside;
            x = height = 0;
        }
        box->x = x + box->width / 2;
        box->y = top - box->height / 2;
        x += box->width + self->gap_ahead;
        height = fmax(height, box->height);
    }
}

const char *arrange_boxes(const arrangement *self)
{
    const char *excuse = self->box_count > 1 ? ask_dot(self) : NULL;
    if (excuse || self->box_count <= 1)
        put_in_rows(self);
    return excuse;
}
