/* Names, handles, retirement, and the memory behind them. */
#include "devs/kernel.h"
#include "tests/devs/fixture.h"

KERNEL_SUITE(models);

static bool same(devs_model a, devs_model b)
{
    return a.index == b.index && a.generation == b.generation;
}

Test(models, are_found_by_name_while_they_live)
{
    devs_model handles[300];
    char name[16];
    for (int i = 0; i < 300; i++) {
        snprintf(name, sizeof name, "belt%d", i);
        handles[i] = add_puppet(name, (puppet){0});
    }
    for (int i = 0; i < 300; i += 2)
        devs_retire(sim, handles[i]);

    for (int i = 0; i < 300; i++) {
        snprintf(name, sizeof name, "belt%d", i);
        cr_assert(same(devs_find(sim, devs_root(sim), name), i % 2 ? handles[i] : (devs_model){0}));
    }
    cr_assert(devs_alive(sim, add_puppet("belt0", (puppet){0})));
}

Test(models, without_a_name_go_by_class_and_creation_number)
{
    devs_model box = devs_add_coupled(sim, devs_root(sim), "box", NULL, NULL);
    devs_model model = devs_add(sim, box, &puppet_class, NULL, NULL);
    char wide[32];
    char narrow[6];
    cr_assert_str_eq(devs_path(sim, model, wide, sizeof wide), "box/puppet#2");
    cr_assert_str_eq(devs_path(sim, model, narrow, sizeof narrow), "box/p");
    cr_assert(same(devs_find(sim, box, "puppet#2"), model));
    cr_assert_not(devs_alive(sim, devs_find(sim, devs_root(sim), "puppet#2")));
}

Test(models, a_stale_handle_does_not_name_the_heir_to_its_memory)
{
    devs_model old = add_puppet("a", (puppet){.first_sleep = 1, .internal = say_name});
    void *place = devs_state(sim, old);
    devs_run(sim, 0.5);
    devs_retire(sim, old);
    devs_model heir = add(&puppet_class, "a", NULL);

    cr_assert_eq(devs_state(sim, heir), place);
    cr_assert(!devs_alive(sim, old) && !devs_state(sim, old) && !devs_published(sim, old));
    run_to_end();
    cr_assert_eq(devs_count(sim).events, 0);
}

static void release(void *self)
{
    write_diary("%d", *(int *)self);
}

Test(models, are_released_exactly_once)
{
    static const devs_class owner = {.state_size = sizeof(int), .release = release};
    add(&owner, NULL, &(int){1});
    devs_retire(sim, add(&owner, NULL, &(int){2}));
    expect_diary("2");
    close_sim();
    expect_diary("2 1");
}

Test(models, carry_large_payloads_whole)
{
    typedef struct page {
        unsigned char bytes[5001];
    } page;
    static const port_spec inputs[] = {PORT("in", page), PORT_END};
    static const devs_class reader = {.inputs = inputs};
    page sent[2];
    for (size_t i = 0; i < sizeof sent[0].bytes; i++) {
        sent[0].bytes[i] = (unsigned char)(i % 251);
        sent[1].bytes[i] = (unsigned char)(i % 241);
    }

    devs_model model = add(&reader, NULL, NULL);
    for (int i = 0; i < 2; i++)
        devs_inject(sim, model, "in", &sent[i], sizeof(page));
    run_to_end();
    for (int i = 0; i < 2; i++)
        cr_assert_arr_eq(devs_receive(kernel_resolve(sim, model), 0), &sent[i], sizeof(page));
}

static devs_model hub;

static void hand_over(devs_context *ctx)
{
    devs_model heir = add_puppet(NULL, (puppet){.first_sleep = 1, .internal = hand_over});
    devs_connect(sim, hub, "out", heir, "in");
    devs_connect(sim, heir, "out", hub, "in");
    devs_retire(sim, devs_self(ctx));
}

Test(models, memory_follows_the_living)
{
    hub = add_puppet("hub", (puppet){0});
    add_puppet(NULL, (puppet){.first_sleep = 1, .internal = hand_over});
    cr_assert_eq(devs_run(sim, 10000), DEVS_OK);
    cr_assert_eq(devs_count(sim).events, 10000);
    cr_assert_leq(sim->blocks.count, 4);
    cr_assert_leq(sim->links.highest, 4);
}

static void hurry(devs_context *ctx)
{
    devs_sleep_until(ctx, devs_deadline(ctx) - SECOND);
}

Test(models, abandoned_deadlines_do_not_pile_up)
{
    add_puppet("steady", (puppet){.first_sleep = 5, .internal = say_name});
    devs_model model = add_puppet("hurried", (puppet){.first_sleep = 10003, .internal = say_name, .interrupt = hurry});
    for (int i = 0; i < 10000; i++) {
        devs_inject_interrupt(sim, model, &i, sizeof i);
        devs_step(sim);
    }
    cr_assert_lt(sim->events.count, 100);
    run_to_end();
    expect_diary("hurried@3 steady@5");
}

Test(models, that_are_coupled_keep_their_own_port_lists)
{
    char name[8];
    const port_spec list[] = {{name, "int", sizeof(int), 0}, {0}};
    strcpy(name, "left");
    devs_model first = devs_add_coupled(sim, devs_root(sim), "first", list, list);
    strcpy(name, "right");
    devs_model second = devs_add_coupled(sim, devs_root(sim), "second", list, list);
    strcpy(name, "gone");
    devs_connect(sim, first, "left", second, "right");
    cr_assert_str_empty(devs_error(sim));
}
