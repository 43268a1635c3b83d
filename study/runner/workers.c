/* A reply comes over the worker's socket after its size. */
#include "study/runner/crew.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#define READ_SIZE 65536

typedef struct worker {
    uv_pipe_t channel;
    pid_t process; /* 0 while there is none */
    int socket;
    bytes received;
    bool has_hung_up;
} worker;

typedef struct workers {
    crew crew;
    const batch *work;
    rouse_problem *problem;
    uv_loop_t loop;
    uv_timer_t timer;
    bool is_late;
    int turn; /* whose news is looked for first */
    char cause[96];
    worker members[];
} workers;

int workers_available(void)
{
    return (int)uv_available_parallelism();
}

/* ---- In the worker ---- */

static bool send_all(int socket, const char *data, size_t size)
{
    while (size > 0) {
        ssize_t sent = send(socket, data, size, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        data += sent > 0 ? sent : 0;
        size -= sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

/* The leader alone answers a request to stop, and a worker never outlives it. */
static _Noreturn void serve(const workers *self, int socket, pid_t leader)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    for (int member = 0; member < self->crew.size; member++) {
        if (self->members[member].process)
            close(self->members[member].socket);
    }

    bytes reply = {0};
    order jobs;
    while (getppid() == leader && recv(socket, &jobs, sizeof jobs, MSG_WAITALL) == sizeof jobs) {
        uint64_t size = 0;
        reply.size = 0;
        bytes_add(&reply, &size, sizeof size);
        reply_work(self->work, jobs, &reply);
        if (reply.no_memory)
            _exit(EXIT_FAILURE);
        size = reply.size - sizeof size;
        memcpy(reply.data, &size, sizeof size);
        if (!send_all(socket, reply.data, reply.size))
            break;
    }
    _exit(EXIT_SUCCESS);
}

/* ---- In the leader ---- */

static void lend_room(uv_handle_t *channel, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    char *data = bytes_room(&((worker *)channel->data)->received, READ_SIZE);
    *room = uv_buf_init(data, data ? READ_SIZE : 0);
}

static void on_read(uv_stream_t *channel, ssize_t size, const uv_buf_t *room)
{
    (void)room;
    worker *member = channel->data;
    if (size >= 0) {
        member->received.size += (size_t)size;
    } else {
        member->has_hung_up = true;
        uv_read_stop(channel);
    }
}

static bool refuse_to_start(const workers *self, const char *cause)
{
    return rouse_fail(self->problem, "cannot start a worker: %s; give fewer --jobs", cause);
}

static bool start(workers *self, worker *member)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return refuse_to_start(self, strerror(errno));
    fflush(NULL);
    pid_t leader = getpid();
    pid_t process = fork();
    if (process == 0) {
        close(ends[0]);
        serve(self, ends[1], leader);
    }
    int error = errno;
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return refuse_to_start(self, strerror(error));
    }

    member->process = process;
    member->socket = ends[0];
    member->has_hung_up = false;
    uv_pipe_init(&self->loop, &member->channel, 0);
    member->channel.data = member;
    error = uv_pipe_open(&member->channel, ends[0]);
    if (!error)
        error = uv_read_start((uv_stream_t *)&member->channel, lend_room, on_read);
    return !error || refuse_to_start(self, uv_strerror(error));
}

/* Returns its wait status. */
static int stop(workers *self, worker *member)
{
    int status = 0;
    kill(member->process, SIGKILL);
    while (waitpid(member->process, &status, 0) < 0 && errno == EINTR)
        continue;
    member->process = 0;
    member->received.size = 0;
    uv_close((uv_handle_t *)&member->channel, NULL);
    uv_run(&self->loop, UV_RUN_NOWAIT);
    return status;
}

/* A worker that has died is noticed when its socket is read. */
static bool give(crew *base, int index, order jobs)
{
    workers *self = (workers *)base;
    worker *member = &self->members[index];
    if (!member->process && !start(self, member))
        return false;
    send_all(member->socket, (const char *)&jobs, sizeof jobs);
    return true;
}

static news news_of(workers *self, int index)
{
    worker *member = &self->members[index];
    uint64_t size = UINT64_MAX;
    if (member->received.no_memory) {
        rouse_fail_no_memory(self->problem);
        return (news){.kind = NEWS_PROBLEM};
    }
    if (member->received.size >= sizeof size)
        memcpy(&size, member->received.data, sizeof size);
    if (size == member->received.size - sizeof size && member->received.size >= sizeof size) {
        member->received.size = 0;
        return (news){NEWS_REPLY, index, member->received.data + sizeof size, size};
    }
    if (!member->process || !member->has_hung_up)
        return (news){.kind = NEWS_NONE};

    int status = stop(self, member);
    if (WIFSIGNALED(status))
        snprintf(self->cause, sizeof self->cause, "its process died (%s)", strsignal(WTERMSIG(status)));
    else
        snprintf(self->cause, sizeof self->cause, "its process ended with status %d", WEXITSTATUS(status));
    return (news){NEWS_DEATH, index, self->cause, strlen(self->cause) + 1};
}

static void on_late(uv_timer_t *timer)
{
    ((workers *)timer->data)->is_late = true;
    uv_stop(timer->loop);
}

static news await_news(crew *base, int milliseconds)
{
    workers *self = (workers *)base;
    self->is_late = false;
    uv_update_time(&self->loop);
    uv_timer_start(&self->timer, on_late, (uint64_t)milliseconds, 0);
    for (;;) {
        for (int looked = 0; looked < base->size; looked++) {
            self->turn = (self->turn + 1) % base->size;
            news found = news_of(self, self->turn);
            if (found.kind != NEWS_NONE)
                return found;
        }
        if (self->is_late)
            return (news){.kind = NEWS_NONE};
        uv_run(&self->loop, UV_RUN_ONCE);
    }
}

static void dismiss(crew *base)
{
    workers *self = (workers *)base;
    uv_close((uv_handle_t *)&self->timer, NULL);
    for (worker *member = self->members; member < self->members + base->size; member++) {
        if (member->process)
            stop(self, member);
    }
    uv_run(&self->loop, UV_RUN_DEFAULT);
    uv_loop_close(&self->loop);
    for (int member = 0; member < base->size; member++)
        free(self->members[member].received.data);
    free(self);
}

crew *workers_hire(const batch *work, int count, rouse_problem *problem)
{
    workers *self = calloc(1, sizeof *self + (size_t)count * sizeof(worker));
    if (!self) {
        rouse_fail_no_memory(problem);
        return NULL;
    }
    self->crew = (crew){count, give, await_news, dismiss};
    self->work = work;
    self->problem = problem;
    int error = uv_loop_init(&self->loop);
    if (error) {
        refuse_to_start(self, uv_strerror(error));
        free(self);
        return NULL;
    }
    uv_timer_init(&self->loop, &self->timer);
    self->timer.data = self;
    return &self->crew;
}
