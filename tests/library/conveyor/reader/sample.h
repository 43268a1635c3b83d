/* Reading layouts from text, in a scratch folder. */
#ifndef TESTS_READER_SAMPLE_H
#define TESTS_READER_SAMPLE_H

#include "library/conveyor/layout/layout.h"
#include "tests/base/scratch.h"

#include <rouse/conveyor_model.h>

/* A source, a belt `infeed`, rollers `lane1` to `lane3` and a sink. */
extern const char sample[];

/* What the latest reading gave. */
extern rouse_model model;
extern rouse_problem problem;

void sample_leave(void);

/* Reads plant.yaml, with a --set unless `path` is NULL. The layout lives until the next reading; NULL if refused. */
const conveyor_layout *try_file(const char *path, const char *value);

/* The same for text that must be accepted. */
const conveyor_layout *read_text(const char *text);
const conveyor_layout *read_with(const char *text, const char *path, const char *value);

const equipment_plan *plan_of(const conveyor_layout *layout, const char *id);

/* Every link, as "a>b a>c ", in the order of the equipment. */
const char *links_of(const conveyor_layout *layout);

/* `where` is "LINE:COLUMN", or "LINE". */
void expect_refused(const char *text, const char *where, const char *cause);

#endif
