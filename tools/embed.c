/* A build tool: `embed NAME FILE...` writes the C source of a list of those files, as base/embedded.h has it. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BYTES_A_LINE 24

static bool embed(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return false;
    }

    const char *slash = strrchr(path, '/');
    printf("{\"%s\", (const char *)(const unsigned char[]){\n", slash ? slash + 1 : path);
    for (int count = 1, byte = getc(file); byte != EOF; count++, byte = getc(file))
        printf("%d,%s", byte, count % BYTES_A_LINE == 0 ? "\n" : "");
    puts("0}},");
    bool is_whole = !ferror(file);
    fclose(file);
    return is_whole;
}

int main(int argc, char **argv)
{
    printf("#include \"base/embedded.h\"\n\nconst staged_file %s[] = {\n", argv[1]);
    for (int i = 2; i < argc; i++)
        if (!embed(argv[i]))
            return EXIT_FAILURE;
    puts("{0}};");
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
