#include "library/conveyor/plant/reserve/reserve.h"

bool reserve_set_up(plant *site)
{
    return site != NULL;
}

void reserve_release(plant *site)
{
    (void)site;
}
