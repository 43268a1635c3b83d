/* Follows <Pilgrim.h> in a model that Rouse compiles. As a part of a larger model it shares its process, so it must not
 * end that, print into its output, or leave files open in it. */
#ifndef ROUSE_PILGRIM_HOSTED_H
#define ROUSE_PILGRIM_HOSTED_H

#pragma GCC system_header

// NOLINTBEGIN
// clang-format off

PILGRIM_REPLACE(void, exit, (int status)) { pilgrim_exit(status, true); }
PILGRIM_REPLACE(void, quick_exit, (int status)) { pilgrim_exit(status, false); }
PILGRIM_REPLACE(void, _exit, (int status)) { pilgrim_exit(status, false); }
PILGRIM_REPLACE(void, _Exit, (int status)) { pilgrim_exit(status, false); }
PILGRIM_REPLACE(FILE *, fopen, (const char *path, const char *mode)) { return (FILE *)pilgrim_open_file(path, mode); }
PILGRIM_REPLACE(int, fclose, (FILE *file)) { return pilgrim_close_file(file); }

/* Takes the place of `rand` where wide_rand.h says. */
static inline int _R31(void) { return (int)pilgrim_own_random(); }

#ifdef __cplusplus
namespace std {
using ::_R31;

struct pilgrim_console : streambuf {
    int overflow(int c) override { return c == EOF ? 0 : fputc(c, stdout); }
    streamsize xsputn(const char *text, streamsize size) override { return (streamsize)fwrite(text, 1, (size_t)size, stdout); }
    int sync() override { return fflush(stdout); }
};
static pilgrim_console pilgrim_own_console;
static ostream pilgrim_own_cout(&pilgrim_own_console);
static ostream &pilgrim_cout = pilgrim_is_part() ? pilgrim_own_cout : cout;
}
#define cout pilgrim_cout
#endif

// clang-format on
// NOLINTEND
#endif
