#include "tests/fuzz/readers.h"

#include "live/link.h"
#include "study/runner/journal.h"
#include "study/runner/ledger.h"

#include <rouse/conveyor_model.h>
#include <rouse/simnet.h>
#include <rouse/system_model.h>
#include <rouse/traffic_model.h>
#include <stdlib.h>
#include <string.h>

enum {
    STEPS_A_SLICE = 100,
    SLICES = 10
};

static const char fed_plant[] = "loads: {box: {length: 0.5 m, width: 0.4 m, height: 0.3 m}}\n"
                                "types: {way: {kind: roller, length: 4 m, speed: 1 m/s}}\n"
                                "equipment:\n"
                                "- {id: in, kind: source, load: box, every: 5 s, %s}\n"
                                "- {id: feed, type: way}\n"
                                "- {id: 'store[1..2]', type: way, store: true, dwell: 3 s}\n"
                                "- {id: exit, type: way}\n"
                                "- {id: gluer, kind: sink, time: 8 s, call_from: 'store[*]'}\n"
                                "flow: ['in -> feed -> store[*] -> exit -> gluer']\n";

static const char signal_scenario[] =
    "<configuration><net-file value='a.net.xml'/><route-files value='a.rou.xml'/></configuration>\f"
    "<net><edge id='in' from='a' to='J'><lane id='in_0' index='0' speed='9' length='50' shape='0,0 50,0'/></edge>"
    "<edge id='out' from='J' to='b'><lane id='out_0' index='0' speed='9' length='50' shape='50,0 100,0'/></edge>"
    "<tlLogic id='J' programID='0'><phase duration='9' state='r'/><phase duration='9' state='G'/></tlLogic>"
    "<junction id='a' type='dead_end' x='0' y='0'/><junction id='b' type='dead_end' x='100' y='0'/>"
    "<junction id='J' type='traffic_light' x='50' y='0' incLanes='in_0'><request index='0' response='0' foes='0'/>"
    "</junction><connection from='in' to='out' fromLane='0' toLane='0' tl='J' linkIndex='0' state='O'/></net>\f\f"
    "<routes><flow id='cars' from='in' to='out' end='9' number='3'/></routes>";

static void write_file(const char *path, const char *data, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
}

static void write_plant(const char *source_keys)
{
    char text[sizeof fed_plant + 64];
    write_file("model.yaml", text, (size_t)snprintf(text, sizeof text, fed_plant, source_keys));
}

/* Takes the bytes up to the next `separator` off the front of `rest`. */
static bytes take_part(bytes *rest, char separator)
{
    const char *end = memchr(rest->data, separator, rest->size);
    bytes part = {.data = rest->data, .size = end ? (size_t)(end - rest->data) : rest->size};
    rest->data += part.size + (end != NULL);
    rest->size -= part.size + (end != NULL);
    return part;
}

static bool is_explained(const rouse_problem *problem)
{
    if (problem->blame == ROUSE_NO_PROBLEM || !*problem->message)
        abort();
    return false;
}

typedef struct short_run {
    const rouse_model *model;
    remote_link *link;
    int slices;
} short_run;

static void on_built(void *data, devs_sim *sim)
{
    const short_run *self = data;
    if (self->link)
        link_begin(self->link, sim, self->model->ticks_per_unit);
}

static devs_status advance(void *data, devs_sim *sim, devs_time until, uint64_t steps)
{
    const short_run *self = data;
    (void)steps;
    if (self->link)
        ports_prompt(self->link);
    return devs_run_steps(sim, until, STEPS_A_SLICE);
}

static bool goes_on(void *data, double time)
{
    (void)time;
    return ++((short_run *)data)->slices < SLICES;
}

static bool read_and_run(const rouse_kind *kind, const char *path, remote_link *link)
{
    static const rouse_kind *const kinds[] = {&system_kind, &conveyor_kind, &traffic_kind, &simnet_kind, NULL};
    rouse_request request = {.path = path, .remote = link ? link_rules(link) : NULL, .kinds = kinds};
    rouse_problem problem = {0};
    rouse_model model;
    if (!model_read(kind, &request, &model, &problem))
        return is_explained(&problem);

    outcome checked = {0};
    outcome ran = {0};
    short_run run = {.model = &model, .link = link};
    run_plan plan = {
        .seed = 1, .until = model.until, .data = &run, .built = on_built, .advance = advance, .watch = goes_on};
    if (!model_check(kind, &model, model.until, &checked, &problem) || !model_run(kind, &model, &plan, &ran, &problem))
        abort();
    if (link)
        link_add_figures(link, &ran);
    bool has_run = ran.ending != RUN_STOPPED || strcmp(ran.status, "jam") == 0;
    outcome_release(&checked);
    outcome_release(&ran);
    model_release(kind, &model);
    return has_run;
}

static bool read_layout(const char *data, size_t size)
{
    write_file("model.yaml", data, size);
    return read_and_run(&conveyor_kind, "model.yaml", NULL);
}

static bool read_schedule(const char *data, size_t size)
{
    write_plant("schedule: orders.csv");
    write_file("orders.csv", data, size);
    return read_and_run(&conveyor_kind, "model.yaml", NULL);
}

