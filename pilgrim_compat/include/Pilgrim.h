/* The Pilgrim modelling language, for C and C++. It needs GCC or Clang.
 *
 * `forward` has to be a macro, and would break the standard C++ headers, so the usual ones are included first. Words
 * that the standard library also has are real names, which `forward` prefers to its, and node operators are macros only
 * where a parenthesis follows. Every symbol begins with `pilgrim_`.
 */
#ifndef ROUSE_PILGRIM_H
#define ROUSE_PILGRIM_H

#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __cplusplus
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <deque>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <random>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif

#include <rouse/pilgrim_calls.h>
#include <rouse/pilgrim_library.h>

#pragma GCC system_header
#pragma GCC diagnostic ignored "-Wunused-label"
#pragma GCC diagnostic ignored "-Wdangling-else"

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
// clang-format off

/* Everyday names that the C library has taken, for functions that no model needs. */
#define y0 pilgrim_own_y0
#define y1 pilgrim_own_y1
#ifndef __cplusplus
#define index pilgrim_own_index
#endif

/* ---- Words and globals ---- */

enum {
    none = PILGRIM_NONE, zero = 0, prty = PILGRIM_PRTY, copy = PILGRIM_COPY, add = PILGRIM_ADD, page = PILGRIM_PAGE,
    again = PILGRIM_AGAIN, norm = PILGRIM_NORM, unif = PILGRIM_UNIF, expo = PILGRIM_EXPO, erln = PILGRIM_ERLN,
    beta = PILGRIM_BETA, earth = PILGRIM_EARTH, plane = PILGRIM_PLANE, cosmos = PILGRIM_COSMOS,
    pilgrim_word_abs = PILGRIM_ABS
};

#ifdef __cplusplus
extern "C" {
#endif
extern pilgrim_transact *t __asm__("pilgrim_t");
extern pilgrim_node **addr __asm__("pilgrim_addr");
extern double timer __asm__("pilgrim_timer");
extern double tmax __asm__("pilgrim_tmax");
extern int next __asm__("pilgrim_next");
extern int error __asm__("pilgrim_error");
float dummy(float) __asm__("pilgrim_dummy");
float standard(float) __asm__("pilgrim_dummy");

extern const pilgrim_mention __start_pilgrim_text[] __attribute__((weak, visibility("hidden")));
extern const pilgrim_mention __stop_pilgrim_text[] __attribute__((weak, visibility("hidden")));
#ifdef __cplusplus
}

namespace pilgrim_overloads {
using std::abs;
template <class T> constexpr auto pilgrim_abs(const T &value) -> decltype(abs(value)) { return abs(value); }
}
using pilgrim_overloads::pilgrim_abs;
namespace std { using ::pilgrim_abs; }
#else
int pilgrim_abs(int) __asm__("abs");
#endif

/* `abs` is the function where a parenthesis follows, and elsewhere the word. */
#define abs pilgrim_word_abs
#define pilgrim_word_abs(...) pilgrim_abs(__VA_ARGS__)

/* ---- The frame ---- */

#define PILGRIM_JOIN_NOW(a, b) a##b
#define PILGRIM_JOIN(a, b) PILGRIM_JOIN_NOW(a, b)
#define PILGRIM_CONSTANT(value) (__builtin_constant_p(value) ? (int)(value) : PILGRIM_COMPUTED)
#define PILGRIM_MENTION(number, type, name)                                                                \
    static const pilgrim_mention pilgrim_here __attribute__((used, section("pilgrim_text"), aligned(8))) = \
        {__COUNTER__, number, type, __LINE__, name, __FILE__}

/* With nothing in its parentheses, top() is left to a std::stack. */
#define PILGRIM_TOP() top()
#define PILGRIM_TOP_NODE(number) case (number): { PILGRIM_MENTION(number, 0, 0); } PILGRIM_JOIN(colon_after_top_, __COUNTER__)
#define top(...) PILGRIM_JOIN(PILGRIM_TOP, __VA_OPT__(_NODE))(__VA_ARGS__)

/* To the compiler it is main(), the one function that may end without a `return`. In C++ it stands in a namespace, whose
 * words hide those of `using namespace std` and are hidden in turn by a model's locals. Clang does not take that for
 * main(), so it needs -fno-strict-return; without that, modbeg() declares the words, and no local may have their names. */
#define PILGRIM_MAIN int main(void) __asm__("pilgrim_model")
#define PILGRIM_WORDS using ::beta; using ::copy; using ::next; using ::norm;
#if !defined(__cplusplus)
#define forward PILGRIM_MAIN; int main(void)
#define PILGRIM_PREFER_WORDS
#elif defined(__clang__) && !defined(PILGRIM_NO_STRICT_RETURN)
#define forward PILGRIM_MAIN; int main(void)
#define PILGRIM_PREFER_WORDS PILGRIM_WORDS
#else
#define forward namespace pilgrim_words { PILGRIM_WORDS extern "C" PILGRIM_MAIN; } int pilgrim_words::main(void)
#define PILGRIM_PREFER_WORDS
#endif
#define modbeg(...) PILGRIM_PREFER_WORDS pilgrim_modbeg(__start_pilgrim_text, __stop_pilgrim_text, __VA_ARGS__)
#define network(first, second) for (pilgrim_network(first, second); pilgrim_attempt();) switch (pilgrim_target())
#define place continue
#define clcode if (!pilgrim_has_entered()) {} else
#define fault(code) default: pilgrim_fault(code)
#define modend(...) pilgrim_modend(__VA_ARGS__)

