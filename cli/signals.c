#include "cli/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

/* `timeout` and batch systems send one request twice, to the process and to its group. */
#define ECHO_MILLISECONDS 1000

static const struct {
    int number;
    bool stops;
} handled[] = {{SIGINT, true}, {SIGTERM, true}, {SIGHUP, true}, {SIGPIPE, false}, {SIGXFSZ, false}};

#define HANDLED_COUNT (sizeof handled / sizeof *handled)

static struct {
    atomic_int received;
    atomic_llong received_at; /* milliseconds */
    const outputs *_Atomic drafts;
    struct sigaction before[HANDLED_COUNT];
} caught;

static void on_request_to_stop(int number)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    long long now = clock.tv_sec * 1000LL + clock.tv_nsec / 1000000;
    if (caught.received == 0) {
        caught.received_at = now;
        caught.received = number;
    } else if (now - caught.received_at > ECHO_MILLISECONDS) {
        outputs_remove_drafts(caught.drafts);
        _exit(EXIT_BY_SIGNAL + number);
    }
}

void signals_catch(const outputs *drafts)
{
    caught.received = 0;
    caught.drafts = drafts;
    for (size_t i = 0; i < HANDLED_COUNT; i++) {
        struct sigaction action = {.sa_flags = SA_RESTART};
        action.sa_handler = handled[i].stops ? on_request_to_stop : SIG_IGN;
        sigemptyset(&action.sa_mask);

        /* What `nohup` or a shell has set to be ignored stays so. */
        sigaction(handled[i].number, NULL, &caught.before[i]);
        if (caught.before[i].sa_handler != SIG_IGN)
            sigaction(handled[i].number, &action, NULL);
    }
}

void signals_restore(void)
{
    for (size_t i = 0; i < HANDLED_COUNT; i++)
        sigaction(handled[i].number, &caught.before[i], NULL);
    caught.drafts = NULL;
}

int signals_received(void)
{
    return caught.received;
}
