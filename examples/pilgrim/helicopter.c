/* An ambulance helicopter answers calls from six villages. Each call may change its route, even in mid-flight.
 * Times are hours, and distances kilometres.
 *
 *     rouse run helicopter.c --set 3.speed=240
 */
#include <Pilgrim.h>

// clang-format off
enum { VILLAGES = 6, BASE = 1 };

/* Degrees north and east. */
static const double villages[VILLAGES][2] = {
    {61.0, 69.0}, {61.4, 68.2}, {60.6, 70.1}, {61.7, 69.9}, {60.4, 68.5}, {61.2, 71.0}};

forward
{
    const double radians_a_degree = acos(-1) / 180;
    const double visit = 0.25;
    const double speed = 180;

    modbeg("Helicopter", 4, 2000, 1, earth, none, 3, 4, 2);
    for (int i = 0; i < VILLAGES; i++)
        space_point(i + 1, villages[i][0] * radians_a_degree, villages[i][1] * radians_a_degree);
    ag("Calls", 1, none, expo, 1, zero, zero, 2);
    network(dummy, dummy)
    {
        top(2): dynam("Dispatcher", 3);
                sewt(1 + (int)(VILLAGES * rundum()));
                place;
        top(3): proc("Helicopter", dummy, BASE, earth, visit, speed, zero, 4);
                place;
        top(4): term("Treated");
                place;
        fault(123);
    }
    modend("helicopter.txt", 1, 30, none);
    return 0;
}
