/* The sum of a stock's flows. */
#include "library/dynamics/system.h"

/* As in a heap, the binary digits of its number after the first are its way down from the root. */
void net_flow_join(flow_end *end)
{
    size_t number = ++end->stock->flow_count;
    int depth = 0;
    while (number >> depth > 1)
        depth++;
    flow_end **place = &end->stock->flows;
    while (depth-- > 0) {
        end->above = *place;
        place = &end->above->below[number >> depth & 1];
    }
    *place = end;
}

static void add_up_branch(const dynamics_system *system, flow_end *end, devs_time now)
{
    motion_piece own = curve_at(system, *(const curve *)devs_published(system->sim, end->flow->model), now);
    motion_piece sum = {0, end->sign * own.speed, end->sign * own.accel};
    for (int side = 0; side < 2 && end->below[side]; side++) {
        motion_piece branch = curve_at(system, end->below[side]->sum, now);
        sum.speed += branch.speed;
        sum.accel += branch.accel;
    }
    end->sum = (curve){now, sum};
}

motion_piece net_flow_after(flow_end *end)
{
    const variable *stock = end->stock;
    for (; end; end = end->above)
        add_up_branch(stock->system, end, devs_clock(stock->system->sim));
    return stock->flows->sum.piece;
}
