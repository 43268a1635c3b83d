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

static struct {
    const guard *terms;
    pid_t process; /* the code may fork */
    bool watches_exit;
    uint64_t last_pulse;
    int still_checks;
} raised;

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

static void check_pulse(int number)
{
    uint64_t pulse = raised.terms->pulse();
    raised.still_checks = pulse != 0 && pulse == raised.last_pulse ? raised.still_checks + 1 : 0;
    raised.last_pulse = pulse;
    if (raised.still_checks >= CHECKS_OF_PULSE)
        conclude(GUARD_LOOPING, number);
}

static void handle(int number, void (*handler)(int), unsigned flags)
{
    struct sigaction action = {.sa_flags = (int)(SA_ONSTACK | SA_RESTART | flags)};
    action.sa_handler = handler;
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void guard_watch_exit(void)
{
    if (!raised.watches_exit)
        raised.watches_exit = on_exit(on_leaving, NULL) == 0;
}

void guard_raise(const guard *terms)
{
    static char stack[STACK_SIZE];
    raised.terms = terms;
    raised.process = getpid();
    guard_watch_exit();
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        handle(crashes[i], on_crash, SA_RESETHAND);
    handle(SIGALRM, on_alarm, 0);
    handle(SIGPROF, check_pulse, 0);

    long interval = (long)(terms->patience * MICROSECONDS / CHECKS_OF_PULSE);
    struct timeval period = {interval / MICROSECONDS, interval % MICROSECONDS};
    setitimer(ITIMER_PROF, &(struct itimerval){period, period}, NULL);
}
