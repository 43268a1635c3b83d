/* A model with names that the library also has inside. */
#include <Pilgrim.h>

int fault_at, text_next;

static void count_leavers(void)
{
    printf("%d left\n", fault_at + text_next);
}

// clang-format off
forward
{
    modbeg("Linked", 2, 10, 1L, none, none, none, none, 2);
    ag("Source", 1, none, none, 1, zero, zero, 2);
    atexit(count_leavers);
    network(dummy, dummy)
    {
        top(2): term("Done"); fault_at++; place;
        fault(123);
    }
    return 0;
}
