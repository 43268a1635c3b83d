#include "study/runner/journal.h"

#include "model/problem.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define FORMAT_LINE "rouse study journal 1\n"

typedef struct entry_head {
    uint64_t size;
    uint32_t batch_number;
    uint32_t checksum;
} entry_head;

static uint32_t checksum_of(entry_head head, const char *reply)
{
    uLong sum = crc32_z(0, (const Bytef *)&head, offsetof(entry_head, checksum));
    return (uint32_t)crc32_z(sum, (const Bytef *)reply, head.size);
}

/* Also true if the file ends within the text. */
static bool agrees_with(FILE *file, const char *text)
{
    while (*text && getc(file) == (unsigned char)*text)
        text++;
    return *text == '\0' || feof(file);
}

/* A heading that is cut short passes, and leaves the file at its end. */
static bool check_heading(const journal *self, const char *identity, rouse_problem *problem)
{
    rouse_place place = {.file = self->path};
    if (!agrees_with(self->file, FORMAT_LINE))
        return rouse_refuse(problem, place, "this is not a file of saved runs that this version reads; name another");
    if (identity && !(agrees_with(self->file, identity) && agrees_with(self->file, "\n")))
        return rouse_refuse(problem, place,
                            "these runs are of another model, or other options, or another version of the "
                            "program; undo the change, or start anew without --resume");
    return true;
}

static bool claim_file(journal *self, const char *path, bool resumes, rouse_problem *problem)
{
    self->path = strdup(path);
    if (!self->path)
        return rouse_fail_no_memory(problem);
    int descriptor = open(path, O_RDWR | O_CLOEXEC | (resumes ? 0 : O_CREAT), 0666);
    if (descriptor < 0 && resumes && errno == ENOENT)
        return rouse_refuse(problem, (rouse_place){.file = path},
                            "there are no saved runs here; start without --resume");
    self->file = descriptor < 0 ? NULL : fdopen(descriptor, "r+b");
    if (!self->file) {
        int error = errno;
        if (descriptor >= 0)
            close(descriptor);
        return problem_with_file(problem, path, "write", error);
    }
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return rouse_refuse(problem, (rouse_place){.file = path}, "runs can be saved only in a plain file; name one");
    if (lockf(descriptor, F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN))
        return rouse_refuse(problem, (rouse_place){.file = path},
                            "another study is saving its runs here; wait for it, "
                            "or name another file");
    return true;
}

/* A file that is something else is never overwritten. */
static bool begin(journal *self, const char *identity, bool resumes, rouse_problem *problem)
{
    if (!check_heading(self, resumes ? identity : NULL, problem))
        return false;
    self->is_reading = resumes && !feof(self->file);
    if (self->is_reading)
        return true;

    if (fseeko(self->file, 0, SEEK_SET) != 0 || ftruncate(fileno(self->file), 0) != 0 ||
        fprintf(self->file, FORMAT_LINE "%s\n", identity) < 0 || fflush(self->file) != 0)
        return problem_with_file(problem, self->path, "write", errno);
    return true;
}

bool journal_open(journal *self, const char *path, const char *identity, bool resumes, rouse_problem *problem)
{
    if (claim_file(self, path, resumes, problem) && begin(self, identity, resumes, problem))
        return true;
    journal_close(self);
    return false;
}

static bool read_entry(journal *self, entry_head *head)
{
    struct stat status;
    if (fread(head, sizeof *head, 1, self->file) != 1 || fstat(fileno(self->file), &status) != 0 ||
        head->size > (uint64_t)(status.st_size - ftello(self->file)))
        return false;
    self->entry.size = 0;
    char *room = bytes_room(&self->entry, head->size);
    if (!room || fread(room, 1, head->size, self->file) != head->size)
        return false;
    self->entry.size = head->size;
    return checksum_of(*head, room) == head->checksum;
}

const bytes *journal_next(journal *self, uint32_t batch_number)
{
    while (self->is_reading) {
        off_t start = ftello(self->file);
        entry_head head;
        if (!read_entry(self, &head) || head.batch_number > batch_number) {
            fseeko(self->file, start, SEEK_SET);
            break;
        }
        if (head.batch_number == batch_number)
            return &self->entry;
    }
    return NULL;
}

bool journal_add(journal *self, uint32_t batch_number, const char *reply, size_t size, rouse_problem *problem)
{
    if (!self->file)
        return true;
    if (self->is_reading && (fseeko(self->file, ftello(self->file), SEEK_SET) != 0 ||
                             ftruncate(fileno(self->file), ftello(self->file)) != 0))
        return problem_with_file(problem, self->path, "write", errno);
    self->is_reading = false;

    entry_head head = {size, batch_number, 0};
    head.checksum = checksum_of(head, reply);
    if (fwrite(&head, sizeof head, 1, self->file) != 1 || fwrite(reply, 1, size, self->file) != size ||
        fflush(self->file) != 0)
        return problem_with_file(problem, self->path, "write", errno);
    return true;
}

void journal_close(journal *self)
{
    if (self->file)
        fclose(self->file);
    free(self->path);
    free(self->entry.data);
    *self = (journal){0};
}
