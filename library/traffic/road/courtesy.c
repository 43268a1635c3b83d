#include "library/traffic/road/courtesy.h"

#include "library/traffic/road/waking.h"

#define MOST_VEHICLES_ASKED 6

/* A helper may be too close by what the asker covers in this time, since it can drop back while both move. */
#define DROPPING_BACK 2.0

static bool can_let_in(const vehicle *helper, const vehicle *asker, double offset)
{
    devs_time now = helper->run->now;
    motion_piece own = motion_at(helper, now);
    motion_piece tail = motion_at(asker, now);
    tail.position += offset;
    if (own.position >= tail.position)
        return false;
    tail.position -= asker->length;
    double slack = tail.speed * DROPPING_BACK + lesser(helper->min_gap / 2, LEAST_MOVE);
    return stop_point(helper, own) <= limit_behind(helper, asker, tail).position + slack;
}

/* The next vehicle back, which may so far have claimed only an earlier lane. Moves `*start` back to that lane. */
static const claim *next_behind(const claim *held, double *start)
{
    const claim *shared = held;
    for (const claim *before = held->owner->rear; !held->behind && before != held; before = before->next) {
        if (before->behind)
            shared = before;
    }
    *start += shared->start - held->start;
    return shared->behind;
}

void courtesy_ask(vehicle *car, const claim *behind, double start)
{
    for (int asked = 0; behind && asked < MOST_VEHICLES_ASKED; asked++, behind = next_behind(behind, &start)) {
        vehicle *helper = behind->owner;
        double offset = behind->start - start;
        if (helper == car || helper->type->lc_cooperative <= 0 || !can_let_in(helper, car, offset))
            continue;
        if (helper == car->helper) {
            helper->favoured_at = offset;
            return;
        }

        courtesy_dismiss_helper(car);
        if (helper->favoured)
            return;
        helper->favoured = car;
        helper->favoured_at = offset;
        car->helper = helper;
        if (!helper->is_waiting)
            wake_by(helper, car->run->now);
        return;
    }
    courtesy_dismiss_helper(car);
}

void courtesy_dismiss_helper(vehicle *car)
{
    vehicle *helper = car->helper;
    if (!helper)
        return;
    courtesy_withdraw(helper);
    if (helper->watched == car)
        wake_by(helper, motion_deadline(car->run->now, helper->reaction));
}

void courtesy_withdraw(vehicle *car)
{
    if (car->favoured)
        car->favoured->helper = NULL;
    car->favoured = NULL;
}

bool courtesy_is_possible(const vehicle *car)
{
    return can_let_in(car, car->favoured, car->favoured_at);
}
