/* A bank with three tellers and one line, in which business customers go first. Times are minutes.
 *
 *     rouse run bank.c --set 4.channels=4
 */
#include <Pilgrim.h>

// clang-format off
forward
{
    enum { PRIVATE = 1, BUSINESS = 2 };

    modbeg("Bank", 6, 500000, 1, none, 3, none, 5, 2);
    ag("Private", 1, PRIVATE, expo, 2.5, zero, zero, 3);
    ag("Business", 2, BUSINESS, expo, 10, zero, zero, 3);
    network(dummy, dummy)
    {
        top(3): queue("Line", prty, 4);
                place;
        top(4): serv("Tellers", 3, none, expo, 4, zero, zero, t->pr == BUSINESS ? 6 : 5);
                place;
        top(5): term("Private done");
                place;
        top(6): term("Business done");
                place;
        fault(123);
    }
    modend("bank.txt", 1, 30, none);
    return 0;
}
