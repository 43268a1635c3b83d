#include "ports/fifo.h"

#include <criterion/criterion.h>

static void put(ports_fifo *fifo, int value, uint32_t limit)
{
    if (ports_fifo_full(fifo))
        cr_assert(ports_fifo_grow(fifo, limit));
    ports_header *header = ports_fifo_append(fifo);
    *header = (ports_header){.stamp = 10 * value, .sender = {(uint32_t)value, 1}};
    memcpy(header + 1, &value, sizeof value);
}

static void expect_next(ports_fifo *fifo, int value)
{
    const int *peeked = ports_fifo_peek(fifo);
    const int *payload = ports_fifo_take(fifo);
    cr_assert(payload && payload == peeked && *payload == value);
    cr_assert(port_stamp(payload) == 10 * value && port_sender(payload).index == (uint32_t)value);
}

Test(fifo, keeps_order_while_it_wraps_and_grows)
{
    uint64_t first_slot[3];
    ports_fifo fifo;
    ports_fifo_init(&fifo, sizeof(int), first_slot);

    int sent = 0;
    int taken = 0;
    for (int round = 0; round < 100; round++) {
        for (int i = 0; i < 3; i++)
            put(&fifo, sent++, 1000);
        for (int i = 0; i < 2; i++)
            expect_next(&fifo, taken++);
    }
    while (taken < sent)
        expect_next(&fifo, taken++);

    cr_assert_null(ports_fifo_peek(&fifo));
    cr_assert_null(ports_fifo_take(&fifo));
    ports_fifo_free(&fifo);
}

Test(fifo, stays_in_its_first_slot_while_it_is_drained)
{
    uint64_t first_slot[3];
    ports_fifo fifo;
    ports_fifo_init(&fifo, sizeof(int), first_slot);
    for (int i = 0; i < 10; i++) {
        put(&fifo, i, 1000);
        expect_next(&fifo, i);
    }
    cr_assert_eq((void *)fifo.slots, (void *)first_slot);
}

Test(fifo, is_full_at_a_limit_that_is_no_power_of_two)
{
    uint64_t first_slot[3];
    ports_fifo fifo;
    ports_fifo_init(&fifo, sizeof(int), first_slot);
    for (int i = 0; i < 5; i++)
        put(&fifo, i, 5);
    cr_assert(ports_fifo_full(&fifo));
    ports_fifo_free(&fifo);
}
