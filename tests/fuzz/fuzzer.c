/* The entry point for libFuzzer. ROUSE_FUZZ names the reader. */
#include "tests/fuzz/readers.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzzed_reader_named(getenv("ROUSE_FUZZ"))((const char *)data, size);
    return 0;
}
