#include "library/conveyor/plant/alarm.h"

#include "base/array.h"

static void put(equipment *host, size_t slot, alarm_entry entry)
{
    host->alarms[slot] = entry;
    entry.alarm->slot = (uint32_t)slot;
}

/* Puts `entry` where the heap needs it, given a hole at `slot`. */
static void sift(equipment *host, size_t slot, alarm_entry entry)
{
    const alarm_entry *heap = host->alarms;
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
}

static void take_out(equipment *host, alarm_clock *alarm)
{
    alarm->host = NULL;
    if (chain_is_linked(&alarm->queued)) {
        chain_remove(&alarm->queued);
        return;
    }
    alarm_entry last = host->alarms[--host->alarm_count];
    if (last.alarm != alarm)
        sift(host, alarm->slot, last);
}

void alarm_cancel(alarm_clock *alarm)
{
    equipment *host = alarm->host;
    if (!host)
        return;
    if (alarm->time <= host->deadline)
        chain_append(&host->plant->retimed, &host->retimed);
    take_out(host, alarm);
}

static bool make_room(equipment *host)
{
    if (!ARRAY_RESERVE(host->alarms, host->alarm_capacity, host->alarm_count + 1)) {
        devs_fail_no_memory(host->plant->sim);
        return false;
    }
    return true;
}

void alarm_set(alarm_clock *alarm, equipment *host, devs_time time)
{
    if (alarm->host == host && alarm->time == time)
        return;
    alarm_cancel(alarm);
    if (time == DEVS_NEVER)
        return;
    chain *queue = &host->alarm_queue;
    if (chain_is_empty(queue) || OWNER_OF(queue->previous, alarm_clock, queued)->time <= time)
        chain_append(queue, &alarm->queued);
    else if (make_room(host))
        sift(host, host->alarm_count++, (alarm_entry){time, alarm});
    else
        return;
    alarm->host = host;
    alarm->time = time;
    if (time < host->deadline)
        chain_append(&host->plant->retimed, &host->retimed);
}

devs_time alarm_time_from(const plant *site, devs_time start, double seconds)
{
    devs_time delay = devs_ticks(site->sim, seconds);
    return delay < DEVS_NEVER - start ? start + delay : DEVS_NEVER;
}

devs_time alarm_time_after(const plant *site, double seconds)
{
    return alarm_time_from(site, site->now, seconds);
}

static devs_time first_in_queue(const equipment *host)
{
    const chain *queue = &host->alarm_queue;
    return chain_is_empty(queue) ? DEVS_NEVER : OWNER_OF(queue->next, alarm_clock, queued)->time;
}

static devs_time first_in_heap(const equipment *host)
{
    return host->alarm_count > 0 ? host->alarms[0].time : DEVS_NEVER;
}

devs_time alarm_earliest(const equipment *host)
{
    return earlier(first_in_queue(host), first_in_heap(host));
}

alarm_clock *alarm_take_due(equipment *host)
{
    alarm_clock *due;
    if (first_in_queue(host) <= host->plant->now)
        due = OWNER_OF(host->alarm_queue.next, alarm_clock, queued);
    else if (first_in_heap(host) <= host->plant->now)
        due = host->alarms[0].alarm;
    else
        return NULL;
    take_out(host, due);
    return due;
}
