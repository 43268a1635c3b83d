/* Sources as inputs, and sinks as outputs. */
#include "works.h"

TestSuite(entities, .init = open_works, .fini = close_works);

static devs_model add_feed(process_source_spec spec, part to)
{
    devs_model feed = process_add_source(sim, devs_root(sim), NULL, &spec);
    devs_connect(sim, feed, "out", to.model, "in");
    return feed;
}

static devs_model add_server(part from, const char *port, double time)
{
    devs_model server =
        process_add_server(sim, devs_root(sim), NULL, &(process_server_spec){.time = rouse_fixed(time)});
    devs_connect(sim, from.model, port, server, "in");
    return server;
}

static process_entity last_seen;

static void keep_last(devs_context *ctx, void *self)
{
    (void)self;
    for (const process_entity *entity; (entity = process_take(ctx, 0));)
        last_seen = *entity;
}

static void watch(part from, const char *port)
{
    static const port_spec inputs[] = {PROCESS_PORT("in"), {0}};
    static const devs_class watcher = {.name = "watcher", .inputs = inputs, .external = keep_last};
    devs_connect(sim, from.model, port, devs_add(sim, devs_root(sim), &watcher, NULL, NULL), "in");
}

Test(entities, a_coupled_source_makes_nothing_of_its_own)
{
    part first = add_line("first", "every: 30 s, limit: 5", "time: 2 s");
    part second = add_line("second", "every: 1 s, limit: 2", "time: 0 s");
    devs_connect(sim, first.model, "out", second.model, "in");
    run_until(1000);
    cr_expect_eq(totals_of(second).delivered, 5);
    EXPECT_CLOSE(totals_of(second).lead_time_mean, 10);
    process_times ages = process_output_ages(process_boundary_of(sim, second.model), 0);
    cr_expect_eq(ages.count, 5);
    EXPECT_CLOSE(ages.mean, 22);
}

Test(entities, a_coupled_sink_is_blocked_until_its_load_is_taken)
{
    part line = add_line("line", "every: 0 s, limit: 3", "time: 2 s");
    add_server(line, "out", 7);
    run_until(20); /* the sink takes loads at 10, 12 and 19 s, and the server at 12, 19 and 26 s */
    cr_expect_eq(totals_of(line).delivered, 2);
    cr_expect_eq(totals_of(line).in_system, 1);
    run_until(100);
    EXPECT_CLOSE(usage_of(line, "out").time_moving, 6);
    EXPECT_CLOSE(usage_of(line, "out").time_blocked, 10);
}

Test(entities, a_losing_source_loses_the_entities_that_it_has_no_room_for)
{
    part plant =
        add_part("plant", BOX "equipment:\n- {id: in, kind: source, load: box, every: 1 s, when_blocked: lose}\n"
                              "- {id: out, kind: sink, time: 2.5 s}\nflow: [in -> out]\n");
    add_feed((process_source_spec){.every = rouse_fixed(1), .limit = 99}, plant);
    run_until(200);
    cr_expect_eq(totals_of(plant).delivered, 33);
    cr_expect_eq(totals_of(plant).lost, 66);
    cr_expect_eq(process_boundary_count(process_boundary_of(sim, plant.model)).inside, 0);
}

Test(entities, of_two_plants_the_one_with_room_takes_the_entity)
{
    const char *text = BOX "equipment:\n- {id: in, kind: source, load: box, every: 1 s}\n"
                           "- {id: out, kind: sink, time: 3 s}\nflow: [in -> out]\n";
    part one = add_part("one", text);
    part two = add_part("two", replaced(text, "3 s", "7 s"));
    devs_connect(sim, add_feed((process_source_spec){0}, one), "out", two.model, "in");
    run_until(209.5);
    cr_expect_eq(totals_of(one).delivered, 70);
    cr_expect_eq(totals_of(two).delivered, 30);
}

static const char sorting[] =
    "loads: {box: {length: 1 m, width: 0.5 m, height: 0.5 m}, crate: {length: uniform(2 m..3 m), width: 1 m, height: 1 "
    "m}}\n"
    "attributes: {grade: {good: 1, bad: 0}}\n"
    "equipment:\n- {id: in, kind: source, load: box, every: 1 s, to: {by: grade, good: out, bad: scrap}}\n"
    "- {id: line, " ROLLER
    "}\n- {id: out, kind: sink}\n- {id: scrap, kind: sink}\nflow: [in -> line -> out, line -> scrap]\n";

