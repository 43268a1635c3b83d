#include "tests/pilgrim_compat/results/sample.h"

node_figures nodes[SAMPLE_NODES];
pilgrim_findings findings;

static node_figures *begin_node(int index, const char *name, pilgrim_type type, uint64_t count, double mean_time)
{
    node_figures *node = &nodes[index];
    *node = (node_figures){.number = index + 1,
                           .name = name,
                           .type = type,
                           .layer = -1,
                           .count = count,
                           .entries = count,
                           .mean_time = mean_time,
                           .cv2 = isnan(mean_time) ? NAN : 0.5};
    node->load = node->blocked = node->channels = node->preemptions = node->path = NAN;
    node->saldo = node->defic = node->paid = node->received = node->openings = node->holds = node->destroyed = NAN;
    return node;
}

void sample_begin(void)
{
    begin_node(SOURCE, "Source", PILGRIM_AG, 1200, 1.25)->blocked = 0;
    begin_node(LINE, "Очередь в кассу", PILGRIM_QUEUE, 1200, 0.3456)->left = 3;

    node_figures *teller = begin_node(TELLER, "窓口", PILGRIM_SERV, 1197, 2);
    teller->load = 0.805;
    teller->channels = 2;
    teller->left = 2;
    teller->is_closed = true;

    node_figures *account = begin_node(ACCOUNT, "Account", PILGRIM_SEND, 0, NAN);
    account->received = account->saldo = 1000000000.01;
    account->paid = account->defic = 0;

    node_figures *stock = begin_node(STOCK, "Stock", PILGRIM_ATTACH, 4, 1);
    stock->paid = 6;
    stock->saldo = 1;
    stock->defic = 2;

    node_figures *flight = begin_node(FLIGHT, "Flight", PILGRIM_PROC, 1, 7);
    flight->point = 12;
    flight->path = 50.5;
    flight->load = 0.1;
    flight->channels = 1;

    findings = (pilgrim_findings){.name = "Bank",
                                  .precision = 2,
                                  .horizon = 1500,
                                  .time = 1500,
                                  .last_move = 42.5,
                                  .ending = ENDING_HORIZON,
                                  .error = "",
                                  .created = 1200,
                                  .destroyed = 1195,
                                  .nodes = nodes,
                                  .node_count = SAMPLE_NODES};
}
