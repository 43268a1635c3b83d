/* Looks into the layout of a test. */
#ifndef TESTS_CONVEYOR_INSPECT_H
#define TESTS_CONVEYOR_INSPECT_H

#include "library/conveyor/layout/layout.h"
#include "tests/library/conveyor/sketch.h"

/* Expects an error with that part, index and key, whose message holds all the words. */
#define REFUSED(part, index, key, ...) expect_refusal(CONVEYOR_PART_##part, index, key, CONVEYOR_NAMES(__VA_ARGS__))

void expect_refusal(conveyor_part part, int index, const char *key, const char *const *words);

const equipment_plan *plan_of(const char *id);
const journey *journey_from(const char *source, int width_class);
double time_left_at(const stage *way, const char *id, int line);

#endif
