/* However a file is packed, encoded or named, it says the same. */
#include "tests/library/traffic/sumo/sample.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

TestSuite(files, .init = sample_enter, .fini = sample_leave);

#define TRIP(id) "<routes><trip id='" id "' depart='3' from='west' to='east'/></routes>"

static void expect_one_trip(rouse_request request, const char *id)
{
    load(request);
    cr_assert_eq(scenario->departure_count, 1);
    cr_expect_str_eq(scenario->departures->id, id);
}

static void pack(const char *path, const char *text)
{
    gzFile packed = gzopen(path, "wb");
    cr_assert(packed && gzputs(packed, text) > 0 && gzclose(packed) == Z_OK);
}

Test(files, a_packed_file_is_read_whatever_its_name)
{
    pack("net.xml", sample_network);
    pack("routes.xml", TRIP("t"));
    expect_one_trip(PLAINLY, "t");
}

Test(files, a_packed_file_that_is_cut_off_is_refused)
{
    pack("net.xml", sample_network);
    write_bytes("net.xml", read_file("net.xml"), 200);
    expect_refused(PLAINLY, "net.xml:", "cut off", "again");
}

Test(files, encodings_are_declared_marked_or_named)
{
    write_file("routes.xml", "<?xml version='1.0' encoding='windows-1251'?>" TRIP("\xE6"));
    expect_one_trip(PLAINLY, "ж");

    write_file("routes.xml", TRIP("\xE6"));
    expect_refused(PLAINLY, "routes.xml:1:", "not valid XML", "--encoding");
    expect_one_trip((rouse_request){.encoding = "cp1251"}, "ж");

    write_file("routes.xml", "\xEF\xBB\xBF" TRIP("ж"));
    expect_one_trip((rouse_request){.encoding = "cp1251"}, "ж");

    char wide[2 * sizeof TRIP("t")] = "\xFF\xFE";
    for (size_t i = 0; i + 1 < sizeof TRIP("t"); i++)
        wide[2 + 2 * i] = TRIP("t")[i];
    write_bytes("routes.xml", wide, sizeof wide);
    expect_one_trip(PLAINLY, "t");
}

Test(files, paths_count_from_the_file_that_names_them)
{
    cr_assert_eq(mkdir("my demand", 0700), 0);
    write_file("my demand/first.xml", "<routes><include href='second.xml'/></routes>");
    write_file("my demand/second.xml", TRIP("t"));
    write_file("run.sumocfg", replaced(sample_configuration, "routes.xml", "routes.xml, my%20demand\\first.xml"));
    expect_one_trip(PLAINLY, "t");

    cr_assert_eq(setenv("DEMAND", "my demand", 1), 0);
    write_file("run.sumocfg", replaced(sample_configuration, "routes.xml", "${DEMAND}/second.xml"));
    expect_one_trip(PLAINLY, "t");
}

Test(files, a_file_cannot_include_itself_or_reach_for_an_entity_elsewhere)
{
    write_routes("<include href='routes.xml'/>");
    expect_refused(PLAINLY, "routes.xml:2:1:", "limit of 16", "includes itself");

    write_file("routes.xml", "<!DOCTYPE routes [\n<!ENTITY more SYSTEM 'add.xml'>]><routes>&more;</routes>");
    expect_refused(PLAINLY, "routes.xml:2:", "external", "<include");
}

Test(files, a_network_that_is_cut_off_anywhere_is_refused)
{
    for (size_t size = 1; size + 1 < strlen(sample_network); size += 7) {
        write_bytes("net.xml", sample_network, size);
        expect_refused(PLAINLY, "net.xml:", "cut off", "again");
    }
}

Test(files, blanks_around_and_between_names_do_not_count)
{
    write_additional("<busStop id='halt ' lane=' east_0'/>");
    write_routes("<route id=' r' edges='west&#10;east&#9;'/><vehicle id='v ' route='r ' depart='0'/>");
    expect_one_trip(PLAINLY, "v");
    write_routes(
        "<trip id='t' depart='0' from='west ' to=' east' type=' DEFAULT_VEHTYPE'><stop busStop='halt'/></trip>");
    expect_one_trip(PLAINLY, "t");
}

Test(files, an_element_may_stand_alone_or_in_any_wrapper)
{
    write_additional(TRIP("inside"));
    expect_one_trip(PLAINLY, "inside");
    cr_expect_eq(loaded->omitted.count, 0);

    write_file("type.xml", "<vType id='van' length='6'/>");
    write_additional("<include href='type.xml'/><demand><person id='p'/></demand>");
    write_file("routes.xml", "<trip id='alone' type='van' depart='3' from='west' to='east'/>");
    expect_one_trip(PLAINLY, "alone");
    cr_expect(times_omitted("<person>") == 1 && loaded->omitted.count == 1);
}

Test(files, an_option_may_have_its_value_as_text)
{
    write_options("<time>\n <begin>\n 1&#48; </begin><end>0:01:00</end></time><step-length>0.1</step-length><gui/>");
    load(PLAINLY);
    cr_expect(model.begin == 10 && model.until == 60);
    cr_expect(times_omitted("option step-length") == 1 && loaded->omitted.count == 1);

    write_options("<time>end value='60'/><begin value='1'/></time>");
    load(PLAINLY);
    cr_expect_eq(times_omitted("text outside a tag"), 1);
}

Test(files, outputs_are_named_by_variables_a_prefix_and_a_suffix)
{
    cr_assert(unsetenv("ABSENT") == 0 && unsetenv("PID") == 0 && unsetenv("UTC") == 0);
    write_options("<output-prefix value='a${ABSENT}_'/><output-suffix value='_z'/><tripinfo-output value='${PID}.xml'/>"
                  "<summary-output value='${UTC}.xml'/>");
    load(PLAINLY);
    char expected[64];
    snprintf(expected, sizeof expected, "a_%ld_z.xml", (long)getpid());
    cr_expect_str_eq(loaded->outputs.paths[0], expected);
    cr_expect_eq(strlen(loaded->outputs.paths[1]), strlen("a_2000-01-01-00-00-00_z.xml"));
    cr_expect_str_eq(loaded->unset_variable, "ABSENT");

    write_file("run.sumocfg", replaced(sample_configuration, "routes.xml", "${ABSENT}/routes.xml"));
    expect_refused(PLAINLY, "run.sumocfg:5:", "no file '/routes.xml'", "ABSENT is not set");
}
