/* Another model does the work of a station. */
#include "works.h"

TestSuite(stations, .init = open_works, .fini = close_works);

static const char oven_line[] = BOX "equipment:\n- {id: in, kind: source, load: box, every: 2 s, limit: 100}\n"
                                    "- {id: \"c[1..2]\", " ROLLER "}\n- {id: oven, kind: station}\n"
                                    "- {id: out, kind: sink, time: 0 s}\nflow: [in -> c1 -> oven -> c2 -> out]\n";

static devs_model stand_in(part plant, devs_model model)
{
    devs_connect(sim, plant.model, "oven", model, "in");
    devs_connect(sim, model, "out", plant.model, "oven");
    return model;
}

static devs_model add_oven(double time, uint64_t channels)
{
    return process_add_server(sim, devs_root(sim), "oven",
                              &(process_server_spec){.time = rouse_fixed(time), .channels = channels});
}

Test(stations, loads_come_back_and_keep_their_age)
{
    part plant = add_part("plant", oven_line);
    stand_in(plant, add_oven(30, 20));
    run_until(1000);
    cr_expect_eq(totals_of(plant).created, 100);
    cr_expect_eq(totals_of(plant).delivered, 100);
    EXPECT_CLOSE(totals_of(plant).lead_time_min, 50);
    EXPECT_CLOSE(totals_of(plant).lead_time_max, 50);
}

Test(stations, a_slow_model_blocks_the_plant)
{
    part plant = add_part("plant", oven_line);
    stand_in(plant, add_oven(5, 1));
    run_until(1000);
    EXPECT_CLOSE(totals_of(plant).lead_time_max, 25 + 99 * (5 - 2));
    cr_expect_gt(usage_of(plant, "c1").time_blocked, 100);
}

Test(stations, a_full_plant_blocks_the_model)
{
    part plant = add_part("plant", replaced(oven_line, "time: 0 s", "time: 1 h"));
    devs_model oven = stand_in(plant, add_oven(1, 3));
    run_until(1000);
    cr_expect_eq(process_measure(sim, oven).present, 3);
    cr_expect_eq(usage_of(plant, "c2").entered, 1 + 10);
    cr_expect_eq(usage_of(plant, "oven").left, 1 + 10 + 3);
    cr_expect_eq(totals_of(plant).in_system, usage_of(plant, "c1").entered - 1 - 3);
}

static const char rework_loop[] =
    BOX "control: {admit: reserve}\nequipment:\n"
        "- {id: in, kind: source, load: box, every: 0 s, limit: 200, to: out}\n"
        "- {id: \"c[1..2]\", " ROLLER "}\n- {id: oven, kind: station}\n"
        "- {id: test, kind: station, branch: {c1: 50%, out: 50%}}\n- {id: out, kind: sink}\n"
        "flow: [in -> c1 -> oven -> c2 -> test -> c1, test -> out]\n";

Test(stations, reserving_leaves_room_on_a_loop_for_loads_that_are_away)
{
    part plant = add_part("plant", rework_loop);
    stand_in(plant, add_oven(20, 8));
    run_until(10000);
    cr_expect_eq(totals_of(plant).delivered, 200);
}

Test(stations, loads_that_come_back_packed_twice_give_up_their_room)
{
    part plant = add_part("plant", rework_loop);
    devs_model bagger = process_add_batch(sim, devs_root(sim), "bagger", &(process_batch_spec){.count = 1});
    devs_model boxer = process_add_batch(sim, devs_root(sim), "boxer", &(process_batch_spec){.count = 1});
    devs_connect(sim, plant.model, "oven", bagger, "in");
    devs_connect(sim, bagger, "out", boxer, "in");
    devs_connect(sim, boxer, "out", plant.model, "oven");
    run_until(10000);
    cr_expect_eq(totals_of(plant).delivered, 200);
}

Test(stations, a_batch_goes_on_as_one_load)
{
    part plant = add_part("plant", oven_line);
    stand_in(plant, process_add_batch(sim, devs_root(sim), "packer", &(process_batch_spec){.count = 4}));
    run_until(1000);
    cr_expect_eq(totals_of(plant).delivered, 25);
    cr_expect_eq(totals_of(plant).in_system, 0);
}

static process_entity *inspected;

/* Finds every fourth entity bad. */
static void inspect(devs_context *ctx, void *self)
{
    (void)self;
    if (devs_receive(ctx, 1))
        inspected = NULL;
    if (inspected || !(inspected = process_take(ctx, 0)))
        return;
    process_set_text(devs_sim_of(ctx), inspected, "grade", inspected->id % 4 == 0 ? "bad" : "good");
    process_offer(ctx, 0, inspected, 1);
}

Test(stations, the_branch_follows_what_the_model_has_written)
{
    const devs_class inspector = {.name = "inspector",
                                  .inputs = PORTS(PROCESS_PORT("in"), PROCESS_RECEIPTS("receipts")),
                                  .outputs = PORTS(PROCESS_PORT("out")),
                                  .external = inspect};
    part plant = add_part(
        "plant", BOX "attributes: {grade: {good: 1, bad: 0}}\nequipment:\n"
                     "- {id: in, kind: source, load: box, every: 2 s, limit: 100, to: out}\n"
                     "- {id: oven, kind: station, branch: {by: grade, good: out, bad: scrap}}\n"
                     "- {id: out, kind: sink}\n- {id: scrap, kind: sink}\nflow: [in -> oven -> out, oven -> scrap]\n");
    stand_in(plant, devs_add(sim, devs_root(sim), &inspector, NULL, NULL));
    run_until(1000);
    cr_expect_eq(usage_of(plant, "scrap").entered, 25);
    cr_expect_eq(usage_of(plant, "out").entered, 75);
    clear_works();
}

Test(stations, a_station_with_no_way_back_is_refused)
{
    devs_connect(sim, add_part("plant", oven_line).model, "oven", add_oven(1, 1), "in");
    expect_fault("only the output of the station 'oven'");
}
