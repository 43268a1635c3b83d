/* Part of <Pilgrim.h>: what the standard library does differently in a model.
 *
 * Its generators draw from the run's own streams, whatever they are seeded with, so that each replication has other
 * numbers and each seed the same. The files that it opens are made known to the command.
 */
#ifndef ROUSE_PILGRIM_LIBRARY_H
#define ROUSE_PILGRIM_LIBRARY_H

#include <rouse/pilgrim_calls.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
#include <fstream>
#include <random>
#endif

#pragma GCC system_header

// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off

/* ---- The generators of C ---- */

/* The range that rand() has on Windows. */
#ifdef PILGRIM_SHORT_RAND
#undef RAND_MAX
#define RAND_MAX 32767
#endif

/* The model has its own definition of the symbol, which also serves where the function is passed by name. */
#define PILGRIM_REPLACE(type, name, parameters)                                                          \
    type pilgrim_own_##name parameters __asm__(#name) __attribute__((weak, visibility("hidden")));       \
    __asm__(".hidden " #name);                                                                           \
    type pilgrim_own_##name parameters

PILGRIM_REPLACE(int, rand, (void)) { return (int)(pilgrim_bits() >> 33) & RAND_MAX; }
PILGRIM_REPLACE(int, rand_r, (unsigned *state)) { (void)state; return pilgrim_own_rand(); }
PILGRIM_REPLACE(long, random, (void)) { return (long)(pilgrim_bits() >> 33); }
PILGRIM_REPLACE(double, drand48, (void)) { return pilgrim_rundum(); }
PILGRIM_REPLACE(long, lrand48, (void)) { return (long)(pilgrim_bits() >> 33); }
PILGRIM_REPLACE(long, mrand48, (void)) { return (int)(pilgrim_bits() >> 32); }
PILGRIM_REPLACE(double, erand48, (unsigned short *state)) { (void)state; return pilgrim_own_drand48(); }
PILGRIM_REPLACE(long, nrand48, (unsigned short *state)) { (void)state; return pilgrim_own_lrand48(); }
PILGRIM_REPLACE(long, jrand48, (unsigned short *state)) { (void)state; return pilgrim_own_mrand48(); }
PILGRIM_REPLACE(unsigned, arc4random, (void)) { return (unsigned)(pilgrim_bits() >> 32); }
PILGRIM_REPLACE(unsigned, arc4random_uniform, (unsigned bound)) { return bound ? (unsigned)(pilgrim_bits() % bound) : 0; }

/* ---- Files and commands ---- */

static inline FILE *pilgrim_fopen(const char *path, const char *mode)
{
    pilgrim_use_file(path, *mode != 'r' || __builtin_strchr(mode, '+'));
    return fopen(path, mode);
}

static inline FILE *pilgrim_freopen(const char *path, const char *mode, FILE *stream)
{
    pilgrim_use_file(path, *mode != 'r' || __builtin_strchr(mode, '+'));
    return freopen(path, mode, stream);
}

#define fopen(...) pilgrim_fopen(__VA_ARGS__)
#define freopen(...) pilgrim_freopen(__VA_ARGS__)
#define system(command) pilgrim_system(command)

#ifdef __cplusplus
namespace std {
using ::pilgrim_fopen;
using ::pilgrim_freopen;
using ::pilgrim_system;

/* ---- The generators and files of C++ ---- */

template <class Engine> void pilgrim_advance(Engine &engine) { engine(); }
inline void pilgrim_advance(random_device &) {}

/* It has all the members of the real one, whose state it keeps for them, but not its numbers. */
template <class Engine> struct pilgrim_engine : Engine {
    using Engine::Engine;
    using Engine::max;
    using Engine::min;
    typedef typename Engine::result_type result_type;

    result_type operator()()
    {
        pilgrim_advance(static_cast<Engine &>(*this));
        unsigned long long count = (unsigned long long)(max() - min()) + 1; /* 0 for all 64 bits */
        return (result_type)(min() + (count ? pilgrim_bits() % count : pilgrim_bits()));
    }
};

template <class Stream, int usual, int implied> struct pilgrim_stream : Stream {
    pilgrim_stream() {}
    pilgrim_stream(pilgrim_stream &&other) : Stream(std::move(other)) {}
    pilgrim_stream &operator=(pilgrim_stream &&other) { Stream::operator=(std::move(other)); return *this; }
    template <class Path> explicit pilgrim_stream(const Path &path, ios::openmode mode = ios::openmode(usual)) { open(path, mode); }

    /* Open for both, without `app` or `trunc`, it needs a file that exists, which counts as read. */
    void open(const char *path, ios::openmode mode = ios::openmode(usual))
    {
        ios::openmode all = mode | ios::openmode(implied);
        pilgrim_use_file(path, !(all & ios::in) || (all & (ios::app | ios::trunc)));
        Stream::open(path, mode);
    }
    template <class Path> auto open(const Path &path, ios::openmode mode = ios::openmode(usual)) -> decltype(void(path.c_str()))
    {
        open(path.c_str(), mode);
    }
};

typedef pilgrim_engine<default_random_engine> pilgrim_default_random_engine;
typedef pilgrim_engine<knuth_b> pilgrim_knuth_b;
typedef pilgrim_engine<minstd_rand> pilgrim_minstd_rand;
typedef pilgrim_engine<minstd_rand0> pilgrim_minstd_rand0;
typedef pilgrim_engine<mt19937> pilgrim_mt19937;
typedef pilgrim_engine<mt19937_64> pilgrim_mt19937_64;
typedef pilgrim_engine<random_device> pilgrim_random_device;
typedef pilgrim_engine<ranlux24> pilgrim_ranlux24;
typedef pilgrim_engine<ranlux24_base> pilgrim_ranlux24_base;
typedef pilgrim_engine<ranlux48> pilgrim_ranlux48;
typedef pilgrim_engine<ranlux48_base> pilgrim_ranlux48_base;
typedef pilgrim_stream<ifstream, ios::in, ios::in> pilgrim_ifstream;
typedef pilgrim_stream<ofstream, ios::out, ios::trunc> pilgrim_ofstream;
typedef pilgrim_stream<fstream, ios::in | ios::out, 0> pilgrim_fstream;
}

#define default_random_engine pilgrim_default_random_engine
#define knuth_b pilgrim_knuth_b
#define minstd_rand pilgrim_minstd_rand
#define minstd_rand0 pilgrim_minstd_rand0
#define mt19937 pilgrim_mt19937
#define mt19937_64 pilgrim_mt19937_64
#define random_device pilgrim_random_device
#define ranlux24 pilgrim_ranlux24
#define ranlux24_base pilgrim_ranlux24_base
#define ranlux48 pilgrim_ranlux48
#define ranlux48_base pilgrim_ranlux48_base
#define ifstream pilgrim_ifstream
#define ofstream pilgrim_ofstream
#define fstream pilgrim_fstream
#endif

// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
#endif
