#include "library/conveyor/plant/alarm.h"

#include "model/array.h"

static void put(equipment *host, size_t slot, alarm_entry entry)
{
    host->alarms[slot] = entry;
    entry.alarm->slot = (uint32_t)slot;
}

/* Puts `entry` where the heap needs it, given a hole at `slot`. */
static void sift(equipment *host, size_t slot, alarm_entry entry)
{
    const alarm_entry *heap = host->alarms;
    bool was_first = slot == 0;
    for (; slot > 0 && entry.time < heap[(slot - 1) / 2].time; slot = (slot - 1) / 2)
        put(host, slot, heap[(slot - 1) / 2]);
    for (size_t child = 2 * slot + 1; child < host->alarm_count; child = 2 * slot + 1) {
        if (child + 1 < host->alarm_count)
            child += heap[child + 1].time < heap[child].time;
        if (heap[child].time >= entry.time)
            break;
        put(host, slot, heap[child]);
        slot = child;
    }
    put(host, slot, entry);
    if (was_first || slot == 0)
        chain_append(&host->plant->retimed, &host->retimed);
}

void alarm_cancel(alarm_clock *alarm)
{
    equipment *host = alarm->host;
    if (!host)
        return;
    alarm->host = NULL;
    alarm_entry last = host->alarms[--host->alarm_count];
    if (last.alarm != alarm)
        sift(host, alarm->slot, last);
    else if (host->alarm_count == 0)
        chain_append(&host->plant->retimed, &host->retimed);
}

static bool make_room(equipment *host)
{
    if (host->alarm_count < host->alarm_capacity)
        return true;
    alarm_entry *alarms = array_grow(host->alarms, host->alarm_count, &host->alarm_capacity, sizeof *alarms);
    if (!alarms) {
        devs_fail_no_memory(host->plant->sim);
        return false;
    }
    host->alarms = alarms;
    return true;
}

void alarm_set(alarm_clock *alarm, equipment *host, devs_time time)
{
    if (alarm->host == host && time != DEVS_NEVER) {
        sift(host, alarm->slot, (alarm_entry){time, alarm});
        return;
    }
    alarm_cancel(alarm);
    if (time == DEVS_NEVER || !make_room(host))
        return;
    alarm->host = host;
    sift(host, host->alarm_count++, (alarm_entry){time, alarm});
}

devs_time alarm_time_after(const plant *site, double seconds)
{
    devs_time delay = devs_ticks(site->sim, seconds);
    return delay < DEVS_NEVER - site->now ? site->now + delay : DEVS_NEVER;
}

devs_time alarm_earliest(const equipment *host)
{
    return host->alarm_count > 0 ? host->alarms[0].time : DEVS_NEVER;
}

alarm_clock *alarm_take_due(equipment *host)
{
    if (alarm_earliest(host) > host->plant->now)
        return NULL;
    alarm_clock *due = host->alarms[0].alarm;
    alarm_cancel(due);
    return due;
}
