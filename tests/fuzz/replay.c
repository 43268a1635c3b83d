/* `replay READER` feeds its standard input to that reader, and says what became of it. */
#include "tests/fuzz/readers.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    static char input[1 << 20];
    fuzzed_reader *reader = fuzzed_reader_named(argc == 2 ? argv[1] : NULL);
    if (!reader)
        return 2;
    puts(reader(input, fread(input, 1, sizeof input, stdin)) ? "accepted" : "refused");
    return 0;
}
