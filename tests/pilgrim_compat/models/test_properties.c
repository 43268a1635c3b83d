/* Random networks, audited through the trace. ROUSE_SEEDS=1000..9999 runs other seeds. */
#include "rig.h"
#include "tests/seeds.h"

enum {
    USUAL_SEEDS = 300,
    GENERATORS = 3,
    LAST = 24, /* a terminator */
    POINTS = 6,
    MOST_TRACED = 200000,
    HORIZON = 200,
    FIRST_CENTS = 2000,
    FIRST_UNITS = 6
};

typedef struct plan {
    pilgrim_type type;
    int to, other; /* a serv's second way out, a creat's children's target, or an account's payee */
    int size;      /* channels, children or prey */
    int law;
    bool is_ranked; /* prty or abs; of a proc, that it travels */
} plan;

typedef struct audit {
    int present, most_present;
    double stays; /* of those that have left */
    uint64_t leavers;
} audit;

typedef struct sighting {
    int node;
    double since;
} sighting;

static unsigned long seed;
static devs_random chance;
static plan plans[LAST + 1];
static audit audits[LAST + 1];
static sighting sightings[MOST_TRACED];
static uint64_t sighted;
static long returned_units[LAST + 1];

#define insist(condition, number) insist_on(condition, number, #condition)

static void insist_on(bool holds, int number, const char *condition)
{
    if (!holds)
        cr_assert_fail("ROUSE_SEEDS=%lu, %s %d at %g: %s", seed, pilgrim_type_name(plans[number].type), number, timer,
                       condition);
}

/* ---- The network ---- */

static int between(int low, int high)
{
    return low + (int)(devs_uniform(&chance) * (high - low + 1));
}

static bool is_second_of_pair(int number)
{
    pilgrim_type before = plans[number - 1].type;
    return before == PILGRIM_ATTACH || before == PILGRIM_SEND || before == PILGRIM_DYNAM;
}

static int target_from(int lowest)
{
    int number = between(lowest, LAST);
    return is_second_of_pair(number) ? number + 1 : number;
}

static void choose_types(void)
{
    static const pilgrim_type types[] = {PILGRIM_QUEUE, PILGRIM_QUEUE,  PILGRIM_SERV, PILGRIM_SERV,  PILGRIM_SERV,
                                         PILGRIM_KEY,   PILGRIM_PROC,   PILGRIM_TERM, PILGRIM_CREAT, PILGRIM_DELET,
                                         PILGRIM_DOWN,  PILGRIM_ATTACH, PILGRIM_SEND, PILGRIM_DYNAM};
    static const pilgrim_type partners[PILGRIM_TYPE_COUNT] = {
        [PILGRIM_ATTACH] = PILGRIM_MANAGE, [PILGRIM_SEND] = PILGRIM_DIRECT, [PILGRIM_DYNAM] = PILGRIM_PROC};
    for (int number = 1; number <= LAST; number++) {
        pilgrim_type type = types[between(0, sizeof types / sizeof *types - 1)];
        if (number <= GENERATORS)
            type = PILGRIM_AG;
        else if (is_second_of_pair(number))
            type = partners[plans[number - 1].type];
        else if (number >= LAST - 1)
            type = PILGRIM_TERM;
        plans[number] = (plan){type, .size = between(1, 3), .law = between(0, 1) ? none : expo};
        plans[number].is_ranked = type == PILGRIM_PROC ? is_second_of_pair(number) : between(0, 1);
    }
}

/* Only a serv leads back, so every loop takes time. Constant times are whole, so that events often tie. */
static void choose_routes(void)
{
    for (int number = 1; number < LAST; number++) {
        plan *own = &plans[number];
        int onward = number > GENERATORS ? number + 1 : GENERATORS + 1;
        own->to = is_second_of_pair(number + 1) ? number + 1 : target_from(onward);
        own->other = target_from(own->type == PILGRIM_SERV ? GENERATORS + 1 : onward);
        while (own->type == PILGRIM_SEND && plans[own->other].type != PILGRIM_SEND)
            own->other = between(1, LAST);
    }
}

