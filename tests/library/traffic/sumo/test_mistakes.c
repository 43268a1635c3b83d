/* Every mistake is refused at its file and line, with its cause and a remedy. */
#include "tests/library/traffic/sumo/sample.h"

TestSuite(mistakes, .init = sample_enter, .fini = sample_leave);

static void expect_in_network(const char *old, const char *with, const char *where, const char *cause,
                              const char *remedy)
{
    write_file("net.xml", replaced(sample_network, old, with));
    expect_refused(PLAINLY, where, cause, remedy);
}

static void expect_in_routes(const char *content, const char *cause, const char *remedy)
{
    write_routes(content);
    expect_refused(PLAINLY, "routes.xml:2:", cause, remedy);
}

static void expect_in_options(const char *content, const char *where, const char *cause, const char *remedy)
{
    write_options(content);
    expect_refused(PLAINLY, where, cause, remedy);
}

Test(mistakes, in_a_network)
{
    expect_in_network("speed='13.89'", "speed='13,89'", "net.xml:5:1:", "13,89", "decimal point");
    expect_in_network("-5,0,3", "-5;0", "net.xml:5:1:", "point 2 is broken", "x,y");
    expect_in_network(" length='95'", "", "net.xml:5:1:", "has no length", "add length");
    expect_in_network("to='centre'", "to='center'", "net.xml:4:1:", "no junction 'center'", "did you mean 'centre'?");
    expect_in_network("state='rG'", "state='rGG'", "net.xml:8:1:", "phase 1 has 3 states", "as many");
    expect_in_network("south_0 west_0", "south_0", "net.xml:13:1:", "'west_0' leads across it", "add that");
    expect_in_network("index='1'", "index='2'", "net.xml:15:1:", "1 is next", "in order");
    expect_in_network("via=':c_1_0'", "via=':c_0_0'", "net.xml:17:1:", "used twice", "its own");
    expect_in_network("tl='centre'", "tl='other'", "net.xml:16:1:", "'other' has no program", "add one");
    expect_in_network("</net>", "<succ/></net>", "net.xml:20:1:", "before SUMO 0.13", "netconvert");
    expect_in_network("</tlLogic>", "", "net.xml:20:", "closes another element", "missing /");
}

Test(mistakes, in_routes)
{
    expect_in_routes("<vehicle id='v' depart='0'><route edges='west eest'/></vehicle>", "no edge 'eest'",
                     "did you mean");
    expect_in_routes("<vehicle id='v' depart='0'><route edges='west south'/></vehicle>", "from 'west' to 'south'",
                     "add the edges");
    expect_in_routes("<vehicle id='v' depart='0' route='r'/><route id='r' edges='west'/>", "no route 'r'",
                     "before it is used");
    expect_in_routes("<trip id='t' depart='0' from='east' to='west'/>", "no way from 'east' to 'west'",
                     "change the trip");
    expect_in_routes("<trip id='t' depart='0' from='west' to=':c_0'/>", "inside a junction", "between junctions");
    expect_in_routes("<trip id='t' depart='7:30' from='west' to='east'/>", "7:30", "hours:minutes:seconds");
    expect_in_routes("<trip id='t' from='west' to='east'/>", "has no depart", "add depart");
    expect_in_routes("<trip id='t' depart='0' from='west' to='east' departLane='bets'/>", "bets",
                     "did you mean 'best'?");
    expect_in_routes("<flow id='f' from='west' to='east' period='0'/>", "period", "above 0");
    expect_in_routes("<vType id='t' vClass='lorry'/>", "no such class", "truck");
    expect_in_routes("<vType id='lorry'/><vType id='t' refId='lory'/>", "no vType before", "did you mean 'lorry'?");
    expect_in_routes("<trip id=' ' depart='0' from='west'/>", "has no id", "add id");
    expect_in_routes("<trip id='t' depart='0' from='west'><stop edge='west' duration='exp(3)'/></trip>", "exp(3)",
                     "norm(");
    expect_in_routes("<vType id='t' length='-4'/>", "length is -4 m", "limits");
    expect_in_routes("<vType id='t' vClass='tram'/><trip id='v' type='t' depart='0' from='west' to='east'/>",
                     "class tram", "change");
}

Test(mistakes, a_stop_is_blamed_at_its_own_line)
{
    write_routes("<trip id='t' depart='0' from='west' to='east'>\n  <stop busStop='halt'/></trip>");
    expect_refused(PLAINLY, "routes.xml:3:3:", "no bus stop 'halt'", "check the id");
}

Test(mistakes, in_the_configuration)
{
    expect_in_options("<net value='other.xml'/>", "run.sumocfg:3:1:", "already given on line 2", "keep one");
    expect_in_options("<begin value='60'/><end value='50'/>", "run.sumocfg:2:20:", "must end after", "later time");
    expect_in_options("<end> </end>", "run.sumocfg:2:1:", "has no value", "add value");
    expect_in_options("<default.departlane value='bets'/>", "run.sumocfg:2:1:", "bets", "did you mean 'best'?");
    expect_in_options("<scale value='1e9'/>", "run.sumocfg:2:1:", "scale", "limits");

    write_file("run.sumocfg", replaced(sample_configuration, "add.xml", "absent.xml"));
    expect_refused(PLAINLY, "run.sumocfg:4:1:", "no file 'absent.xml'", "check the path");
    write_file("run.sumocfg", replaced(sample_configuration, "net.xml", "routes.xml"));
    expect_refused(PLAINLY, "routes.xml:1:1:", "begins with <net>", "netconvert");
    write_file("run.sumocfg", "<configuration/>");
    expect_refused(PLAINLY, "run.sumocfg:1:1:", "no network is named", "--net-file");
}

Test(mistakes, in_what_is_set)
{
    write_routes("<vType id='lorry'/>");
    expect_refused(WITH_SET("lory.tau", "1"), "--set lory.tau", "no vType 'lory'", "did you mean 'lorry'?");
    expect_refused(WITH_SET("lorry.acel", "1"), "--set lorry.acel", "no such attribute", "did you mean 'accel'?");
    expect_refused(WITH_SET("lorry.sigma", "2"), "routes.xml:2:1:", "after --set lorry.sigma", "limits of 0 and 1");
}
