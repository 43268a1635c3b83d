#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): memmem()

#include "pilgrim_compat/driver/symbols.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

bool object_may_use(int object, const char *symbol)
{
    struct stat status;
    size_t size = fstat(object, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, object, 0);
    if (bytes == MAP_FAILED)
        return true;
    bool is_named = memmem(bytes, size, symbol, strlen(symbol)) != NULL;
    munmap(bytes, size);
    return is_named;
}
