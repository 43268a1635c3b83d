/* The steps of reading a system. Each goes through the whole tree before the next begins, so that a tree that is too
 * large is refused before any of its leaves is read. */
#ifndef SYSTEM_READING_H
#define SYSTEM_READING_H

#include "base/document.h"
#include "base/name_map.h"
#include "system/description.h"

#include <sys/stat.h>

#define MOST_DEPTH 16
#define MOST_PARTS 1000
#define MOST_COUPLINGS 100000 /* between the ports of leaves */

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A --set, or an entry of a part's `set` or `options`, on its way down to the part that it is meant for. */
typedef struct change {
    rouse_setting setting; /* its name is what is left of `whole` */
    const char *whole;
    rouse_place place; /* without a file on the command line */
    bool is_option;
    struct change *next;
} change;

typedef struct part_draft {
    rouse_part *part;
    part_plan *plan;
    const char *full_name; /* with those of the systems round it */
    rouse_place place;
    change *changes;
    struct system_draft *inner;
} part_draft;

typedef struct system_draft {
    system_plan *plan;
    rouse_model *model;
    const struct system_draft *outer;
    const char *path, *prefix; /* of its file, and of its parts' full names */
    struct stat file;
    const node *root;
    change *changes;
    part_draft *parts;
    name_map part_names;
    rouse_field begin, until, seed; /* without a text if they are not given */
} system_draft;

typedef struct reading {
    const rouse_request *request;
    rouse_problem *problem;
    arena *memory;                         /* the description's */
    arena scratch;                         /* for the drafts and the documents */
    system_draft *systems[MOST_PARTS + 1]; /* each before those inside it */
    part_draft *leaves[MOST_PARTS];
    int system_count, leaf_count, part_count;
    size_t coupling_count;
} reading;

/* These record a shortage of memory. */
void *take(reading *self, arena *memory, size_t count, size_t size);
const char *print(reading *self, arena *memory, const char *format, ...) DEVS_PRINTF(3, 4);

/* Reads the system's own file and those of the systems in it, as far as the parts. It needs `plan`, `model`, `path`,
 * `prefix` and `changes`. */
bool read_outline(reading *self, system_draft *system);

/* The part of that name; or NULL, after a refusal. */
part_draft *find_part(reading *self, system_draft *system, const char *name, rouse_place place);

/* Appends a copy. */
bool add_change(reading *self, change **list, change added);

/* Adds the entries of a part's `set` or `options`, which may be NULL. */
bool add_changes(reading *self, part_draft *part, const entry *given, bool are_options);

/* Where a mistake in it is shown, which on the command line is the option itself. */
rouse_place place_of_change(reading *self, const change *given);

/* A path that was written at `place`, as it is seen from the working folder. NULL after a problem. */
const char *path_from(reading *self, rouse_place place, const char *written);

/* Reads the leaves, and gives every system its clock. */
bool read_leaves(reading *self);

/* Builds the leaves on a simulation that never runs, to learn their ports. */
bool learn_ports(reading *self);

/* Reads `couple`, `inputs` and `outputs`, once the ports of the parts are known. */
bool read_couplings(reading *self, system_draft *system);

/* Gives each system the files that its parts read and write. */
bool gather_files(reading *self);

#endif
