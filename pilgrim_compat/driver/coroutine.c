/* setcontext() enters a new stack. From then on siglongjmp() switches, since it makes no system call. */
#undef _FORTIFY_SOURCE  /* which takes a jump between stacks for a mistake */
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): MAP_ANONYMOUS

#include "pilgrim_compat/driver/coroutine.h"

#include <setjmp.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

/* As much as a process usually has. Only the pages that are used take memory. */
#define STACK_SIZE ((size_t)8 << 20)

/* Below the stack, and wide enough that a large local array does not reach across. */
#define GAP_SIZE ((size_t)64 << 20)

/* AddressSanitizer has to be told of each switch. These are NULL in a program without it. */
// NOLINTBEGIN(bugprone-reserved-identifier)
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **kept, const void *bottom, size_t size);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *kept, const void **bottom, size_t *size);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t size);
// NOLINTEND(bugprone-reserved-identifier)

typedef struct side {
    sigjmp_buf place;
    const void *bottom;
    size_t size;
    void *kept; /* by the sanitizer */
} side;

struct coroutine {
    side own, caller;
    char *mapping;
    void (*body)(void *data);
    void *data;
    bool has_ended;
};

static coroutine *starting;

static void announce_leaving(void **kept, const side *to)
{
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(kept, to->bottom, to->size);
}

/* `from` may be NULL. */
static void announce_arrival(void *kept, side *from)
{
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(kept, from ? &from->bottom : NULL, from ? &from->size : NULL);
}

/* An abandoned body leaves the sanitizer's marks on its stack. */
static void clear_marks(const coroutine *self)
{
    if (__asan_unpoison_memory_region)
        __asan_unpoison_memory_region(self->own.bottom, self->own.size);
}

coroutine *coroutine_create(void)
{
    coroutine *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->mapping = mmap(NULL, GAP_SIZE + STACK_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (self->mapping == MAP_FAILED) {
        free(self);
        return NULL;
    }
    self->own.bottom = self->mapping + GAP_SIZE;
    self->own.size = STACK_SIZE;
    self->has_ended = true;
    if (mprotect(self->mapping + GAP_SIZE, STACK_SIZE, PROT_READ | PROT_WRITE) == 0)
        return self;
    coroutine_destroy(self);
    return NULL;
}

void coroutine_destroy(coroutine *self)
{
    if (!self)
        return;
    clear_marks(self);
    munmap(self->mapping, GAP_SIZE + STACK_SIZE);
    free(self);
}

static void run_body(void)
{
    coroutine *self = starting;
    announce_arrival(NULL, &self->caller);
    self->body(self->data);
    coroutine_end(self);
}

void coroutine_start(coroutine *self, void (*body)(void *data), void *data)
{
    static ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = self->mapping + GAP_SIZE, .ss_size = STACK_SIZE};
    context.uc_link = NULL;
    makecontext(&context, run_body, 0);
    clear_marks(self);
    self->body = body;
    self->data = data;
    self->has_ended = false;
    starting = self;
    if (sigsetjmp(self->caller.place, 0) == 0) {
        announce_leaving(&self->caller.kept, &self->own);
        setcontext(&context);
    }
    announce_arrival(self->caller.kept, NULL);
}

void coroutine_resume(coroutine *self)
{
    if (self->has_ended)
        return;
    if (sigsetjmp(self->caller.place, 0) == 0) {
        announce_leaving(&self->caller.kept, &self->own);
        siglongjmp(self->own.place, 1);
    }
    announce_arrival(self->caller.kept, NULL);
}

bool coroutine_has_ended(const coroutine *self)
{
    return self->has_ended;
}

void coroutine_yield(coroutine *self)
{
    if (sigsetjmp(self->own.place, 0) == 0) {
        announce_leaving(&self->own.kept, &self->caller);
        siglongjmp(self->caller.place, 1);
    }
    announce_arrival(self->own.kept, &self->caller);
}

void coroutine_end(coroutine *self)
{
    self->has_ended = true;
    announce_leaving(NULL, &self->caller);
    siglongjmp(self->caller.place, 1);
}
