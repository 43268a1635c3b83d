#include "model/trace_csv.h"

#include <criterion/criterion.h>
#include <rouse/model.h>
#include <stdlib.h>
#include <string.h>

static void expect_row(rouse_piece piece, const char *row)
{
    static const char header[] = "time,load,equipment,line,lines,length,position,speed,accel\n";
    char text[512] = "";
    FILE *file = fmemopen(text, sizeof text, "w");
    rouse_tracer tracer = trace_csv_begin(file, "load", "equipment");
    tracer.piece(tracer.data, &piece);
    fclose(file);
    cr_assert(strncmp(text, header, strlen(header)) == 0);
    cr_expect_str_eq(text + strlen(header), row);
}

Test(trace_csv, numbers_are_short_where_they_can_be_and_exact_everywhere)
{
    expect_row((rouse_piece){2500000000, "box", 7, "a", 2, 1, 0.3, 0.1 + 0.2, -0.0, -0.25},
               "2.5,box#7,a,2,1,0.3,0.30000000000000004,0,-0.25\n");
}

Test(trace_csv, time_keeps_every_tick_beyond_the_precision_of_a_double)
{
    expect_row((rouse_piece){.time = 9000000000000000001, .subject = "car", .place = "a"},
               "9000000000.000000001,car,a,0,0,0,0,0,0\n");
}

Test(trace_csv, visits_are_timed_in_the_ticks_of_their_own_simulation)
{
    char text[512] = "";
    visit_log log = {fmemopen(text, sizeof text, "w"), 1000};
    rouse_tracer tracer = trace_csv_begin_visits(&log, "transact", "node");
    tracer.piece(tracer.data, &(rouse_piece){.time = 2050, .number = 7, .place = "=a,b", .line = 3});
    tracer.piece(tracer.data, &(rouse_piece){.time = 3000, .number = 7});
    fclose(log.file);
    cr_expect_str_eq(text, "time,transact,node,name\n2.05,7,3,\"'=a,b\"\n3,7,,\n");
}

Test(trace_csv, names_are_quoted_and_never_become_formulas)
{
    expect_row((rouse_piece){.subject = "a,\"b\"", .number = 1, .place = "=1+1"},
               "0,\"a,\"\"b\"\"#1\",'=1+1,0,0,0,0,0,0\n");
    expect_row((rouse_piece){.subject = " @x", .place = "-a\nb"}, "0,' @x,\"'-a\nb\",0,0,0,0,0,0\n");
}

Test(trace_csv, parts_with_motion_and_with_visits_share_one_table_under_their_paths)
{
    char text[512] = "";
    arena memory = {0};
    part_log log = {.file = fmemopen(text, sizeof text, "w"), .memory = &memory};
    const rouse_kind moving = {.name = "plant"}, visiting = {.name = "network", .traces_visits = true};
    rouse_tracer whole = trace_csv_begin_parts(&log);
    const rouse_tracer *office = rouse_tracer_of_part(&whole, "office", &visiting);
    const rouse_tracer *line = rouse_tracer_of_part(rouse_tracer_of_part(&whole, "=hall", &moving), "line", &moving);
    office->piece(office->data, &(rouse_piece){.time = 1500000000, .number = 7, .place = "DESK", .line = 3});
    office->piece(office->data, &(rouse_piece){.time = 2000000000, .number = 7});
    line->piece(line->data, &(rouse_piece){2000000000, "box", 1, "a", 1, 1, 0.5, 0, 2, 0});
    fclose(log.file);
    arena_release(&memory);
    cr_expect_str_eq(text, "time,part,subject,place,line,lines,length,position,speed,accel\n"
                           "1.5,office,7,DESK,3,,,,,\n2,office,7,,,,,,,\n2,'=hall.line,box#1,a,1,1,0.5,0,2,0\n");
}
