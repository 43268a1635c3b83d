"""What a run and a study tell of machines and sources, and sources that are machines."""

import unittest

from plants import PlantCase, layout

ROLLER = "kind: roller, length: 2 m, speed: 1 m/s"
TIMES = "moving", "setup", "down", "blocked", "storing", "starved"

# 360 loads arrive for a packer that takes 180, and three more are on the rollers. None is sent to the spare packer.
OVERLOADED = layout(
    [
        "id: in, kind: source, load: box, every: 10 s, to: packer",
        f"id: feed, {ROLLER}",
        "id: packer, kind: sink, time: 20 s",
        "id: spare, kind: sink, time: 20 s",
    ],
    ["in -> feed -> packer", "feed -> spare"],
    head="until: 1 h",
)


def stopping(source, sink="0 s"):
    return layout(
        [
            f"id: in, kind: source, {source}, when_blocked: stop",
            f"id: feed, {ROLLER}",
            f"id: out, kind: sink, time: {sink}",
        ],
        ["in -> feed -> out"],
    )


class Machines(PlantCase):
    def test_summary_shows_waiting_loads_and_unused_machines(self):
        summary = self.execute(OVERLOADED).stdout
        self.assertRegex(summary, r"Waiting at sources +177\n")
        self.assertRegex(summary, r"never got a load\n.*\n +spare +sink\n\n")

    def test_study_and_comparison_show_waiting_loads_and_only_the_unused_machines(self):
        for command, words in ("study", []), ("compare", ["--set-b", "packer.time=21s"]):
            table = self.execute(OVERLOADED, "--runs", 2, *words, command=command).stdout
            self.assertRegex(table, r"\n +waiting +177")
            self.assertRegex(table, r"equipment\.spare\.unused +1")
            self.assertNotIn("packer.unused", table)

    def test_source_that_stops_makes_only_what_the_line_holds(self):
        """In the first hour it makes two for the rollers and one that it holds. Then it starts on the next."""
        text = stopping("load: box, every: 1 min", "0 s, shifts: 1 h .. 24 h")
        results = self.results(text, "--until", "7230s")
        self.assertEqual((results["delivered"], results["waiting"]), (3 + 60, 0))
        self.assertAlmostEqual(results["equipment"]["in"]["time_blocked"], 3600 - 180)

    def test_source_that_stops_keeps_to_its_schedule(self):
        (self.folder / "orders.csv").write_text("time,order,count\n0:00,A,2\n1:00,B,2\n", encoding="utf-8")
        times = [time for time, _ in self.entries(stopping("load: box, schedule: orders.csv, every: 30 s"), "feed")]
        self.assertEqual(times, [0, 30, 3600, 3630])

    def test_source_that_stops_keeps_to_its_hours(self):
        entries = self.entries(stopping("load: box, per_hour: [60, 0]"), "feed", "--until", "40h")
        self.assertAlmostEqual(len(entries), 1200, delta=140)
        self.assertTrue(all(time % 7200 < 3605 for time, _ in entries))

    def test_times_of_a_sorter_and_a_reversible_belt_add_up(self):
        fails = "fails_after: 9 min, repair: 1 min"
        text = layout(
            [
                "id: in, kind: source, load: box, every: 1 min, via: press",
                f"id: spur, kind: belt, length: 4 m, speed: 1 m/s, {fails}",
                "id: back, kind: reverse, of: spur",
                "id: press, kind: station, time: 5 s",
                f"id: line, kind: sorter, length: 20 m, speed: 1 m/s, {fails}",
                "id: load, kind: induct, along: line, position: 1 m",
                "id: tip, kind: divert, along: line, position: 15 m",
                "id: out, kind: sink",
            ],
            ["in -> spur -> press -> back -> load", "tip -> out"],
            head="until: 1 h\ncontrol: {admit: reserve}",
        )
        equipment = self.results(text)["equipment"]
        for name in "in", "spur", "back", "press", "line", "load", "out":
            self.assertAlmostEqual(sum(equipment[name][f"time_{state}"] for state in TIMES), 3600, msg=name)
        self.assertEqual([equipment[name]["time_down"] for name in ("spur", "back", "line")], [360] * 3)

    def test_load_stays_on_its_car_until_all_of_it_can_get_off(self):
        """The sink has the first load. The second leaves half a metre free, which is no use to the third."""
        text = layout(
            [
                "id: in, kind: source, load: box, every: 0 s, limit: 3",
                "id: car, kind: car, length: 2 m, speed: 1 m/s, travel_speed: 1 m/s, stops: {in: 0 m, feed: 1 m}",
                "id: feed, kind: roller, length: 1.5 m, speed: 1 m/s",
                "id: out, kind: sink, time: 100 s",
            ],
            ["in -> car -> feed -> out"],
        )
        self.assertAlmostEqual(self.entries(text, "feed")[2][0], 4.5 + 100)


if __name__ == "__main__":
    unittest.main()
