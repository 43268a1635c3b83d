#include "system/jam.h"

#include "model/json_building.h"
#include "model/summary.h"
#include "system/description.h"

#include <inttypes.h>
#include <string.h>

enum {
    WAITS_SHOWN = 30
};

typedef struct name {
    char text[1024];
} name;

const process_jam *system_jam(const rouse_run *run)
{
    const system_plan *plan = run->model->description;
    return plan->depth == 0 ? process_jam_of(run->sim) : NULL;
}

/* The part as the system's file names it, and then `within`, which may be NULL. */
static name name_in_part(const process_wait *wait, const char *within)
{
    name joined;
    snprintf(joined.text, sizeof joined.text, "%s%s%s", wait->path, within ? "." : "", within ? within : "");
    for (char *at = joined.text; *at && (size_t)(at - joined.text) < strlen(wait->path); at++)
        if (*at == '/')
            *at = '.';
    return joined;
}

static name place_of(const process_jam *jam, int rank)
{
    const process_wait *wait = &jam->cycle[rank % jam->length];
    return name_in_part(wait, wait->place);
}

static void summarise(const process_jam *jam, rouse_summary *summary)
{
    static const rouse_column columns[] = {{"Who", false}, {"At", false}, {"Waits for", false}, {0}};
    int shown = jam->length < WAITS_SHOWN ? jam->length : WAITS_SHOWN;
    summary_add_ranking(summary, "The jam: who waits for whom", (uint64_t)shown, (uint64_t)jam->length, columns);
    for (int rank = 0; rank < shown; rank++) {
        const process_wait *wait = &jam->cycle[rank];
        if (wait->subject && wait->number > 0)
            rouse_add_cell(summary, "%s#%" PRIu64, wait->subject, wait->number);
        else
            rouse_add_cell(summary, "%s", wait->subject ? wait->subject : "(an input)");
        rouse_add_cell(summary, "%s", place_of(jam, rank).text);
        rouse_add_cell(summary, "%s", place_of(jam, rank + 1).text);
    }
}

static void trace(const process_jam *jam, const rouse_tracer *tracer)
{
    for (int rank = 0; rank < jam->length; rank++) {
        const process_wait *wait = &jam->cycle[rank];
        tracer->wait(tracer->data, jam->time, rank,
                     name_in_part(wait, wait->subject ? wait->subject : wait->place).text, wait->number);
    }
}

static json_t *json_of_wait(const process_jam *jam, int rank)
{
    const process_wait *wait = &jam->cycle[rank];
    json_t *entry = with(json_object(), "part", json_string(name_in_part(wait, NULL).text));
    if (wait->subject)
        entry = with_count(with(entry, "subject", json_string(wait->subject)), "number", wait->number);
    entry = with(entry, "at", json_string(place_of(jam, rank).text));
    return with(entry, "waits_for", json_string(place_of(jam, rank + 1).text));
}

json_t *system_report_jam(const rouse_run *run, const process_jam *jam, rouse_summary *summary)
{
    summarise(jam, summary);
    if (run->tracer && run->tracer->wait)
        trace(jam, run->tracer);
    json_t *cycle = json_array();
    json_t *waits = json_array();
    for (int rank = 0; rank < jam->length; rank++) {
        cycle = with(cycle, NULL, json_string(place_of(jam, rank).text));
        waits = with(waits, NULL, json_of_wait(jam, rank));
    }
    return with(with(with_number(json_object(), "time", jam->time), "cycle", cycle), "waits", waits);
}
