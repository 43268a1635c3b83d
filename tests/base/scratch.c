#include "tests/base/scratch.h"

#include "base/text.h"

#include <dirent.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[] = "/tmp/rouse-test-XXXXXX";
static arena memory;

void scratch_enter(void)
{
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void scratch_leave(void)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    arena_release(&memory);
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

const char *read_file(const char *path)
{
    struct stat status = {0};
    cr_assert(stat(path, &status) == 0, "there is no %s", path);
    size_t size = (size_t)status.st_size;
    char *text = arena_take(&memory, size + 1, 1);
    FILE *file = fopen(path, "rb");
    cr_assert(text && file && fread(text, 1, size, file) == size && fclose(file) == 0);
    return text;
}

static const char *replaced_at(const char *text, const char *found, const char *old, const char *with)
{
    return text_format(&memory, "%.*s%s%s", (int)(found - text), text, with, found + strlen(old));
}

const char *replaced(const char *text, const char *old, const char *with)
{
    const char *found = strstr(text, old);
    cr_assert(found, "'%s' is not in: %s", old, text);
    return replaced_at(text, found, old, with);
}

const char *replaced_all(const char *text, const char *old, const char *with)
{
    cr_assert(strstr(text, old), "'%s' is not in: %s", old, text);
    for (const char *found = strstr(text, old); found;) {
        size_t done = (size_t)(found - text) + strlen(with);
        text = replaced_at(text, found, old, with);
        found = strstr(text + done, old);
    }
    return text;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

int count_files(void)
{
    DIR *listing = opendir(".");
    int count = -2; /* itself and its parent */
    while (listing && readdir(listing))
        count++;
    cr_assert(listing && closedir(listing) == 0);
    return count;
}
