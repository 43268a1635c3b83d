/* A host for the engine, and shorthand for small models. Give a suite `.init = rig_open, .fini = rig_close`. */
#ifndef TESTS_PILGRIM_RIG_H
#define TESTS_PILGRIM_RIG_H

#include "pilgrim_compat/engine/engine.h"

#include <criterion/criterion.h>

/* Last, since its words are macros. */
#include <Pilgrim.h>

enum {
    SCRIPT_NODE = 99, /* and its generators follow it */
    MOST_SCRIPTED = 30,
    START_OF_MODEL = -1
};

/* A test may change these before modbeg(). */
extern engine_host host;
extern double horizon_override;

extern rouse_problem problem;
extern const pilgrim_findings *found;

void rig_open(void);
void rig_close(void);
void override(const char *path, const char *value);

/* ---- Models ---- */

/* The program holds the mentions of all its models. One model's are those from its modbeg() to the next in the file. */
void select_mentions(const pilgrim_mention *start);
extern pilgrim_mention own_mentions[];
extern size_t own_mention_count;

// clang-format off
#undef modbeg
#define modbeg(...)                                                                  \
    do {                                                                             \
        PILGRIM_MENTION(0, START_OF_MODEL, 0);                                       \
        select_mentions(&pilgrim_here);                                              \
        pilgrim_modbeg(own_mentions, own_mentions + own_mention_count, __VA_ARGS__); \
    } while (0)

#define BEGIN_IN(space, horizon) modbeg("Test", 130, horizon, 1, space, none, none, none, 2)
#define BEGIN(horizon) BEGIN_IN(none, horizon)

#define RUN_WITH(first, second, ...)                                                                              \
    network(first, second) {                                                                                      \
        top(SCRIPT_NODE): serv("Script", MOST_SCRIPTED, none, none, script[t->pr].time, 0, 0, script[t->pr].to); \
                          *t = script[t->pr].fields;                                                              \
                          place;                                                                                  \
        __VA_ARGS__                                                                                               \
        fault(123);                                                                                               \
    }                                                                                                             \
    finish()
#define RUN(...) RUN_WITH(dummy, dummy, __VA_ARGS__)

/* A server of one channel and a fixed time. */
#define delay(time, to) serv("Delay", 1, none, none, time, zero, zero, to)

/* A terminator that logs. */
#define logged_term() term("Done"); note()
// clang-format on

void every(double interval, int number, int to);

/* A generator of one transact, at time 0, and of no other ever. */
void only_once(int number, int to);

typedef struct scripted {
    double time;
    int to;
    pilgrim_transact fields;
} scripted;
extern scripted script[];

/* Sends one transact, born at 0, to a node at `time`. Its `iu0` counts the calls from 1; the caller may set the rest.
 */
pilgrim_transact *arrive(double time, int to);

/* Logs the present transact as `iu0@time`. */
void note(void);
const char *notes(void);

void finish(void);

/* ---- Expectations ---- */

const node_figures *at(int number);

/* NULL if the node has no such wait. */
const node_wait *wait_of(int number, int target, wait_reason reason);

#define expect_within(value, wanted, margin)                                                                       \
    cr_expect(fabs((double)(value) - (wanted)) <= (margin), "%s is %.10g, not %.10g. %s", #value, (double)(value), \
              (double)(wanted), found->error)
#define expect_exact(value, wanted) expect_within(value, wanted, 1e-7)
#define expect_near(value, wanted, share) expect_within(value, wanted, (share)*fabs((double)(wanted)))
#define expect_notes(wanted)                                                                                    \
    cr_expect(strcmp(notes(), wanted) == 0 && !*found->error, "the log is '%s', not '%s'. %s", notes(), wanted, \
              found->error)
#define expect_in(text, part) cr_expect(strstr(text, part) != NULL, "'%s' is not in '%s'", part, text)

#endif
