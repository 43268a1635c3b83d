"""Cars, lifts and turntables against their closed forms, and in random plants."""

import random
import unittest

from plants import PlantCase, layout

STACK = "box: {length: 2.8 m, width: 2.4 m, height: 1 m}"
ROLLERS = "kind: roller, length: 6 m, speed: 0.3 m/s"


def trip(distance, speed=2, rate=0.5):
    peak = min(speed, (distance * rate) ** 0.5)
    return distance / peak + peak / rate


def shuttle(carrier, loads=STACK):
    return layout(
        [
            "id: in, kind: source, load: box, every: 0 s",
            f"id: a, {ROLLERS}",
            f"id: carrier, length: 2.8 m, speed: 0.3 m/s, {carrier}",
            f"id: b, {ROLLERS}",
            "id: out, kind: sink",
        ],
        ["in -> a -> carrier -> b -> out"],
        loads,
    )


def random_store(draw):
    lines = draw.choice([1, 2, 4])
    ramp = draw.choice(["", ", accel: 0.3 m/s2"])
    build = f"speed: 0.3 m/s, lines: {lines}, line_width: 0.7 m, gap: 0.3 m{ramp}"
    down = draw.choice(["", "", ", fails_after: exp(10 min), repair: exp(1 min)"])
    car = (
        f"kind: car, length: 3 m, {build}, travel_speed: 2 m/s, travel_accel: 0.5 m/s2, pitch: 3 m, "
        f"dispatch: {draw.choice(['first_come', 'nearest'])}{down}"
    )
    kinds = [draw.choice(["belt", "roller"]) for _ in range(3)]
    return layout(
        [
            f"id: in, kind: source, load: [small, large], every: exp({draw.choice([5, 60])} s), limit: 40, to: 's[*]'",
            f"id: feed, kind: {kinds[0]}, length: 6 m, {build}{down}",
            f"id: car_in, {car}, stops: {{feed: 3 m, 's[*]': 0 m}}",
            f"id: 's[1..3]', kind: {kinds[1]}, length: 12 m, {build}, store: true, dwell: exp(3 min){down}",
            f"id: car_out, {car}, stops: {{'s[*]': 0 m, 'away[*]': 1 m}}",
            f"id: 'away[1..2]', kind: {kinds[2]}, length: 6 m, {build}",
            f"id: 'out[1..2]', kind: sink, time: exp(40 s), call_from: 's[*]', call_ahead: 2{down}",
        ],
        ["in -> feed -> car_in -> s[*] -> car_out -> away[*]", "away[i] -> out[i]"],
        "small: {length: 1 m, width: 0.6 m, height: 1.8 m}, "
        f"large: {{length: 2 m, width: {min(lines, 2) * 0.6} m, height: 1.8 m}}",
        "until: 20 h",
    )


