/* The plant and its control rule. A subsystem looks like this, and its siding is as long as its bypass:
 *
 *     -> entry -> bypass -------------------------> exit -> link ->
 *           `---> buffer -> station -> outfeed -----^
 *
 * The pallets have no destination. The rule steers them by what their parts still need.
 */
#include "argesim_c2.h"

#include <rouse/conveyor.h>

static const double belt_speed = 0.3;
static const double pallet_length = 0.36;
static const double unit_length = 0.4; /* a shifter, a link, a positioning unit, and a waiting place */
static const double sideways_time = 2;
static const double warm_up = 7200;
static const double end_of_run = 36000;

/* The steps that a part has been through. */
enum {
    LOADED = 1 << 0,
    A2 = 1 << 1,
    A3 = 1 << 2,
    A4 = 1 << 3,
    A5 = 1 << 4,
    GROUP = A3 | A4 | A5,
    FINISHED = LOADED | A2 | GROUP
};

typedef struct subsystem {
    const char *name;
    unsigned steps; /* that its station does */
    double operation_time;
    int waiting_places;
    bool touches_next;
} subsystem;

static const subsystem ring[] = {
    {"A1", LOADED, 15, 3, false}, {"A2a", A2, 60, 2, false}, {"A2b", A2, 60, 2, false}, {"A2c", A2, 60, 2, true},
    {"A3", A3, 20, 2, false},     {"A4", A4, 20, 2, false},  {"A5", A5, 20, 2, false},  {"A6", GROUP, 30, 3, true},
};

enum {
    SUBSYSTEMS = sizeof ring / sizeof ring[0],
    ID_SIZE = 16
};

/* The ways out of an entry shifter, in the order of their links. */
enum {
    STRAIGHT_ON,
    TURN_IN
};

typedef struct pallet {
    unsigned done;
    double loaded_at;
} pallet;

typedef struct siding {
    int entry, station, outfeed;
} siding;

typedef struct control {
    c2_scenario scenario;
    siding sidings[SUBSYSTEMS];
    pallet pallets[C2_MOST_PALLETS + 1]; /* by load number */
    int parts;
    double total_time;
} control;

/* ---- The control rule ---- */

static bool needs(const control *self, const pallet *carrier, const subsystem *place)
{
    unsigned group_done = carrier->done & GROUP;
    if (place->steps == LOADED)
        return carrier->done == 0 || carrier->done == FINISHED;
    if (carrier->done == 0 || (place->steps & ~carrier->done) == 0)
        return false;
    if (place->steps == A2)
        return group_done == 0 || group_done == GROUP;
    return place->steps == GROUP || !self->scenario.only_a6;
}

static int turn_in_if_needed(void *data, const conveyor_route_request *request, const conveyor_way *ways)
{
    const control *self = data;
    for (int at = 0; at < SUBSYSTEMS; at++)
        if (request->at == self->sidings[at].entry && ways[TURN_IN].loads < ring[at].waiting_places &&
            needs(self, &self->pallets[request->load.number], &ring[at]))
            return TURN_IN;
    return STRAIGHT_ON;
}

static bool leaves_siding(const control *self, const conveyor_move *move)
{
    for (int at = 0; at < SUBSYSTEMS; at++)
        if (move->from == self->sidings[at].outfeed)
            return true;
    return false;
}

static bool siding_first(void *data, double time, const conveyor_move *a, const conveyor_move *b)
{
    (void)time;
    if (leaves_siding(data, a) != leaves_siding(data, b))
        return leaves_siding(data, a);
    return a->asked < b->asked;
}

static void change_part(control *self, pallet *carrier, double time)
{
    if (carrier->done == FINISHED && time > warm_up) {
        self->parts++;
        self->total_time += time - carrier->loaded_at;
    }
    *carrier = (pallet){.done = LOADED, .loaded_at = time};
}

static void record_work(void *data, const conveyor_notice *notice)
{
    control *self = data;
    pallet *carrier = &self->pallets[notice->load.number];
    for (int at = 0; notice->what == CONVEYOR_SERVED && at < SUBSYSTEMS; at++) {
        if (notice->at != self->sidings[at].station)
            continue;
        if (ring[at].steps == LOADED)
            change_part(self, carrier, notice->time);
        else
            carrier->done |= ring[at].steps;
    }
}

/* ---- The plant ---- */

typedef struct id {
    char text[ID_SIZE];
} id;

static id id_in(const subsystem *place, const char *part)
{
    id made;
    snprintf(made.text, sizeof made.text, "%s.%s", place->name, part);
    return made;
}

static int add_conveyor(conveyor_layout *layout, id name, int units)
{
    return conveyor_add_roller(layout,
                               &(conveyor_spec){.id = name.text, .length = units * unit_length, .speed = belt_speed});
}

