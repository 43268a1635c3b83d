/* However a file is packed, encoded or named, it says the same. */
#include "tests/library/traffic/sumo/sample.h"

#include <stdlib.h>
#include <sys/stat.h>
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
