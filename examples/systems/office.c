/* A sales office: 30 orders an hour come at random, and wait for one of two clerks. Times are minutes. */
#include <Pilgrim.h>

// clang-format off
forward
{
    modbeg("Office", 4, 480, 1, none, 2, none, 4, 2);
    ag("Orders", 1, none, expo, 2, zero, zero, 2);
    network(dummy, dummy)
    {
        top(2): queue("In-tray", none, 3);
                place;
        top(3): serv("Clerks", 2, none, expo, 3, zero, zero, 4);
                place;
        top(4): term("Released");
                place;
        fault(123);
    }
    modend("office.txt", 1, 30, none);
    return 0;
}
