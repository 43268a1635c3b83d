/* The files that a scenario names. A path counts from the folder of the file that names it, and on the command line
 * from the working folder. The calls return false or NULL once they have recorded a problem. */
#ifndef SUMO_PATHS_H
#define SUMO_PATHS_H

#include "library/traffic/sumo/reading.h"

/* The path is borrowed. */
bool add_path(reading *self, path_list *list, const char *path);

/* Lives as long as the model. */
const char *resolve_path(reading *self, const rouse_field *field);

/* Replaces each ${NAME} with that environment variable, or with what SUMO gives PID, LOCALTIME and UTC. As in SUMO, any
 * other is empty; the model keeps the first such name. */
const char *with_variables(reading *self, const char *text);

/* Reads each of the files that an option lists. */
bool read_listed_files(reading *self, sumo_option option, const xml_rule *root);

/* Call it before add_output(). */
bool read_output_affixes(reading *self);

/* Gives the index of the file among the model's outputs, or NO_OUTPUT if none is to be written. */
bool add_output(reading *self, const rouse_field *field, int *index);

#endif
