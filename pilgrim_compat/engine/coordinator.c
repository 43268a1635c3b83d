/* The loop behind `network`: it runs the kernel, and between micro-steps hands node text one transact at a time. */
#include "pilgrim_compat/engine/arguments.h"
#include "pilgrim_compat/engine/blocking.h"
#include "pilgrim_compat/engine/figures.h"
#include "pilgrim_compat/engine/moves.h"
#include "pilgrim_compat/engine/nodes.h"
#include "pilgrim_compat/engine/part.h"
#include "pilgrim_compat/engine/ports.h"
#include "pilgrim_compat/engine/questions.h"
#include "pilgrim_compat/engine/series.h"
#include "pilgrim_compat/engine/signals.h"

/* The host is asked whether to go on once in this many attempts. */
#define ATTEMPTS_A_SLICE 8192

float pilgrim_dummy(float interval)
{
    (void)interval;
    return 0;
}

void pilgrim_network(pilgrim_continuous *first, pilgrim_continuous *second)
{
    if (!signals_are_heard("network"))
        return;
    WORLD->environment[0] = first == pilgrim_dummy ? NULL : first;
    WORLD->environment[1] = second == pilgrim_dummy ? NULL : second;
    arguments_hand_out(true);
    series_settle();
    signals_override_stocks();

    WORLD->stage = STAGE_BETWEEN;
    for (int number = 1; number < WORLD->node_count; number++) {
        if (WORLD->nodes[number] && WORLD->nodes[number]->type == PILGRIM_AG)
            node_signal_later(WORLD->nodes[number], (node_signal){.kind = SIGNAL_START});
    }
    if (WORLD->signals.count == 0)
        fault_at(NULL, "the model has no generator; put an ag() after modbeg()");
    questions_begin_round(WORLD->now);
    if (WORLD->part)
        part_assemble();
}

/* ---- The end of an attempt ---- */

static void report_missing_node(const char *remark)
{
    const node *target = WORLD->target;
    if (!target)
        fault_at(WORLD->mover->at, "it sends a transact to node %d, and there is no top(%d)%s", WORLD->mover->to,
                 WORLD->mover->to, remark);
    else if (target->type == PILGRIM_AG)
        fault_at(WORLD->mover->at, "it sends a transact to %s, but nothing can enter a generator%s",
                 label_of(target).text, remark);
    else
        fault_at(target, "a transact from %s met no node operator here%s; every way through a node's text needs one",
                 label_of(WORLD->mover->at).text, remark);
}

void pilgrim_fault(int code)
{
    if (WORLD->stage == STAGE_ASKING)
        return;
    if (WORLD->stage != STAGE_TRYING) {
        fault_at(speaking_node(), "its text runs on into fault(%d); end it with `place;`", code);
    } else {
        char remark[32];
        snprintf(remark, sizeof remark, " (fault %d)", code);
        report_missing_node(remark);
    }
    pilgrim_error = code;
}

static void hand_over(void)
{
    if (WORLD->part) {
        part_wake_due_nodes();
        ports_note_entry(WORLD->mover);
        devs_send_to(WORLD->part->ctx, WORLD->target->model, 0, &WORLD->mover, sizeof(transact *));
        part_settle();
    } else {
        devs_inject(WORLD->sim, WORLD->target->model, "in", &WORLD->mover, sizeof(transact *));
        step_until(WORLD->now);
    }
}

static void finish_attempt(void)
{
    stage reached = WORLD->stage;
    if (reached == STAGE_TRYING)
        report_missing_node("");
    WORLD->stage = STAGE_BETWEEN;
    if (reached == STAGE_ASKING) {
        questions_end_asking();
    } else if (reached == STAGE_REFUSED) {
        WORLD->signals.count = 0;
        WORLD->wants_pause = false;
        WORLD->mover = NULL;
    } else if (reached == STAGE_ENTERED) {
        hand_over();
        questions_begin_round(WORLD->now);
    }
}

/* ---- Letting time pass ---- */

static void set_clock(devs_time time)
{
    if (!WORLD->part)
        devs_advance(WORLD->sim, time);
    WORLD->now = time;
}

static void call_continuous(node *owner, pilgrim_continuous *function, devs_time until)
{
    WORLD->target = owner;
    WORLD->pulse++;
    if (function)
        function((float)units_of(until - WORLD->now));
}

