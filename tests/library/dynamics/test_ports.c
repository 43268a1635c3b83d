/* Systems of stocks among their siblings. */
#include <criterion/criterion.h>
#include <math.h>
#include <rouse/dynamics.h>
#include <rouse/message.h>
#include <string.h>

static devs_sim *sim;
static dynamics_system *systems[2];

static void begin(void)
{
    sim = devs_create(NULL);
}

static void end(void)
{
    dynamics_destroy(systems[0]);
    dynamics_destroy(systems[1]);
    devs_destroy(sim);
}

TestSuite(ports, .init = begin, .fini = end);

/* Orders 50 more whenever the stock is low, and counts the orders. */
static void reorder(devs_context *ctx, void *state)
{
    const dynamics_crossing *crossing = devs_receive(ctx, 0);
    cr_expect(!crossing->rising && crossing->level == 20);
    devs_send(ctx, 0, &(dynamics_change){crossing->stock, 50}, sizeof(dynamics_change));
    ++*(int *)state;
}

static const devs_class buyer_class = {.name = "buyer",
                                       .state_size = sizeof(int),
                                       .inputs = PORTS(PORT("low", dynamics_crossing)),
                                       .outputs = PORTS(PORT("goods", dynamics_change)),
                                       .external = reorder};

enum {
    GOODS = 1
};

/* Returns its buyer. */
static devs_model add_shop(int number, const char *name, double demand)
{
    devs_model shop = devs_add_coupled(sim, devs_root(sim), name, NULL, NULL);
    dynamics_system *shelf = systems[number] = dynamics_create_in(sim, shop, "shelf", 1e-6);
    int goods = dynamics_add_stock(shelf, "goods", 70);
    dynamics_add_flow(shelf, "sales", goods, DYNAMICS_OUTSIDE,
                      DYNAMICS_PRODUCT(dynamics_add_parameter(shelf, "demand", demand)));
    dynamics_watch_fall(shelf, goods, 20);
    devs_model buyer = devs_add(sim, shop, &buyer_class, "buyer", NULL);
    devs_connect(sim, dynamics_model(shelf), "crossed", buyer, "low");
    devs_connect(sim, buyer, "goods", dynamics_model(shelf), "add");
    return buyer;
}

static void inject(const char *port, dynamics_change change)
{
    devs_inject(sim, dynamics_model(systems[0]), port, &change, sizeof change);
}

Test(ports, each_of_two_shops_reorders_by_its_own_demand)
{
    devs_model slow = add_shop(0, "slow", 1);
    devs_model quick = add_shop(1, "quick", 4);
    cr_assert_eq(devs_run(sim, 510), DEVS_OK, "%s", devs_error(sim));
    cr_expect_eq(*(int *)devs_state(sim, slow), 10);
    cr_expect_eq(*(int *)devs_state(sim, quick), 40);
    cr_expect_float_eq(dynamics_value(systems[0], GOODS), 60, 1e-6);
    cr_expect_float_eq(dynamics_value(systems[1], GOODS), 30, 1e-6);
    cr_expect_eq(dynamics_system_of(sim, dynamics_model(systems[1])), systems[1]);
    cr_expect_null(dynamics_system_of(sim, slow));
}

Test(ports, what_is_set_comes_before_what_is_added)
{
    add_shop(0, "shop", 1);
    inject("add", (dynamics_change){"goods", 5});
    inject("set", (dynamics_change){"goods", 100});
    inject("set", (dynamics_change){"demand", 3});
    cr_assert_eq(devs_run(sim, 10), DEVS_OK, "%s", devs_error(sim));
    cr_expect_float_eq(dynamics_value(systems[0], GOODS), 75, 1e-6);
}

Test(ports, only_a_stock_or_parameter_can_be_set)
{
    add_shop(0, "shop", 1);
    inject("set", (dynamics_change){"sales", 3});
    cr_expect_eq(devs_run(sim, 10), DEVS_FAULT);
    cr_expect_not_null(strstr(devs_error(sim), "'sales'"), "%s", devs_error(sim));
}

Test(ports, carry_declared_messages)
{
    add_shop(0, "shop", 1);
    const devs_class *ports = devs_class_of(sim, dynamics_model(systems[0]));
    cr_expect_not_null(rouse_message_type_of(sim, &ports->inputs[1]));
    cr_expect_not_null(rouse_message_type_of(sim, &ports->outputs[0]));
}
