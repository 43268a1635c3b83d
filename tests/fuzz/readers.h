/* Feeds any bytes to one of the readers, and runs a little of whatever it accepts. The readers share the folder that
 * the process is in, which is theirs to fill. */
#ifndef TESTS_FUZZ_READERS_H
#define TESTS_FUZZ_READERS_H

#include <stdbool.h>
#include <stddef.h>

/* Returns whether the input was accepted. It aborts if a refusal has no message. */
typedef bool fuzzed_reader(const char *data, size_t size);

/* layout, schedule, sumo, simnet, remote or resume; otherwise NULL. */
fuzzed_reader *fuzzed_reader_named(const char *name);

#endif
