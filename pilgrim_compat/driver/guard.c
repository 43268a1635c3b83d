#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): on_exit() is told the status, as atexit() is not

#include "pilgrim_compat/driver/guard.h"

#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#define CHECKS_OF_PULSE 10
#define STACK_SIZE (1 << 20)
#define MICROSECONDS 1000000

static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
#define CRASH_COUNT (sizeof crashes / sizeof *crashes)

static struct {
    const guard *terms;
    pid_t process; /* the code may fork */
    bool watches_exit;
    uint64_t last_pulse;
    int still_checks;
    int sharers;
} raised;

static struct {
    struct sigaction crashes[CRASH_COUNT], tick;
    struct itimerval timer;
    stack_t stack;
} before;

static void conclude(guard_event event, int detail)
{
    if (raised.process != getpid())
        return;
    raised.process = 0;
    signal(SIGPROF, SIG_IGN);
    signal(SIGALRM, SIG_IGN);
    raised.terms->conclude(event, detail);
}

static void on_leaving(int status, void *unused)
{
    (void)unused;
    conclude(GUARD_EXITED, status);
}

static void on_crash(int number)
{
    conclude(GUARD_CRASHED, number);
    raise(number);
}

static void on_alarm(int number)
{
    conclude(GUARD_OVERDUE, number);
}

static bool is_looping(void)
{
    uint64_t pulse = raised.terms->pulse();
    raised.still_checks = pulse != 0 && pulse == raised.last_pulse ? raised.still_checks + 1 : 0;
    raised.last_pulse = pulse;
    return raised.still_checks >= CHECKS_OF_PULSE;
}

static void check_pulse(int number)
{
    if (is_looping())
        conclude(GUARD_LOOPING, number);
}

/* Returns the action that it replaces. */
static struct sigaction handle(int number, void (*handler)(int), unsigned flags)
{
    struct sigaction action = {.sa_flags = (int)(SA_ONSTACK | SA_RESTART | flags)};
    struct sigaction replaced;
    action.sa_handler = handler;
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, &replaced);
    return replaced;
}

void guard_watch_exit(void)
{
    if (!raised.watches_exit)
        raised.watches_exit = on_exit(on_leaving, NULL) == 0;
}

/* A shared process keeps SIGPROF for its profiler. */
static void watch(const guard *terms, void (*on_signal)(int), unsigned flags, void (*on_tick)(int), bool is_shared)
{
    static char stack[STACK_SIZE];
    raised.terms = terms;
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, &before.stack);
    for (size_t i = 0; i < CRASH_COUNT; i++)
        before.crashes[i] = handle(crashes[i], on_signal, flags);
    before.tick = handle(is_shared ? SIGVTALRM : SIGPROF, on_tick, is_shared ? SA_NODEFER : 0);

    long interval = (long)(terms->patience * MICROSECONDS / CHECKS_OF_PULSE);
    struct timeval period = {interval / MICROSECONDS, interval % MICROSECONDS};
    setitimer(is_shared ? ITIMER_VIRTUAL : ITIMER_PROF, &(struct itimerval){period, period}, &before.timer);
}

void guard_raise(const guard *terms)
{
    raised.process = getpid();
    guard_watch_exit();
    handle(SIGALRM, on_alarm, 0);
    watch(terms, on_crash, SA_RESETHAND, check_pulse, false);
}

/* ---- In a shared process ---- */

static void restore_crashes(void)
{
    for (size_t i = 0; i < CRASH_COUNT; i++)
        sigaction(crashes[i], &before.crashes[i], NULL);
}

static void on_shared_crash(int number)
{
    raised.terms->conclude(GUARD_CRASHED, number);
    restore_crashes();
    raise(number);
}

static void check_shared_pulse(int number)
{
    if (is_looping())
        raised.terms->conclude(GUARD_LOOPING, number);
}

void guard_share(const guard *terms)
{
    if (raised.sharers++ == 0)
        watch(terms, on_shared_crash, SA_NODEFER, check_shared_pulse, true);
}

void guard_unshare(void)
{
    if (--raised.sharers > 0)
        return;
    setitimer(ITIMER_VIRTUAL, &before.timer, NULL);
    sigaction(SIGVTALRM, &before.tick, NULL);
    restore_crashes();
    sigaltstack(&before.stack, NULL);
    raised.still_checks = 0;
}
