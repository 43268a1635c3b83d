/* A closed model: 22 machines fail, wait for one of two repairers, and go back to work. Times are days.
 *
 *     rouse run repair_shop.c --set 5.channels=3
 */
#include <Pilgrim.h>

// clang-format off
forward
{
    enum { MACHINES = 22, REPAIRERS = 2 };

    modbeg("Repair shop", 6, 20000, 1, none, 4, none, none, 3);
    ag("Start", 1, none, none, 1, zero, zero, 2);
    network(dummy, dummy)
    {
        /* The first transact brings in the machines, and silences the generator. */
        top(2): creat("Install", 1, MACHINES, none, 3, 6);
                cheg(1, none, none, 1e9, zero, zero, 6);
                place;
        top(3): serv("Working", MACHINES, none, expo, 2, zero, zero, 4);
                place;
        top(4): queue("Broken", none, 5);
                place;
        top(5): serv("Repair", REPAIRERS, none, expo, 0.2, zero, zero, 3);
                place;
        top(6): term("Started");
                place;
        fault(123);
    }
    modend("repair_shop.txt", 1, 30, none);
    return 0;
}
