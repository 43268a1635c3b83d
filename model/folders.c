#include "model/folders.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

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