/* Form feeds divide the input into the files of a scenario. */
static const char *write_scenario(const char *data, size_t size)
{
    static const char *const paths[] = {"a.sumocfg", "a.net.xml", "a.add.xml", "a.rou.xml"};
    bytes rest = {.data = (char *)data, .size = size};
    for (size_t at = 0; at < sizeof paths / sizeof *paths; at++) {
        bytes part = take_part(&rest, '\f');
        write_file(paths[at], part.data, part.size);
    }
    return paths[0];
}

static bool read_sumo(const char *data, size_t size)
{
    return read_and_run(&traffic_kind, write_scenario(data, size), NULL);
}

static bool read_simnet(const char *data, size_t size)
{
    write_file("model.sim", data, size);
    return read_and_run(&simnet_kind, "model.sim", NULL);
}

/* A form feed divides the system from one that it may have as a part, beside a model of each kind that is read. */
static bool read_system(const char *data, size_t size)
{
    static const char desk[] = "IN *S;EX(2): LINE *Q: DESK *F;;EX(1);*TERM:";
    bytes rest = {.data = (char *)data, .size = size};
    bytes outer = take_part(&rest, '\f');
    write_file("site.yaml", outer.data, outer.size);
    write_file("hall.yaml", rest.data, rest.size);
    write_file("desk.sim", desk, strlen(desk));
    write_plant("to: 'store[*]', limit: 9");
    write_scenario(signal_scenario, strlen(signal_scenario));
    return read_and_run(&system_kind, "site.yaml", NULL);
}

/* These four take the place of NNG's own, so the peer is the input, one message a line, and no socket listens. */
static bytes unsent;

int nng_listen(nng_socket socket, const char *url, nng_listener *listener, int flags)
{
    (void)socket, (void)url, (void)listener, (void)flags;
    return 0;
}

void nng_msleep(nng_duration milliseconds)
{
    (void)milliseconds;
}

int nng_send(nng_socket socket, void *data, size_t size, int flags)
{
    (void)socket, (void)data, (void)size, (void)flags;
    return 0;
}

int nng_recvmsg(nng_socket socket, nng_msg **message, int flags)
{
    (void)socket, (void)flags;
    if (unsent.size == 0)
        return NNG_ECLOSED;
    bytes line = take_part(&unsent, '\n');
    if (nng_msg_alloc(message, 0) != 0 || nng_msg_append(*message, line.data, line.size) != 0)
        abort();
    return 0;
}

static bool run_with_peer(const rouse_kind *kind, const char *path, const char *data, size_t size)
{
    unsent = (bytes){.data = (char *)data, .size = size};
    remote_link link = {0};
    rouse_problem problem = {0};
    bool is_accepted = link_open(&link, &(link_settings){"ipc://peer", 1, 1, NULL}, &problem)
                           ? read_and_run(kind, path, &link)
                           : is_explained(&problem);
    link_close(&link, "ok", "");
    return is_accepted;
}

static bool read_remote(const char *data, size_t size)
{
    write_plant("to: 'store[*]', limit: 2");
    return run_with_peer(&conveyor_kind, "model.yaml", data, size);
}

static bool read_signal(const char *data, size_t size)
{
    return run_with_peer(&traffic_kind, write_scenario(signal_scenario, strlen(signal_scenario)), data, size);
}

static bool take_run(void *data, const run_record *record)
{
    double *sum = data;
    *sum += (double)(strlen(record->status) + strlen(record->error) + strlen(record->detail));
    for (size_t at = 0; at < record->value_count; at++)
        *sum += record->values[at].value;
    return true;
}

/* The input is tried as the entries of a journal and then, as if its checksum held, as one entry's reply. */
static bool read_resume(const char *data, size_t size)
{
    rouse_problem problem = {0};
    journal saved = {0};
    run_identity identity = {digest_spell(DIGEST_OF_NOTHING), digest_spell(DIGEST_OF_NOTHING)};
    remove("runs");
    if (!journal_open(&saved, "runs", &identity, false, &problem) || fwrite(data, 1, size, saved.file) != size)
        abort();
    journal_close(&saved);

    double sum = 0;
    batch work = {.variant_count = 2, .replication_count = 8, .take = take_run, .data = &sum};
    ledger_totals totals = {0};
    ledger runs;
    if (!ledger_open(&runs, &work, &totals, &problem) || !journal_open(&saved, "runs", &identity, true, &problem))
        abort();
    for (const bytes *reply; !ledger_is_complete(&runs) && (reply = journal_next(&saved, 1));)
        ledger_restore(&runs, reply->data, reply->size);
    if (runs.finished == 0 && !runs.is_over)
        ledger_restore(&runs, data, size);
    journal_close(&saved);
    ledger_close(&runs);
    ledger_totals_release(&totals);
    return problem.blame == ROUSE_NO_PROBLEM || is_explained(&problem);
}

fuzzed_reader *fuzzed_reader_named(const char *name)
{
    static const struct {
        const char *name;
        fuzzed_reader *reader;
    } readers[] = {{"layout", read_layout}, {"schedule", read_schedule}, {"sumo", read_sumo},
                   {"simnet", read_simnet}, {"remote", read_remote},     {"signal", read_signal},
                   {"resume", read_resume}, {"system", read_system}};
    for (size_t at = 0; name && at < sizeof readers / sizeof *readers; at++)
        if (strcmp(name, readers[at].name) == 0)
            return readers[at].reader;
    return NULL;
}