static void begin_model(void)
{
    own_mention_count = 0;
    for (int number = GENERATORS + 1; number <= LAST; number++) {
        own_mentions[own_mention_count++] = (pilgrim_mention){2 * number, .number = number};
        own_mentions[own_mention_count++] = (pilgrim_mention){2 * number + 1, .type = plans[number].type, .name = ""};
    }
    pilgrim_modbeg(own_mentions, own_mentions + own_mention_count, "Random", LAST, HORIZON, (long)seed, plane, none,
                   none, none, 2);
    for (int point = 1; point <= POINTS; point++)
        space_point(point, between(0, 4), between(0, 4));
    for (int number = 1; number <= LAST; number++) {
        const plan *own = &plans[number];
        if (own->type == PILGRIM_AG)
            ag("Source", number, number, own->law, own->size, zero, zero, own->to);
        else if (own->type == PILGRIM_SEND)
            assign(number, none, FIRST_CENTS / 100.0);
        else if (own->type == PILGRIM_ATTACH)
            supply(number, none, FIRST_UNITS);
    }
}

static void signal_some_node(void)
{
    int number = between(1, LAST);
    pilgrim_type type = plans[number].type;
    bool lets_go = between(0, 2) > 0;
    if (type == PILGRIM_KEY)
        (lets_go ? pilgrim_rels : pilgrim_hold)(number);
    else if (type == PILGRIM_PROC)
        (lets_go ? pilgrim_activ : pilgrim_passiv)(number);
    else if (type == PILGRIM_DELET)
        freed(number);
    else if (type == PILGRIM_ATTACH)
        detach(number, 2);
    returned_units[number] += 2;
}

static bool enters(const plan *own)
{
    int order = own->is_ranked ? prty : none;
    switch (own->type) {
    case PILGRIM_QUEUE:
        return pilgrim_queue("", order, own->to);
    case PILGRIM_SERV:
        return pilgrim_serv("", own->size, own->is_ranked ? PILGRIM_ABS : none, own->law, between(1, 3), zero, zero,
                            between(0, 2) ? own->to : own->other);
    case PILGRIM_KEY:
        return pilgrim_key("", own->to);
    case PILGRIM_PROC:
        return pilgrim_proc("", dummy, 1, own->is_ranked ? plane : own->law, 1, 2, zero, own->to);
    case PILGRIM_CREAT:
        return pilgrim_creat("", 1, own->size, own->is_ranked ? copy : none, own->other, own->to);
    case PILGRIM_DELET:
        return pilgrim_delet("", own->is_ranked, 1, 0, own->size, own->to);
    case PILGRIM_DOWN:
        return pilgrim_down("", own->to, own->other);
    case PILGRIM_ATTACH:
        return pilgrim_attach("", between(0, 3), order, own->to);
    case PILGRIM_MANAGE:
        return pilgrim_manage("", own->to);
    case PILGRIM_SEND:
        return pilgrim_send("", own->other, between(0, 300) / 100.0, order, own->to);
    case PILGRIM_DIRECT:
        return pilgrim_direct("", own->to);
    case PILGRIM_DYNAM:
        return pilgrim_dynam("", own->to);
    default:
        return pilgrim_term("");
    }
}

/* ---- The audit ---- */

static void take_piece(void *data, const rouse_piece *piece)
{
    (void)data;
    double now = (double)piece->time / 1e9;
    insist(piece->number < MOST_TRACED && piece->number <= sighted + 1, piece->line);
    sighting *last = &sightings[piece->number];
    if (piece->number > sighted) {
        sighted++;
    } else {
        insist(last->node != 0 && now >= last->since, piece->line);
        audits[last->node].present--;
        audits[last->node].leavers++;
        audits[last->node].stays += now - last->since;
    }
    *last = (sighting){piece->line, now};
    audit *own = &audits[piece->line];
    if (++own->present > own->most_present)
        own->most_present = own->present;
}

/* How many transacts a node has room for; 0 if there is no limit, or none that a count can show. */
static int room_of(const plan *own)
{
    switch (own->type) {
    case PILGRIM_SERV:
        return own->size;
    case PILGRIM_AG:
    case PILGRIM_KEY:
    case PILGRIM_PROC:
    case PILGRIM_DOWN:
    case PILGRIM_MANAGE:
    case PILGRIM_DIRECT:
        return 1;
    default:
        return 0;
    }
}

static bool may_refuse(int number)
{
    const plan *own = &plans[number];
    if (own->type == PILGRIM_CREAT || own->type == PILGRIM_DELET)
        return addr[number]->tn > 0;
    return !addr[number]->op || (room_of(own) > 0 && audits[number].present >= room_of(own));
}

