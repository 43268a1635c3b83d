#include "tests/devs/random_world.h"

#include <criterion/criterion.h>
#include <string.h>

static int roll(devs_random *dice, int sides)
{
    return (int)(devs_random_bits(dice) % (uint64_t)sides);
}

static void note(world *w, int me, const char *what, int64_t a, int64_t b)
{
    if (w->note_count == w->note_capacity) {
        w->note_capacity = 2 * w->note_capacity + 1024;
        world_note *notes = realloc(w->notes, w->note_capacity * sizeof *notes);
        cr_assert_not_null(notes);
        w->notes = notes;
    }
    w->notes[w->note_count++] = (world_note){what, me, w->engine->totals().steps, w->engine->now(), a, b};
}

static bool lively(const world *w)
{
    return w->note_count < w->shape.notes;
}

/* ---- Structure ---- */

/* A living model of that sort, or the root if a few tries find none. */
static int pick(world *w, devs_random *dice, bool coupled)
{
    for (int tries = 0; tries < 20; tries++) {
        int model = roll(dice, w->model_count);
        if (w->models[model].coupled == coupled && w->engine->alive(model))
            return model;
    }
    return WORLD_ROOT;
}

static void add(world *w, devs_random *dice, bool coupled)
{
    if (w->model_count == WORLD_MAX_MODELS)
        return;

    world_model model = {.parent = pick(w, dice, true), .coupled = coupled};
    model.controller = roll(dice, 5) == 0;
    model.own_confluent = roll(dice, 2) == 0;
    model.rank = roll(dice, 3) - 1;
    model.dice = devs_random_from(devs_random_bits(dice));
    w->models[w->model_count] = model;
    w->engine->add(w->model_count++);
}

static bool may_connect(const world *w, world_link link)
{
    if (link.from == WORLD_ROOT || link.to == WORLD_ROOT || !w->engine->alive(link.from) || !w->engine->alive(link.to))
        return false;

    int above_source = w->models[link.from].parent;
    int above_target = w->models[link.to].parent;
    if (above_source != above_target && above_source != link.to && above_target != link.from)
        return false;

    for (int i = 0; i < w->link_count; i++) {
        if (memcmp(&w->links[i], &link, sizeof link) == 0)
            return false;
    }
    return w->link_count < WORLD_MAX_LINKS;
}

static void connect(world *w, devs_random *dice)
{
    for (int tries = 0; tries < 10; tries++) {
        world_link link;
        link.from = roll(dice, 4) ? roll(dice, w->model_count) : pick(w, dice, true);
        link.to = roll(dice, 4) ? roll(dice, w->model_count) : w->models[link.from].parent;
        link.from_port = roll(dice, WORLD_PORTS);
        link.to_port = roll(dice, WORLD_PORTS);
        if (may_connect(w, link)) {
            w->links[w->link_count++] = link;
            w->engine->connect(link);
            return;
        }
    }
}

static void restructure(world *w, devs_random *dice)
{
    int victim = pick(w, dice, false);
    if (victim != WORLD_ROOT)
        w->engine->retire(victim);
    add(w, dice, false);
    connect(w, dice);
    connect(w, dice);
}

/* ---- Behaviour ---- */

static void speak(world *w, int me, devs_random *dice)
{
    int value = roll(dice, 1000000);
    int port = roll(dice, WORLD_PORTS);
    int other = pick(w, dice, false);
    int way = roll(dice, 3);
    if (way == 0 && me != WORLD_OUTSIDE)
        w->engine->send(me, port, value);
    else if (way == 1 && other != WORLD_ROOT)
        w->engine->send_to(me, other, port, value);
    else if (other != WORLD_ROOT)
        w->engine->interrupt(me, other, value);
}

static devs_time new_deadline(world *w, devs_random *dice)
{
    int sort = roll(dice, 20);
    if (sort == 0)
        return DEVS_NEVER;
    return w->engine->now() + roll(dice, sort < 6 ? 3 : (int)w->shape.long_delay);
}

static void read_some(world *w, int me, devs_random *dice)
{
    int input = roll(dice, WORLD_PORTS);
    world_message message;
    while (roll(dice, 8) && w->engine->receive(me, input, &message)) {
        note(w, me, "message", message.value, message.sender);
        note(w, me, "stamp", message.stamp, input);
    }
}

static void look_around(world *w, int me, devs_random *dice)
{
    int other = pick(w, dice, false);
    if (other != WORLD_ROOT)
        note(w, me, "published", other, w->engine->published(other));
    note(w, me, "unread", (int64_t)w->engine->unread(me, 0), (int64_t)w->engine->unread(me, 1));
}

static void act(world *w, int me, const char *what, int chance_to_sleep)
{
    devs_random *dice = &w->models[me].dice;
    note(w, me, what, w->engine->deadline(me), w->engine->elapsed(me));
    if (!lively(w))
        return;

    look_around(w, me, dice);
    read_some(w, me, dice);
    if (roll(dice, 100) < chance_to_sleep)
        w->engine->sleep_until(me, new_deadline(w, dice));
    while (roll(dice, 5) == 0)
        w->engine->await(me, (uint64_t)roll(dice, 1 << WORLD_PORTS));
    while (roll(dice, 4) == 0)
        w->engine->publish(me, roll(dice, 1000000));
    while (roll(dice, 3) == 0)
        speak(w, me, dice);
    if (roll(dice, 60) == 0)
        restructure(w, dice);
}

void world_start(world *w, int me)
{
    act(w, me, "start", 90);
}

void world_output(world *w, int me)
{
    devs_random *dice = &w->models[me].dice;
    note(w, me, "output", w->engine->deadline(me), w->engine->elapsed(me));
    look_around(w, me, dice);
    while (lively(w) && roll(dice, 2) == 0)
        speak(w, me, dice);
}

void world_internal(world *w, int me)
{
    act(w, me, "internal", 95);
}

void world_external(world *w, int me)
{
    act(w, me, "external", 50);
}

void world_confluent(world *w, int me)
{
    if (roll(&w->models[me].dice, 2))
        w->engine->take_interrupts(me);
    act(w, me, "confluent", 95);
}

void world_interrupt(world *w, int me, world_message message, devs_time elapsed, devs_time left)
{
    note(w, me, "interrupted by", message.value, message.sender);
    note(w, me, "slept and left", elapsed, left);
    act(w, me, "interrupt", 60);
}

void world_play(world *w)
{
    devs_random dice = devs_random_from(w->shape.seed);
    w->models[WORLD_ROOT] = (world_model){.coupled = true};
    w->model_count = 1;
    for (int groups = roll(&dice, 6); groups > 0; groups--)
        add(w, &dice, true);
    for (int i = 0; i < w->shape.atomics; i++)
        add(w, &dice, false);
    for (int i = 0; i < 2 * w->model_count; i++)
        connect(w, &dice);

    while (lively(w)) {
        w->engine->run(w->engine->now() + roll(&dice, (int)w->shape.long_delay));
        note(w, WORLD_OUTSIDE, "paused", 0, 0);
        speak(w, WORLD_OUTSIDE, &dice);
        if (roll(&dice, 3) == 0)
            restructure(w, &dice);
    }

    w->engine->run(DEVS_NEVER);
    devs_totals totals = w->engine->totals();
    note(w, WORLD_OUTSIDE, "events and interrupts", (int64_t)totals.events, (int64_t)totals.interrupts);
    note(w, WORLD_OUTSIDE, "dropped", (int64_t)totals.dropped, 0);
}
