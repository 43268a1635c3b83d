/* A fresh simulation for each test, and an atomic that runs whatever a test hands it. */
#ifndef ROUSE_TESTS_DEVS_FIXTURE_H
#define ROUSE_TESTS_DEVS_FIXTURE_H

#include <criterion/criterion.h>
#include <math.h>
#include <rouse/devs.h>

#define SECOND INT64_C(1000000000)
#define KERNEL_SUITE(name) TestSuite(name, .init = open_sim, .fini = close_sim)

extern devs_sim *sim;

void open_sim(void);
void close_sim(void);

/* Replaces the simulation by one with these options. */
void reopen_sim(devs_options options);

/* Adds a subject to the root. */
devs_model add(const devs_class *kind, const char *name, const void *state);

void run_to_end(void);

/* The run must stop with a fault whose message has `words` in it. */
void expect_fault(const char *words);

/* Adds a word to the diary, a space apart from the last. */
void write_diary(const char *format, ...) DEVS_PRINTF(1, 2);
void expect_diary(const char *expected);

typedef void puppet_action(devs_context *ctx);

/* Has the input "in" and the output "out", both of int, and publishes and is interrupted with an int. */
typedef struct puppet {
    double first_sleep; /* 0 for none */
    puppet_action *start, *output, *internal, *external, *interrupt;
} puppet;

extern const devs_class puppet_class;

devs_model add_puppet(const char *name, puppet actions);

/* Actions that many tests need. */
void say_name(devs_context *ctx); /* writes NAME@TIME in the diary */
void send_seven(devs_context *ctx);

#endif
