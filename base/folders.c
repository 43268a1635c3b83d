#include "base/folders.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

const char *file_name_of(const char *path)
{
    return path + folder_length(path);
}

bool folders_make(char *path, mode_t mode)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, mode) != 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }
    return true;
}
