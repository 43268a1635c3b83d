#include "tests/library/traffic/sumo/sample.h"

#include <stdio.h>

const char sample_configuration[] = "<configuration>\n"
                                    "\n"
                                    "<net-file value='net.xml'/>\n"
                                    "<additional-files value='add.xml'/>\n"
                                    "<route-files value='routes.xml'/>\n"
                                    "</configuration>\n";

const char sample_network[] =
    "<net version='1.9'>\n"
    "<edge id=':c_0' function='internal'><lane id=':c_0_0' speed='9' length='10' shape='-5,0 5,0'/></edge>\n"
    "<edge id=':c_1' function='internal'><lane id=':c_1_0' speed='6' length='10' shape='0,-5 0,0 5,0'/></edge>\n"
    "<edge id='west' from='w' to='centre'>\n"
    "<lane id='west_0' speed='13.89' length='95' disallow='tram rail' shape='-100,0,3 -5,0,3'/></edge>\n"
    "<edge id='south' from='s' to='centre'><lane id='south_0' speed='8' length='95' shape='0,-100 0,-5'/></edge>\n"
    "<edge id='east' from='centre' to='e'><lane id='east_0' speed='13.89' length='95' shape='5,0 100,0'/></edge>\n"
    "<tlLogic id='centre' type='static' programID='0' offset='0'>\n"
    "<phase duration='30' state='Gr'/><phase duration='20' state='rG'/></tlLogic>\n"
    "<junction id='w' type='dead_end' x='-100' y='0' incLanes=''/>\n"
    "<junction id='s' type='dead_end' x='0' y='-100' incLanes=''/>\n"
    "<junction id='e' type='dead_end' x='100' y='0' incLanes='east_0'/>\n"
    "<junction id='centre' type='traffic_light' x='0' y='0' incLanes='south_0 west_0'>\n"
    "<request index='0' response='10' foes='10' cont='0'/>\n"
    "<request index='1' response='00' foes='01' cont='0'/></junction>\n"
    "<connection from='west' to='east' fromLane='0' toLane='0' via=':c_0_0' tl='centre' linkIndex='0' state='O'/>\n"
    "<connection from='south' to='east' fromLane='0' toLane='0' via=':c_1_0' tl='centre' linkIndex='1' state='o'/>\n"
    "<connection from=':c_0' to='east' fromLane='0' toLane='0' dir='s' state='M'/>\n"
    "<connection from=':c_1' to='east' fromLane='0' toLane='0' dir='r' state='M'/>\n"
    "</net>\n";

rouse_model model;
const loaded_scenario *loaded;
const traffic_scenario *scenario;

static void write_within(const char *path, const char *root, const char *content)
{
    FILE *file = fopen(path, "w");
    cr_assert(file);
    fprintf(file, "<%s>\n%s\n</%s>\n", root, content, root);
    cr_assert_eq(fclose(file), 0);
}

void write_options(const char *content)
{
    write_file("run.sumocfg", replaced(replaced(sample_configuration, "\n\n", "\n@\n"), "@", content));
}

void write_additional(const char *content)
{
    write_within("add.xml", "additional", content);
}

void write_routes(const char *content)
{
    write_within("routes.xml", "routes", content);
}

void sample_enter(void)
{
    scratch_enter();
    write_file("net.xml", sample_network);
    write_options("");
    write_additional("");
    write_routes("");
}

static void unload(void)
{
    if (model.description)
        loaded_scenario_destroy(model.description);
    model = (rouse_model){0};
}

void sample_leave(void)
{
    unload();
    scratch_leave();
}

static bool try_to_load(rouse_request request, rouse_problem *problem)
{
    unload();
    request.path = request.path ? request.path : "run.sumocfg";
    return load_scenario(&request, &model, problem);
}

void load(rouse_request request)
{
    rouse_problem problem = {0};
    cr_assert(try_to_load(request, &problem), "%s", problem.message);
    loaded = model.description;
    scenario = loaded->scenario;
}

void expect_refused(rouse_request request, const char *where, const char *cause, const char *remedy)
{
    rouse_problem problem = {0};
    cr_assert_not(try_to_load(request, &problem), "accepted, and not refused with '%s'", cause);
    cr_expect(strncmp(problem.message, where, strlen(where)) == 0, "not at %s: %s", where, problem.message);
    expect_contains(problem.message, cause);
    expect_contains(problem.message, remedy);
}

uint64_t times_omitted(const char *what)
{
    for (int i = 0; i < loaded->omitted.count; i++)
        if (strcmp(loaded->omitted.items[i].what, what) == 0)
            return loaded->omitted.items[i].count;
    return 0;
}
