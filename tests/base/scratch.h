/* Files for tests. Give a suite `.init = scratch_enter, .fini = scratch_leave`, and each test runs in an empty folder.
 */
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include <criterion/criterion.h>
#include <stdbool.h>
#include <string.h>

void scratch_enter(void);
void scratch_leave(void);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_file(const char *path, const char *text);

/* These live until the test ends. */
const char *read_file(const char *path);
const char *replaced(const char *text, const char *old, const char *with); /* the first `old`, which must be there */
const char *replaced_all(const char *text, const char *old, const char *with);

bool file_exists(const char *path);
int count_files(void);

#define expect_contains(text, part) cr_expect(strstr(text, part) != NULL, "'%s' is not in: %s", part, text)

#endif
