#include "study/runner/digest.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

void digest_add_bytes(digest *sum, const void *data, size_t size)
{
    sum->crc = crc32_z(sum->crc, data, size);
    sum->adler = adler32_z(sum->adler, data, size);
}

void digest_add_text(digest *sum, const char *text)
{
    digest_add_bytes(sum, text ? text : "\1", text ? strlen(text) + 1 : 1);
}

void digest_add_file(digest *sum, const char *path)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    char block[16384];
    for (size_t size; file && (size = fread(block, 1, sizeof block, file)) > 0;)
        digest_add_bytes(sum, block, size);
    digest_add_text(sum, NULL);
    if (file)
        fclose(file);
}

digest_text digest_spell(digest sum)
{
    digest_text text;
    snprintf(text.digits, sizeof text.digits, "%08x%08x", (unsigned)sum.crc, (unsigned)sum.adler);
    return text;
}

digest_text digest_of_file(const char *path)
{
    digest sum = DIGEST_OF_NOTHING;
    digest_add_file(&sum, path);
    return digest_spell(sum);
}