class Carriers(PlantCase):
    def cycle(self, carrier, loads=STACK):
        return 3600 / self.per_hour(shuttle(carrier, loads), "out", 5, 20)

    def test_car_has_the_mean_cycle_of_its_twelve_lanes(self):
        car = "kind: car, travel_speed: 2 m/s, travel_accel: 0.5 m/s2, stops: {a: 16.5 m, b: %g m}"
        cycles = [self.cycle(car % (3 * lane)) for lane in range(12)]
        self.assertAlmostEqual(sum(cycles) / 12, 35.1534, places=3)

    def test_car_goes_gently_with_a_tall_load(self):
        car = "kind: car, travel_speed: 2 m/s, travel_accel: 2 m/s2, stops: {a: 0 m, b: 20 m}"
        tall = "box: {length: 2.8 m, width: 0.4 m, height: 4 m}"
        expected = 2 * 2.8 / 0.3 + trip(20, rate=2) + trip(20, rate=9.81 * 0.4 / 4 / 2)
        self.assertAlmostEqual(self.cycle(car, tall), expected, places=4)

    def test_lift_goes_up_and_down(self):
        lift = "kind: lift, travel_speed: 0.5 m/s, stops: {a: 0 m, b: 4 m}"
        self.assertAlmostEqual(self.cycle(lift), 2 * 2.8 / 0.3 + 2 * 8, places=4)

    def test_turntable_takes_the_shorter_way_round(self):
        for angle, seconds in (90, 4), (180, 8), (270, 4), (0, 0):
            table = f"kind: turntable, quarter_turn: 4 s, stops: {{a: 0 deg, b: {angle} deg}}"
            self.assertAlmostEqual(self.cycle(table), 2 * 2.8 / 0.3 + 2 * seconds, places=4)

    def test_loads_abreast_ride_together(self):
        text = shuttle("kind: lift, travel_speed: 0.5 m/s, stops: {a: 0 m, b: 4 m}")
        text = text.replace("speed: 0.3 m/s", "speed: 0.3 m/s, lines: 2")
        self.assertAlmostEqual(3600 / self.per_hour(text, "out", 6, 20), (2 * 2.8 / 0.3 + 16) / 2, places=4)

    def test_dispatch_rule_says_who_is_fetched(self):
        for rule, order in ("first_come", "132"), ("nearest", "123"):
            text = layout(
                [f"id: in{n}, kind: source, load: b{n}, every: {n * 2 % 5} s, limit: 1" for n in (3, 2)]
                + [
                    "id: in1, kind: source, load: b1, every: 0 s, limit: 1",
                    f"id: car, kind: car, length: 2 m, speed: 0.3 m/s, travel_speed: 1 m/s, dispatch: {rule}, "
                    "pitch: 5 m, stops: {'in[*]': 0 m, out: -1 m}",
                    "id: out, kind: sink",
                ],
                ["in[*] -> car -> out"],
                ", ".join(f"b{n}: {{length: 1 m, width: 1 m, height: 1 m}}" for n in (1, 2, 3)),
            )
            self.assertEqual("".join(load[1] for _, load in self.entries(text, "out")), order)

    def test_loaded_car_that_faces_a_lane_only_it_can_empty_jams(self):
        text = layout(
            [
                "id: in, kind: source, load: box, every: 0 s, via: lane",
                "id: car, kind: car, length: 3 m, speed: 0.3 m/s, travel_speed: 1 m/s, dispatch: nearest, "
                "stops: {in: 0 m, lane: 9 m, back: 20 m, out: 0 m}",
                f"id: lane, {ROLLERS}",
                f"id: back, {ROLLERS}",
                "id: out, kind: sink",
            ],
            ["in -> car -> lane -> back -> car -> out"],
            STACK,
        )
        self.assertEqual(self.document(text, "--until", "1h", status=3)["status"], "jam")
        reserved = self.results(text, "--until", "1h", "--set", "control.admit=reserve")
        self.assertGreater(reserved["delivered"], 10)

    def test_stops_must_agree_with_the_links(self):
        car = "kind: car, travel_speed: 1 m/s, stops: "
        self.assertIn("has no stop there", self.refusal(shuttle(car + "{a: 0 m}"), command="check"))
        self.assertIn("no link joins", self.refusal(shuttle(car + "{a: 0 m, b: 1 m, out: 2 m}"), command="check"))

    def test_load_longer_than_the_deck_is_a_fault(self):
        text = shuttle("kind: car, travel_speed: 1 m/s, stops: {a: 0 m, b: 5 m}", STACK.replace("2.8", "3"))
        self.assertIn("longer than the deck", self.execute(text, "--until", "1h", status=3).stderr)

    def test_random_stores_deliver_every_load(self):
        """Only loads that a belt of several lines ties out of step may jam at a car, and never under reserve."""
        for seed in range(60):
            text = random_store(random.Random(seed))
            outcome = self.document(text, "--seed", seed, status=(0, 3))
            if outcome["status"] != "jam" or "kind: belt" not in text or "lines: 1" in text:
                self.assertEqual(outcome["results"]["delivered"], 40, f"seed {seed}\n{text}")
            reserved = self.results(text, "--seed", seed, "--set", "control.admit=reserve")
            self.assertEqual(reserved["delivered"], 40, f"seed {seed} under reserve\n{text}")


if __name__ == "__main__":
    unittest.main()