/* ---- Nodes ---- */

/* A refused transact skips the rest of its node's text. */
#define PILGRIM_OPERATOR(constant, type, name, call) \
    if (__extension__({ PILGRIM_MENTION(constant, type, name); call; })) {} else continue
#define PILGRIM_NODE(type, name, call) PILGRIM_OPERATOR(0, type, name, call)

/* `shown` is the argument that addr[] shows. If it is computed, the engine may ask for it alone. */
#define PILGRIM_SHOWING_NODE(shown, type, name, call) \
    PILGRIM_OPERATOR(PILGRIM_CONSTANT(shown), type, name, pilgrim_is_asking ? pilgrim_answer(type, shown) : call)

#define ag(...) pilgrim_ag(__VA_ARGS__)
#define actor(...) pilgrim_ag(__VA_ARGS__)
#define parent(name, first, last) pilgrim_parent(name, first, last)
#define queue(name, ...) PILGRIM_NODE(PILGRIM_QUEUE, #name, pilgrim_queue(name, __VA_ARGS__))
#define serv(name, channels, ...) \
    PILGRIM_SHOWING_NODE(channels, PILGRIM_SERV, #name, pilgrim_serv(name, channels, __VA_ARGS__))
#define serve(...) serv(__VA_ARGS__)
#define term(name) PILGRIM_NODE(PILGRIM_TERM, #name, pilgrim_term(name))
#define creat(name, ...) PILGRIM_NODE(PILGRIM_CREAT, #name, pilgrim_creat(name, __VA_ARGS__))
#define delet(name, ...) PILGRIM_NODE(PILGRIM_DELET, #name, pilgrim_delet(name, __VA_ARGS__))
#define key(name, to) PILGRIM_NODE(PILGRIM_KEY, #name, pilgrim_key(name, to))
#define proc(name, function, point, ...) \
    PILGRIM_SHOWING_NODE(point, PILGRIM_PROC, #name, pilgrim_proc(name, function, point, __VA_ARGS__))
#define dynam(name, to) PILGRIM_NODE(PILGRIM_DYNAM, #name, pilgrim_dynam(name, to))
#define attach(name, ...) PILGRIM_NODE(PILGRIM_ATTACH, #name, pilgrim_attach(name, __VA_ARGS__))
#define manage(name, to) PILGRIM_NODE(PILGRIM_MANAGE, #name, pilgrim_manage(name, to))
#define send(name, ...) PILGRIM_NODE(PILGRIM_SEND, #name, pilgrim_send(name, __VA_ARGS__))
#define direct(name, to) PILGRIM_NODE(PILGRIM_DIRECT, #name, pilgrim_direct(name, to))
#define pay(name, ...) PILGRIM_NODE(PILGRIM_PAY, #name, pilgrim_pay(name, __VA_ARGS__))
#define rent(name, ...) PILGRIM_NODE(PILGRIM_RENT, #name, pilgrim_rent(name, __VA_ARGS__))
#define down(name, ...) PILGRIM_NODE(PILGRIM_DOWN, #name, pilgrim_down(name, __VA_ARGS__))

/* ---- Signals, space and random numbers ---- */

#define interrupt() pilgrim_interrupt()
#define cheg(...) pilgrim_cheg(__VA_ARGS__)
#define rels(number) pilgrim_rels(number)
#define hold(number) pilgrim_hold(number)
#define activ(number) pilgrim_activ(number)
#define passiv(number) pilgrim_passiv(number)
#define supply(number, mode, units) pilgrim_supply(number, mode, units)
#define detach(...) PILGRIM_JOIN(PILGRIM_DETACH, __VA_OPT__(_UNITS))(__VA_ARGS__)
#define PILGRIM_DETACH() detach()
#define PILGRIM_DETACH_UNITS pilgrim_detach
#define freed(number) pilgrim_freed(number)
#define change(number, to) pilgrim_change(number, to)
#define sewt(point) pilgrim_sewt(point)
#define sewk(point, number) pilgrim_sewk(point, number)
#define sknot(number) pilgrim_sknot(number)

/* A function, since the standard containers have an assign() of their own. */
static inline void assign(int number, int mode, double sum) { pilgrim_assign(number, mode, sum); }

#define space_point(point, x, y) pilgrim_space_point(point, x, y)
#define space_file(path) pilgrim_space_file(path)
#define space_metric(distance) pilgrim_space_metric(distance)
static inline double geoway(double a, double b, double c, double d) { return pilgrim_geoway(a, b, c, d); }
static inline double decart(double a, double b, double c, double d) { return pilgrim_decart(a, b, c, d); }

#define rundum() pilgrim_rundum()
#define unifrm(mean, half_width) pilgrim_draw(PILGRIM_UNIF, mean, half_width, 0)
#define normal(mean, deviation) pilgrim_draw(PILGRIM_NORM, mean, deviation, 0)
#define expont(mean) pilgrim_draw(PILGRIM_EXPO, mean, 0, 0)
#define erlang(stage_mean, stages) pilgrim_draw(PILGRIM_ERLN, stage_mean, stages, 0)
#define triplex(least, likeliest, most) pilgrim_draw(PILGRIM_BETA, least, likeliest, most)

// clang-format on
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
#endif