/* Time passes only when nothing can move. */
static float check_at_rest(float interval)
{
    (void)interval;
    long cents = 0;
    for (int number = 1; number <= LAST; number++) {
        const plan *own = &plans[number];
        bool is_delaying = own->type == PILGRIM_SERV || own->type == PILGRIM_PROC || own->type == PILGRIM_CREAT ||
                           own->type == PILGRIM_DELET;
        insist(own->type == PILGRIM_CREAT || addr[number]->tn == audits[number].present, number);
        bool has_reason = addr[number]->defic > 0 || plans[own->to].type == PILGRIM_DELET;
        insist(is_delaying || addr[number]->tn == 0 || has_reason || may_refuse(own->to), number);
        insist(addr[number]->saldo >= 0, number);
        if (own->type == PILGRIM_SEND)
            cents += lround(100 * addr[number]->saldo) - FIRST_CENTS;
    }
    insist(cents == 0, LAST);
    return 0;
}

static void check_node(int number)
{
    const plan *own = &plans[number];
    const audit *seen = &audits[number];
    const node_figures *figures = at(number);
    bool preempts = own->type == PILGRIM_SERV && own->is_ranked;
    insist(room_of(own) == 0 || preempts || seen->most_present <= room_of(own), number);
    insist(own->type != PILGRIM_SERV || figures->load + figures->blocked / own->size <= 1 + 1e-9 || !figures->entries,
           number);
    if (own->type == PILGRIM_ATTACH)
        insist(figures->saldo + figures->paid == FIRST_UNITS + returned_units[number], number);

    /* Little's law, which is exact once the unfinished stays are added. */
    double stays = seen->stays;
    for (uint64_t serial = 1; serial <= sighted; serial++)
        stays += sightings[serial].node == number ? HORIZON - sightings[serial].since : 0;
    insist(own->type == PILGRIM_CREAT || fabs(figures->mean_present * HORIZON - stays) < 1e-5, number);
    bool is_line = own->type == PILGRIM_QUEUE || own->type == PILGRIM_ATTACH || own->type == PILGRIM_SEND;
    if (is_line && seen->leavers > 0)
        insist(fabs(figures->mean_time * (double)seen->leavers - seen->stays) < 1e-5, number);
}

static void check_findings(void)
{
    cr_assert(found->ending == ENDING_HORIZON || found->ending == ENDING_JAM, "ROUSE_SEEDS=%lu %s", seed, found->error);
    check_at_rest(0);
    uint64_t left = 0;
    uint64_t routed[LAST + 1] = {0};
    for (int number = 1; number <= LAST; number++) {
        check_node(number);
        left += at(number)->left;
        for (size_t i = 0; i < at(number)->route_count; i++)
            routed[at(number)->routes[i].to] += at(number)->routes[i].count;
    }
    insist(found->created == found->destroyed + left, LAST);
    for (int number = 1; number <= LAST; number++)
        insist(routed[number] == at(number)->entries, number);
    for (const node_wait *wait = found->waits; wait < found->waits + found->wait_count; wait++) {
        if (wait->reason == WAITS_FOR_ABSORBER)
            insist(!wait_of(wait->target, 0, WAITS_FOR_FAMILY), wait->node);
        else
            insist(wait->target == 0 || may_refuse(wait->target), wait->node);
    }
}

/* A continuous function changes how the coordinator lets time pass, so only odd seeds have one. */
static uint64_t run_seed(void)
{
    static const rouse_tracer tracer = {take_piece, NULL};
    chance = devs_random_from(seed);
    sighted = 0;
    memset(audits, 0, sizeof audits);
    memset(returned_units, 0, sizeof returned_units);
    choose_types();
    choose_routes();

    rig_open();
    host.tracer = &tracer;
    begin_model();
    pilgrim_network(seed % 2 ? check_at_rest : dummy, dummy);
    while (pilgrim_attempt()) {
        if (!enters(&plans[next]))
            continue;
        if (t->tx == 0 || plans[next].type == PILGRIM_DYNAM)
            sewt(between(1, POINTS));
        t->ga = between(0, 3) ? none : again;
        signal_some_node();
    }
    finish();
    check_findings();
    uint64_t destroyed = found->destroyed;
    rig_close();
    return destroyed;
}

Test(properties, hold_in_random_networks)
{
    seed_range seeds = chosen_seeds(USUAL_SEEDS);

    uint64_t destroyed = 0;
    for (seed = seeds.first; seed <= seeds.last; seed++)
        destroyed += run_seed();
    cr_expect(getenv("ROUSE_SEEDS") || destroyed > 100 * USUAL_SEEDS, "the networks test too little: %d",
              (int)destroyed);
}
