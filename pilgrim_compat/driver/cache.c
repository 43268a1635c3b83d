#include "pilgrim_compat/driver/cache.h"

#include "base/array.h"
#include "base/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define MOST_BYTES ((off_t)32 << 20)
#define ABANDONED_AFTER_SECONDS 86400
#define WORKSHOP_DEPTH 4

typedef struct path_text {
    char text[PATH_MAX];
} path_text;

typedef struct entry {
    uint64_t key;
    time_t used;
    off_t size;
} entry;

typedef struct entries {
    entry *items;
    size_t count, capacity;
} entries;

const char *cache_folder(arena *memory)
{
    const char *base = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (!base || *base != '/')
        base = home && *home == '/' ? text_format(memory, "%s/.cache", home) : NULL;
    const char *folder = base ? text_format(memory, "%s/rouse", base) : NULL;
    if (!folder)
        return NULL;

    struct stat status;
    mkdir(base, S_IRWXU);
    mkdir(folder, S_IRWXU);
    bool is_private = stat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
                      !(status.st_mode & (S_IWGRP | S_IWOTH));
    return is_private ? folder : NULL;
}

static path_text path_of(const char *folder, uint64_t key)
{
    path_text path;
    snprintf(path.text, sizeof path.text, "%s/%016" PRIx64 ".so", folder, key);
    return path;
}

int cache_open(const char *folder, uint64_t key)
{
    int descriptor = open(path_of(folder, key).text, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0)
        futimens(descriptor, NULL);
    return descriptor;
}

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)status;
    (void)type;
    (void)position;
    remove(path);
    return 0;
}

void workshop_remove(const char *path)
{
    nftw(path, remove_one, WORKSHOP_DEPTH, FTW_DEPTH | FTW_PHYS);
}

/* Lists an entry, or removes a workshop that a killed process has left. */
static void inspect(const char *folder, const char *name, entries *found)
{
    path_text path;
    struct stat status;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    if (lstat(path.text, &status) != 0)
        return;
    if (fnmatch("rouse-build-??????", name, 0) == 0 && time(NULL) - status.st_mtime > ABANDONED_AFTER_SECONDS)
        workshop_remove(path.text);
    if (fnmatch("????????????????.so", name, 0) != 0)
        return;

    if (ARRAY_RESERVE(found->items, found->capacity, found->count + 1))
        found->items[found->count++] = (entry){strtoull(name, NULL, 16), status.st_mtime, status.st_size};
}

static int latest_first(const void *a, const void *b)
{
    time_t first = ((const entry *)a)->used, second = ((const entry *)b)->used;
    return (first < second) - (first > second);
}

static void trim(const char *folder)
{
    entries found = {0};
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *item = readdir(listing); item; item = readdir(listing))
        inspect(folder, item->d_name, &found);
    closedir(listing);
    if (!found.items)
        return;

    qsort(found.items, found.count, sizeof *found.items, latest_first);
    off_t total = 0;
    for (size_t i = 0; i < found.count; i++) {
        total += found.items[i].size;
        if (i > 0 && total > MOST_BYTES)
            unlink(path_of(folder, found.items[i].key).text);
    }
    free(found.items);
}

void cache_keep(const char *folder, uint64_t key, const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (fsync(descriptor) == 0) /* so that a power cut leaves no half of an entry */
        rename(path, path_of(folder, key).text);
    close(descriptor);
    trim(folder);
}