static void join(conveyor_layout *layout, id from, id to, double delay)
{
    conveyor_add_link(layout, &(conveyor_link_spec){.from = from.text, .to = to.text, .delay = delay});
}

/* The buffer includes the positioning unit: a station takes a pallet when it has got to the end of that. */
static siding add_subsystem(conveyor_layout *layout, const subsystem *place)
{
    id entry = id_in(place, "entry");
    id bypass = id_in(place, "bypass");
    id buffer = id_in(place, "buffer");
    id station = id_in(place, "station");
    id outfeed = id_in(place, "outfeed");
    id exit = id_in(place, "exit");

    siding added;
    added.entry = add_conveyor(layout, entry, 1);
    add_conveyor(layout, bypass, place->waiting_places + 2);
    add_conveyor(layout, buffer, place->waiting_places + 1);
    added.station = conveyor_add_station(
        layout, &(conveyor_station_spec){.id = station.text, .time = rouse_fixed(place->operation_time)});
    added.outfeed = add_conveyor(layout, outfeed, 1);
    add_conveyor(layout, exit, 1);

    join(layout, entry, bypass, 0);
    join(layout, bypass, exit, 0);
    join(layout, entry, buffer, sideways_time);
    join(layout, buffer, station, 0);
    join(layout, station, outfeed, 0);
    join(layout, outfeed, exit, sideways_time);
    return added;
}

static void join_subsystems(conveyor_layout *layout, const subsystem *place, const subsystem *next)
{
    id last = id_in(place, "exit");
    if (!place->touches_next) {
        id link = id_in(place, "link");
        add_conveyor(layout, link, 1);
        join(layout, last, link, 0);
        last = link;
    }
    join(layout, last, id_in(next, "entry"), 0);
}

static void put_pallets_on_bypass(conveyor_layout *layout, const subsystem *place, int count)
{
    id source = id_in(place, "pallets");
    conveyor_add_source(layout, &(conveyor_source_spec){.id = source.text,
                                                        .load = CONVEYOR_CHOICES({.name = "pallet"}),
                                                        .has_limit = true,
                                                        .limit = (uint64_t)count});
    join(layout, source, id_in(place, "bypass"), 0);
}

static bool describe(conveyor_layout *layout, control *self)
{
    /* On one line without ramps, a pallet's width and height have no effect. */
    rouse_distribution size = rouse_fixed(pallet_length);
    conveyor_add_load(layout, &(conveyor_load_spec){.name = "pallet", .length = size, .width = size, .height = size});
    for (int at = 0; at < SUBSYSTEMS; at++)
        self->sidings[at] = add_subsystem(layout, &ring[at]);
    for (int at = 0; at < SUBSYSTEMS; at++) {
        join_subsystems(layout, &ring[at], &ring[(at + 1) % SUBSYSTEMS]);
        put_pallets_on_bypass(layout, &ring[at], (self->scenario.pallets + at) / SUBSYSTEMS);
    }
    conveyor_rules rules = {
        .data = self, .route = turn_in_if_needed, .goes_first = siding_first, .notice = record_work};
    conveyor_set_control(layout, &(conveyor_control_spec){.rules = rules});
    return conveyor_finish(layout);
}

/* ---- The run ---- */

static bool fail(c2_result *result, const char *reason)
{
    snprintf(result->error, sizeof result->error, "%.255s", reason);
    return false;
}

static bool simulate(const conveyor_layout *layout, c2_result *result)
{
    devs_sim *sim = devs_create(NULL);
    if (!sim)
        return fail(result, "out of memory");
    conveyor_plant *plant = conveyor_plant_create(sim, "assembly", layout, NULL);
    bool ran = plant && devs_run(sim, end_of_run) == DEVS_OK;
    if (!ran)
        fail(result, plant && conveyor_plant_jam(plant) ? "the ring jammed" : devs_error(sim));
    if (plant)
        conveyor_plant_destroy(plant);
    devs_destroy(sim);
    return ran;
}

bool c2_run(c2_scenario scenario, c2_result *result)
{
    *result = (c2_result){0};
    if (scenario.pallets < 1 || scenario.pallets > C2_MOST_PALLETS)
        return fail(result, "the ring has no room for that number of pallets");
    conveyor_layout *layout = conveyor_layout_create();
    if (!layout)
        return fail(result, "out of memory");

    control self = {.scenario = scenario};
    bool ran =
        describe(layout, &self) ? simulate(layout, result) : fail(result, conveyor_layout_error(layout)->message);
    conveyor_layout_destroy(layout);
    result->parts = self.parts;
    result->mean_time = self.parts > 0 ? self.total_time / self.parts : 0;
    return ran;
}
