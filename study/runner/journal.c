#include "study/runner/journal.h"

#include "base/problem.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define FORMAT_LINE "rouse study journal 2\n"
#define FORMAT_1_LINE "rouse study journal 1\n"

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

#define HEADING_SIZE (sizeof FORMAT_LINE + 2 * sizeof(digest_text))

typedef struct heading {
    char text[HEADING_SIZE];
} heading;

static heading heading_of(const run_identity *identity)
{
    heading own;
    snprintf(own.text, sizeof own.text, FORMAT_LINE "%s %s\n", identity->model.digits, identity->engine.digits);
    return own;
}

/* Two lines, or as much of them as the file has. */
static heading read_heading(FILE *file)
{
    heading found = {""};
    for (size_t size = 0, lines = 0; lines < 2 && size + 1 < HEADING_SIZE; size++) {
        int next = getc(file);
        if (next == EOF)
            break;
        found.text[size] = (char)next;
        lines += next == '\n';
    }
    return found;
}

static bool begins_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A heading that is cut short fits, if it does so far. */
static journal_fit fit_of(const heading *found, const run_identity *identity)
{
    heading own = heading_of(identity);
    if (begins_with(found->text, FORMAT_1_LINE))
        return JOURNAL_UNCHECKED;
    if (begins_with(own.text, found->text))
        return JOURNAL_SAME;
    return strncmp(found->text, own.text, strlen(FORMAT_LINE) + DIGEST_DIGITS) == 0 ? JOURNAL_OTHER_ENGINE
                                                                                    : JOURNAL_OTHER_MODEL;
}

journal_fit journal_fit_of(const char *path, const run_identity *identity)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return JOURNAL_OTHER_MODEL;
    heading found = read_heading(file);
    fclose(file);
    return fit_of(&found, identity);
}

static bool claim_file(journal *self, const char *path, bool resumes, rouse_problem *problem)
{
    self->path = strdup(path);
    if (!self->path)
        return rouse_fail_no_memory(problem);
    int descriptor = open(path, O_RDWR | O_CLOEXEC | (resumes ? 0 : O_CREAT), 0666);
    self->is_read_only = descriptor < 0 && resumes && (errno == EACCES || errno == EROFS);
    if (self->is_read_only)
        descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 && resumes && errno == ENOENT)
        return rouse_refuse(problem, (rouse_place){.file = path},
                            "there are no saved runs here; start without --resume");
    self->file = descriptor < 0 ? NULL : fdopen(descriptor, self->is_read_only ? "rb" : "r+b");
    if (!self->file) {
        int error = errno;
        if (descriptor >= 0)
            close(descriptor);
        return problem_with_file(problem, path, "write", error);
    }
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return rouse_refuse(problem, (rouse_place){.file = path}, "runs can be saved only in a plain file; name one");
    if (!self->is_read_only && lockf(descriptor, F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN))
        return rouse_refuse(problem, (rouse_place){.file = path},
                            "another study is saving its runs here; wait for it, "
                            "or name another file");
    return true;
}

static off_t size_of(const journal *self)
{
    struct stat status;
    return fstat(fileno(self->file), &status) == 0 ? status.st_size : 0;
}

static bool write_heading(journal *self, const run_identity *identity, rouse_problem *problem)
{
    return (fseeko(self->file, 0, SEEK_SET) == 0 && fputs(heading_of(identity).text, self->file) >= 0 &&
            fflush(self->file) == 0) ||
           problem_with_file(problem, self->path, "write", errno);
}

static bool begin(journal *self, const run_identity *identity, bool resumes, rouse_problem *problem)
{
    rouse_place place = {.file = self->path};
    off_t size = size_of(self);
    if (!resumes && size > 0)
        return rouse_refuse(problem, place,
                            "this file exists; go on from its runs with --resume, or remove it, or name another");
    heading found = read_heading(self->file);
    self->fit = fit_of(&found, identity);
    bool is_whole = (off_t)strlen(found.text) == ftello(self->file);
    if (self->fit == JOURNAL_OTHER_MODEL && begins_with(found.text, FORMAT_LINE))
        return rouse_refuse(problem, place,
                            "these runs are of another model, or other options; undo the change, or start anew");
    if (self->fit == JOURNAL_OTHER_MODEL || !is_whole)
        return rouse_refuse(problem, place, "this is not a file of saved runs that this version reads; name another");

    self->is_reading = self->fit != JOURNAL_SAME || strlen(found.text) == HEADING_SIZE - 1;
    return self->is_reading || write_heading(self, identity, problem);
}

bool journal_open(journal *self, const char *path, const run_identity *identity, bool resumes, rouse_problem *problem)
{
    if (claim_file(self, path, resumes, problem) && begin(self, identity, resumes, problem))
        return true;
    journal_close(self);
    return false;
}

static bool read_entry(journal *self, entry_head *head)
{
    if (fread(head, sizeof *head, 1, self->file) != 1 || head->size > (uint64_t)(size_of(self) - ftello(self->file)))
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

bool journal_has_more(const journal *self)
{
    return self->is_reading && ftello(self->file) < size_of(self);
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