static void give_grade(devs_context *ctx, process_entity *entity, void *grade)
{
    process_set_text(devs_sim_of(ctx), entity, "grade", grade);
    process_set_number(devs_sim_of(ctx), entity, "price", 12);
}

Test(entities, an_unknown_type_gets_the_form_of_the_source)
{
    part plant = add_part("plant", sorting);
    add_feed((process_source_spec){.limit = 1, .type = "order", .length = 2.5}, plant);
    watch(plant, "out");
    run_until(100);
    cr_expect_str_eq(last_seen.type, "box");
    EXPECT_CLOSE(last_seen.length, 1);
    cr_expect_str_eq(process_attribute_of(&last_seen, "grade")->text, "good");
}

Test(entities, a_known_type_keeps_its_size_and_attributes)
{
    part plant = add_part("plant", sorting);
    add_feed((process_source_spec){.limit = 1, .type = "crate", .length = 2.5, .describe = give_grade, .data = "bad"},
             plant);
    watch(plant, "scrap");
    run_until(100);
    cr_assert_eq(last_seen.id, 1);
    cr_expect_str_eq(last_seen.type, "crate");
    EXPECT_CLOSE(last_seen.length, 2.5);
    EXPECT_CLOSE(process_attribute_of(&last_seen, "price")->number, 12);
}

Test(entities, an_unknown_value_of_an_attribute_is_refused)
{
    add_feed((process_source_spec){.limit = 1, .describe = give_grade, .data = "fair"}, add_part("plant", sorting));
    expect_fault("grade 'fair'");
}

Test(entities, loads_keep_away_from_a_sink_that_is_blocked)
{
    part plant = add_part("plant", BOX
                          "equipment:\n- {id: in, kind: source, load: box, every: 4 s, limit: 500, to: \"out[*]\"}\n"
                          "- {id: near, " ROLLER "}\n- {id: far, kind: roller, length: 20 m, speed: 1 m/s}\n"
                          "- {id: \"out[1..2]\", kind: sink}\nflow: [in -> near -> out1, in -> far -> out2]\n");
    add_server(plant, "out1", 100);
    run_until(2000);
    cr_expect_leq(usage_of(plant, "near").mean_loads, 1);
    cr_expect_geq(usage_of(plant, "out2").entered, 470);
}

Test(entities, a_loop_that_waits_for_a_blocked_sink_is_no_jam)
{
    const char *text =
        BOX "control: {admit: reserve}\nequipment:\n- {id: in, kind: source, load: box, every: 0 s, limit: 60}\n"
            "- {id: \"c[1..3]\", " ROLLER "}\n- {id: out, kind: sink}\nflow: [in -> c1 -> c2 -> c3 -> c1, c2 -> out]\n";
    part reserved = add_part("reserved", text);
    part local = add_part("local", replaced(text, "reserve", "local"));
    add_server(reserved, "out", 100);
    add_server(local, "out", 100);
    run_until(20 + 5900 + 1);
    cr_expect_eq(totals_of(reserved).delivered, 60);
    cr_expect_eq(totals_of(local).delivered, 60);
}

Test(entities, copies_under_different_parents_draw_different_numbers)
{
    const char *text = BOX "equipment:\n- {id: in, kind: source, load: box, every: exp(1 s)}\n"
                           "- {id: out, kind: sink, time: exp(0.5 s)}\nflow: [in -> out]\n";
    part north = add_part_in(devs_add_coupled(sim, devs_root(sim), "north", NULL, NULL), "plant", text);
    run_until(1000);
    part south = add_part_in(devs_add_coupled(sim, devs_root(sim), "south", NULL, NULL), "plant", text);
    double first_mean = totals_of(north).lead_time_mean;
    run_until(2000);
    cr_expect_neq(totals_of(south).lead_time_mean, first_mean);
    cr_expect_float_eq((double)totals_of(south).delivered, 1000, 130);
}