/* They see `timer` at the start of their interval, and their signals take effect at its end. */
static void run_continuous(devs_time until)
{
    pilgrim_timer = units_of(WORLD->now);
    WORLD->stage = STAGE_CONTINUOUS;
    call_continuous(NULL, WORLD->environment[0], until);
    call_continuous(NULL, WORLD->environment[1], until);
    for (chain *link = WORLD->continuous.next; link != &WORLD->continuous; link = link->next) {
        node *owner = OWNER_OF(link, node, process.continuous);
        call_continuous(owner, owner->process.function, until);
    }
    WORLD->stage = STAGE_BETWEEN;
    set_clock(until);
}

static void advance(devs_time until)
{
    if (has_continuous_functions()) {
        devs_time next = devs_next_time(WORLD->sim);
        if (next > WORLD->now && until > WORLD->now) {
            run_continuous(next < until ? next : until);
            return;
        }
    }
    bool has_arrived = until == WORLD->now;
    if (step_until(until) || WORLD->ending != ENDING_NONE)
        return;

    set_clock(until);
    if (until == WORLD->warmup)
        figures_restart();
    else if (until == WORLD->horizon && (has_arrived || !WORLD->questions.first))
        end_run(blocking_is_total() ? ENDING_JAM : ENDING_HORIZON);
}

/* A part leaves the clock to the whole. */
static void wait_for_others(void)
{
    WORLD->mover = NULL;
    if (part_wake_due_nodes()) {
        part_settle();
        questions_follow_clock(false);
        return;
    }
    if (!WORLD->questions.is_searching && ports_take_arrival())
        return;
    devs_time until = WORLD->questions.first && !WORLD->host->ignores_timer ? part_look_ahead() : DEVS_NEVER;
    if (until != DEVS_NEVER && !questions_foresee(&until))
        return;
    bool runs_code = has_continuous_functions();
    for (devs_time clock; (clock = part_sleep_until(until)) > WORLD->now && WORLD->ending == ENDING_NONE;)
        run_continuous(clock);
    questions_follow_clock(runs_code);
}

static void pass_time(void)
{
    if (WORLD->part) {
        wait_for_others();
        return;
    }
    devs_time until = WORLD->warmup < WORLD->horizon ? WORLD->warmup : WORLD->horizon;
    WORLD->mover = NULL;
    if (WORLD->questions.first) {
        devs_time next = devs_next_time(WORLD->sim);
        until = next < until ? next : until;
        if (!questions_foresee(&until))
            return;
    }
    bool runs_code = has_continuous_functions();
    advance(until);
    questions_follow_clock(runs_code);
}

static void consult_host(void)
{
    const engine_host *host = WORLD->host;
    WORLD->wants_pause = false;
    const pilgrim_findings *so_far = figures_gather();
    if (so_far && !host->pause(host->data, so_far))
        end_run(ENDING_BY_MODEL);
}

bool pilgrim_attempt(void)
{
    if (WORLD->stage >= STAGE_TRYING && WORLD->stage != STAGE_OVER)
        finish_attempt();

    while (WORLD->ending == ENDING_NONE) {
        if (WORLD->signals.count > 0)
            signals_deliver();
        if (WORLD->wants_pause)
            consult_host();
        if (++WORLD->pulse % ATTEMPTS_A_SLICE == 0 && !WORLD->host->goes_on(WORLD->host->data))
            end_run(ENDING_BY_HOST);
        if (WORLD->ending != ENDING_NONE)
            break;

        /* One that goes straight on may hand values from text to text in the model's variables. */
        transact *subject = move_next();
        if (WORLD->questions.next && !(subject && (subject == WORLD->mover || WORLD->questions.can_wait))) {
            questions_ask_next();
            return true;
        }
        if (!subject) {
            pass_time();
            continue;
        }
        WORLD->mover = subject;
        WORLD->questions.can_wait = false;
        WORLD->target = node_find(subject->to);
        WORLD->stage = STAGE_TRYING;
        pilgrim_t = &subject->fields;
        pilgrim_next = subject->to;
        pilgrim_timer = units_of(WORLD->now);
        return true;
    }

    arguments_check_use();
    static pilgrim_transact nobody;
    pilgrim_t = &nobody;
    pilgrim_timer = units_of(WORLD->now);
    WORLD->stage = STAGE_OVER;
    return false;
}

int pilgrim_target(void)
{
    return pilgrim_is_asking ? WORLD->target->number : WORLD->mover->to;
}

bool pilgrim_has_entered(void)
{
    if (WORLD->stage == STAGE_TRYING)
        return fault_at(speaking_node(), "clcode comes before its node operator; put it after");
    return !pilgrim_is_asking;
}
