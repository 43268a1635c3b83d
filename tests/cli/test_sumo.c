/* The `rouse` command, called as people call SUMO. */
#include "tests/cli/shell.h"

static void enter(void)
{
    scratch_enter();
    write_file("net.xml", "<net><edge id='road' from='a' to='b'>"
                          "<lane id='road_0' speed='13.89' length='500' shape='0,0 500,0'/>"
                          "<lane id='road_1' speed='13.89' length='500' shape='0,3 500,3'/></edge>"
                          "<junction id='a' type='dead_end' x='0' y='0' incLanes=''/>"
                          "<junction id='b' type='dead_end' x='500' y='0' incLanes='road_0 road_1'/></net>");
    write_file("routes.xml", "<routes><flow id='f' from='road' end='200' number='100'/></routes>");
    write_file("old.sumo.cfg",
               "<configuration><net-file value='net.xml'/><route-files value='routes.xml'/></configuration>");
}

TestSuite(sumo, .init = enter, .fini = shell_leave);

static double figure(const char *line, const char *path)
{
    return number_at(shell_expecting(0, line).out, path);
}

Test(sumo, a_network_and_routes_need_no_configuration)
{
    double configured = figure("rouse run -c old.sumo.cfg --json -", "results.total_time");
    cr_expect_eq(figure("rouse run -n net.xml -r routes.xml --json -", "results.total_time"), configured);
    cr_expect_eq(figure("rouse run --net-file net.xml --routes routes.xml --json -", "results.arrived"), 100);
    shell_expecting(0, "rouse study -n net.xml -r routes.xml --runs 2");
    expect_refusal("rouse run -r routes.xml", "the model is missing");
}

Test(sumo, everyday_flags_change_nothing_and_stay_out_of_the_help)
{
    const char *out = shell_expecting(0, "rouse run --no-step-log true -W old.sumo.cfg --no-warnings=false --verbose "
                                         "--xml-validation never --step-length 1 --random false --json -")
                          .out;
    cr_expect_eq(json_object_size(json_at(out, "results.not_modelled")), 0);
    cr_expect_eq(number_at(out, "seed"), 1);
    cr_expect_null(strstr(shell_expecting(0, "rouse --help").out, "no-step-log"));
    expect_contains(shell_expecting(0, "rouse check old.sumo.cfg --step-length 0.1").out, "option step-length");
}

Test(sumo, random_takes_a_new_seed_unless_one_is_given)
{
    const char *line = "rouse run old.sumo.cfg --random --json -";
    double first = figure(line, "seed");
    cr_expect_neq(figure(line, "seed"), first);
    cr_expect_eq(figure("rouse run old.sumo.cfg --random --seed 7 --json -", "seed"), 7);
}

Test(sumo, a_queue_that_the_old_defaults_cause_is_named_and_the_new_ones_end_it)
{
    expect_contains(shell_expecting(0, "rouse run old.sumo.cfg").out, "--default.departspeed avg");
    const char *out =
        shell_expecting(0, "rouse run old.sumo.cfg --default.departspeed avg --default.departlane best_prob --json -")
            .out;
    cr_expect_lt(number_at(out, "results.mean_depart_delay"), 0.01);
    cr_expect_null(strstr(out, "queue to depart"));
}

Test(sumo, a_scale_that_rounding_defeats_is_noted)
{
    write_file("routes.xml", "<routes><interval end='60'><flow id='a' from='road' number='1'/>"
                             "<flow id='b' from='road' number='1'/><flow id='c' from='road' number='1'/>"
                             "</interval></routes>");
    expect_contains(shell_expecting(0, "rouse check old.sumo.cfg --scale 1.4").out, "3 vehicles, not 4");
}
