#include "pilgrim_compat/engine/signals.h"

#include "pilgrim_compat/engine/arguments.h"
#include "pilgrim_compat/engine/lines.h"
#include "pilgrim_compat/engine/nodes.h"
#include "pilgrim_compat/engine/part.h"
#include "pilgrim_compat/engine/process.h"

static void explain_stop(devs_status status)
{
    if (status == DEVS_NO_MEMORY)
        end_for_want_of_memory();
    else if (status == DEVS_LIVELOCK)
        end_run_at(ENDING_LIVELOCK, WORLD->target,
                   "time has stopped advancing, and transacts keep passing here; look for a loop that takes no time, "
                   "and for a time that is 0 because it divides whole numbers, as 1/70 does");
    else
        fault_at(NULL, "%s", devs_error(WORLD->sim));
}

bool step_until(devs_time until)
{
    devs_status status = devs_run_steps(WORLD->sim, until, 1);
    if (status > DEVS_PAUSED)
        explain_stop(status);
    return status == DEVS_PAUSED;
}

void signals_deliver(void)
{
    while (WORLD->signals.count > 0 && WORLD->ending == ENDING_NONE) {
        for (size_t i = 0; i < WORLD->signals.count; i++) {
            const pending_signal *next = &WORLD->signals.items[i];
            node_interrupt(next->target, &next->signal);
        }
        WORLD->signals.count = 0;
        if (WORLD->part)
            part_settle();
        else
            step_until(WORLD->now);
    }
}

/* Before `network`, a part has no atomics, and no node has anything under way. */
static void apply_at_once(void)
{
    for (size_t i = 0; i < WORLD->signals.count; i++) {
        pending_signal next = WORLD->signals.items[i];
        node_take_signal(next.target, &next.signal);
    }
    WORLD->signals.count = 0;
}

bool signals_are_heard(const char *function)
{
    if (WORLD->stage == STAGE_UNBEGUN)
        return fault_at(NULL, "%s() comes before modbeg(); put it after", function);
    return WORLD->stage != STAGE_OVER && WORLD->stage != STAGE_ASKING && WORLD->ending == ENDING_NONE;
}

void signals_send(node *target, node_signal signal)
{
    node_signal_later(target, signal);
    if (WORLD->stage != STAGE_SETTING_UP)
        return;
    if (WORLD->part)
        apply_at_once();
    else
        signals_deliver();
}

static void send_plain(const char *function, int number, pilgrim_type type, signal_kind kind)
{
    node *target = signals_are_heard(function) ? node_expect(number, type, function) : NULL;
    if (target)
        signals_send(target, (node_signal){.kind = kind});
}

void pilgrim_rels(int number)
{
    send_plain("rels", number, PILGRIM_KEY, SIGNAL_OPEN);
}

void pilgrim_hold(int number)
{
    send_plain("hold", number, PILGRIM_KEY, SIGNAL_CLOSE);
}

void pilgrim_activ(int number)
{
    send_plain("activ", number, PILGRIM_PROC, SIGNAL_ACTIVATE);
}

void pilgrim_passiv(int number)
{
    send_plain("passiv", number, PILGRIM_PROC, SIGNAL_PASSIVATE);
}

void pilgrim_freed(int number)
{
    send_plain("freed", number, PILGRIM_DELET, SIGNAL_FREE);
}

static void send_amount(const char *function, int number, pilgrim_type type, signal_kind kind, double given)
{
    node *target = signals_are_heard(function) ? node_expect(number, type, function) : NULL;
    node_signal signal = {.kind = kind};
    if (target &&
        line_amount(speaking_node() ? speaking_node() : target, type, given, kind == SIGNAL_ADD, &signal.amount))
        signals_send(target, signal);
}

static void send_stock(const char *function, int number, pilgrim_type type, int mode, double given)
{
    const node *named = node_find(number);
    if (WORLD->stage == STAGE_SETTING_UP && named && !isnan(argument_of(named, ARGUMENT_STOCK, NAN)))
        send_amount(function, number, type, SIGNAL_SET, named->overrides[ARGUMENT_STOCK]);
    else if (mode == PILGRIM_ADD || mode == PILGRIM_NONE)
        send_amount(function, number, type, mode == PILGRIM_ADD ? SIGNAL_ADD : SIGNAL_SET, given);
    else
        fault_at(speaking_node(), "the second argument of %s is neither add nor none; check their order", function);
}

void pilgrim_supply(int number, int mode, long units)
{
    send_stock("supply", number, PILGRIM_ATTACH, mode, (double)units);
}

void pilgrim_assign(int number, int mode, double sum)
{
    send_stock("assign", number, PILGRIM_SEND, mode, sum);
}

void pilgrim_detach(int number, long units)
{
    send_amount("detach", number, PILGRIM_ATTACH, SIGNAL_GIVE_BACK, (double)units);
}

void signals_override_stocks(void)
{
    for (int number = 1; number < WORLD->node_count; number++) {
        const node *self = WORLD->nodes[number];
        if (!self)
            continue;
        double stock = argument_of(self, ARGUMENT_STOCK, NAN);
        if (!isnan(stock) && (type_of(self) == PILGRIM_SEND || type_of(self) == PILGRIM_ATTACH))
            send_amount("the override", number, type_of(self), SIGNAL_SET, stock);
    }
}

void pilgrim_change(int number, int to)
{
    const node *named = node_find(number);
    pilgrim_type type = named ? type_of(named) : PILGRIM_QUEUE;
    bool is_stock = type == PILGRIM_ATTACH || type == PILGRIM_SEND;
    node *target = signals_are_heard("change") ? node_expect(number, is_stock ? type : PILGRIM_QUEUE, "change") : NULL;
    if (target)
        signals_send(target, (node_signal){SIGNAL_CHANGE, .number = to});
}

void pilgrim_sewt(int point)
{
    if (WORLD->stage == STAGE_TRYING || WORLD->stage == STAGE_ENTERED)
        WORLD->mover->fields.tx = point;
    else if (signals_are_heard("sewt"))
        fault_at(speaking_node(), "sewt is called where there is no transact; put it in the text of a node");
}

void pilgrim_sewk(int point, int number)
{
    if (!signals_are_heard("sewk"))
        return;
    node *target = node_find(number);
    if (!target) {
        fault_at(speaking_node(), "sewk names node %d, and there is none; give the point first, then the node", number);
        return;
    }
    if (target->written_type != PILGRIM_PROC || node_expect(number, PILGRIM_PROC, "sewk"))
        signals_send(target, (node_signal){SIGNAL_MOVE, .number = point});
}

void pilgrim_interrupt(void)
{
    WORLD->wants_pause |= signals_are_heard("interrupt");
}
