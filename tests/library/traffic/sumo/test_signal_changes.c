/* Signal times through --set. */
#include "tests/library/traffic/sumo/sample.h"

TestSuite(signal_changes, .init = sample_enter, .fini = sample_leave);

static const char actuated[] = "<tlLogic id='centre' type='actuated' programID='a'>"
                               "<phase duration='30' minDur='10' maxDur='50' state='Gr'/>"
                               "<phase duration='4' state='yg'/><phase duration='6' state='rr'/>"
                               "<phase duration='10' state='rG'/></tlLogic>";

Test(signal_changes, an_id_may_hold_dots)
{
    write_file("net.xml", replaced_all(sample_network, "centre", "c.0"));
    load(WITH_SET("c.0.1.duration", "45"));
    cr_expect_eq(scenario->signals[0].phases[0].duration, 30);
    cr_expect_eq(scenario->signals[0].phases[1].duration, 45);
    cr_expect_eq(scenario->signals[0].phases[1].max_duration, 45);
    load(WITH_SET("c.0.offset", "-10"));
    cr_expect_eq(scenario->signals[0].offset, -10);
}

Test(signal_changes, a_cycle_scales_only_the_greens_of_the_program_that_runs)
{
    write_additional(actuated);
    load(WITH_SET("*.cycle", "90"));
    const phase *phases = scenario->signals[0].phases;
    const double expected[] = {60, 4, 6, 20};
    for (int i = 0; i < 4; i++)
        cr_expect_eq(phases[i].duration, expected[i]);
    cr_expect_eq(phases[0].min_duration, 20);
    cr_expect_eq(phases[0].max_duration, 100);
}

Test(signal_changes, an_actuated_phase_takes_bounds_beside_changes_of_types)
{
    write_additional(actuated);
    const rouse_setting sets[] = {{"centre.0.maxDur", "2 min"}, {"*.tau", "2"}, {"*.0.minDur", "70"}};
    write_routes("<trip id='v' depart='0' from='west' to='east'/>");
    load((rouse_request){.sets = sets, .set_count = 3});
    cr_expect_eq(scenario->signals[0].phases[0].min_duration, 70);
    cr_expect_eq(scenario->signals[0].phases[0].max_duration, 120);
    cr_expect_eq(scenario->departures[0].plan->outcomes[0].type->tau, 2);
}

Test(signal_changes, mistakes_get_a_remedy)
{
    expect_refused(WITH_SET("center.offset", "1"), "--set center", "no signal 'center'", "did you mean 'centre'?");
    expect_refused(WITH_SET("centre.ofset", "1"), "--set centre", "no such attribute", "did you mean 'offset'?");
    expect_refused(WITH_SET("centre.duration", "1"), "--set centre", "no phase", "SIGNAL.PHASE.duration");
    expect_refused(WITH_SET("centre.2.duration", "1"), "--set centre", "no such phase", "from 0 to 1");
    expect_refused(WITH_SET("*.2.duration", "1"), "--set *", "no signal runs", "count from 0");
    expect_refused(WITH_SET("centre.0.duration", "0"), "--set centre", "is '0'", "limits of 0.001");
    expect_refused(WITH_SET("centre.0.minDur", "5"), "--set centre", "static", "duration");
    write_additional(actuated);
    expect_refused(WITH_SET("centre.cycle", "10"), "--set centre", "take 10 s", "longer cycle");
    expect_refused(WITH_SET("centre.0.duration", "20"), "--set centre", "is actuated", "minDur or maxDur");
    expect_refused(WITH_SET("centre.0.minDur", "51"), "--set centre", "is 50 s", "longer one first");
    expect_refused(WITH_SET("centre.0.maxDur", "9"), "--set centre", "is 10 s", "shorter one first");
}
