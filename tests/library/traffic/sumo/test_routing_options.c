/* SUMO's options for the speeds that trips are routed on, as the options of a run. */
#include "tests/library/traffic/sumo/sample.h"

TestSuite(routing_options, .init = sample_enter, .fini = sample_leave);

#define STEPS "device.rerouting.adaptation-steps"
#define WEIGHT "device.rerouting.adaptation-weight"
#define INTERVAL "device.rerouting.adaptation-interval"
#define PRE_PERIOD "device.rerouting.pre-period"

Test(routing_options, are_read_from_the_file_and_overruled_on_the_command_line)
{
    write_options("<" STEPS " value='18'/><device.routing.adaptation-interval value='10'/><" PRE_PERIOD " value='5'/>");
    load(WITH_OPTION(PRE_PERIOD, "2min"));
    const traffic_options *options = &loaded->options;
    cr_expect(options->adaptation_steps == 18 && options->adaptation_interval == 10);
    cr_expect(options->rerouting_pre_period == 120 && loaded->omitted.count == 0);
}

Test(routing_options, zero_switches_each_off)
{
    write_options("<" STEPS " value='0'/><" INTERVAL " value='0'/><" PRE_PERIOD " value='0'/>");
    load(PLAINLY);
    cr_expect(loaded->options.adaptation_interval < 0 && loaded->options.rerouting_pre_period < 0);
    cr_expect_eq(loaded->options.adaptation_steps, 1);

    load(WITH_OPTION(WEIGHT, "0.5"));
    cr_expect(loaded->options.adaptation_steps == 0 && loaded->options.adaptation_weight == 0.5);
}

Test(routing_options, two_kinds_of_average_and_values_out_of_range_are_refused)
{
    expect_refused(WITH_OPTION(WEIGHT, "1.5"), "--" WEIGHT, "limits", "0 and 1");
    expect_refused(WITH_OPTION(INTERVAL, "-1"), "--" INTERVAL, "limits", "0.001 and 86400");
    write_options("<" STEPS " value='18'/>");
    expect_refused(WITH_OPTION(WEIGHT, "0.5"), "run.sumocfg:2:", "another kind of average", "keep one");
}
