/* One model is run again and again, and each time another of the kernel's allocations fails. */
#include <criterion/criterion.h>
#include <rouse/devs.h>

/* 0 when none is to fail. Volatile, because the compiler believes that malloc() touches no variable of ours. */
static volatile long allocations_to_failure;

static bool fails(void)
{
    return allocations_to_failure && --allocations_to_failure == 0;
}

/* The linker's --wrap sets these names. */
// NOLINTBEGIN(bugprone-reserved-identifier)
#define WRAP(type, name, parameters, arguments)          \
    type __real_##name parameters;                       \
    __attribute__((used)) type __wrap_##name parameters  \
    {                                                    \
        return fails() ? NULL : __real_##name arguments; \
    }

// clang-format off
WRAP(void *, malloc, (size_t size), (size))
WRAP(void *, calloc, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, (void *old, size_t size), (old, size))
WRAP(char *, strdup, (const char *text), (text))
// clang-format on
// NOLINTEND(bugprone-reserved-identifier)

static const devs_class busybody;

static void wake(devs_context *ctx, void *dice)
{
    devs_sim *sim = devs_sim_of(ctx);
    devs_send(ctx, 0, NULL, 0);
    devs_publish(ctx, &(int){1}, sizeof(int));
    devs_sleep(ctx, devs_exponential(dice, devs_uniform(dice) < 0.02 ? 1000 : 1));
    if (devs_uniform(dice) < 0.01) {
        devs_add_controller(sim, devs_root(sim), &busybody, NULL, dice, 0);
        devs_retire(sim, devs_self(ctx));
    }
}

static const devs_class busybody = {.state_size = sizeof(devs_random),
                                    .published_size = sizeof(int),
                                    .inputs = PORTS(PORT_SIGNAL("in")),
                                    .outputs = PORTS(PORT_SIGNAL("out")),
                                    .start = wake,
                                    .internal = wake};

static devs_status build_and_run(void)
{
    devs_sim *sim = devs_create(NULL);
    if (!sim)
        return DEVS_NO_MEMORY;

    devs_model box = devs_add_coupled(sim, devs_root(sim), "box", NULL, NULL);
    devs_model first = devs_add(sim, box, &busybody, "first", &(devs_random){{1, 2}});
    for (uint64_t i = 0; i < 100; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", (int)i);
        devs_random dice = devs_random_from(i);
        devs_model next = devs_add(sim, box, &busybody, name, &dice);
        devs_connect(sim, next, "out", first, "in");
        devs_connect(sim, next, "out", next, "in");
    }

    devs_status status = devs_run(sim, 20);
    devs_destroy(sim);
    return status;
}

Test(short_memory, is_reported_wherever_it_strikes)
{
    for (long nth = 1;; nth++) {
        allocations_to_failure = nth;
        devs_status status = build_and_run();
        bool struck = allocations_to_failure == 0;
        allocations_to_failure = 0;

        cr_assert_eq(status, struck ? DEVS_NO_MEMORY : DEVS_OK, "allocation %ld gives status %d", nth, status);
        if (!struck) {
            cr_assert_gt(nth, 200, "the allocations are not wrapped");
            return;
        }
    }
}
