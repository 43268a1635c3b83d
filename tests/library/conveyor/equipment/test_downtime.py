"""Breakdowns, shifts and arrival rates by hour against their closed forms."""

import unittest

from plants import PlantCase, layout


def line(source="every: 0 s", belt="", sink="", kind="belt"):
    return layout(
        [
            f"id: in, kind: source, load: box, {source}",
            f"id: belt, kind: {kind}, length: 10 m, speed: 0.5 m/s {belt}",
            f"id: out, kind: sink {sink}",
        ],
        ["in -> belt -> out"],
    )


class Downtime(PlantCase):
    def test_machine_works_for_its_share_of_the_time(self):
        text = line(sink=", time: 10 s, fails_after: exp(9 min), repair: exp(1 min)")
        sink = self.results(text, "--until", "500h")["equipment"]["out"]
        self.assertAlmostEqual(sink["throughput_per_hour"], 360 * 0.9, delta=3)
        self.assertAlmostEqual(sink["time_down"] + sink["time_moving"], 500 * 3600, delta=25)

    def test_work_goes_on_where_it_stopped(self):
        text = line(sink=", time: 30 s, fails_after: 35 s, repair: 100 s")
        self.assertEqual([time for time, _ in self.entries(text, "out", "--until", "200s")], [20, 150])

    def test_conveyor_stands_while_it_is_repaired(self):
        for kind in "belt", "roller":
            text = line("every: 0 s, limit: 1", ", fails_after: 15 s, repair: 100 s", kind=kind)
            self.assertEqual(self.entries(text, "out", "--until", "1h")[0][0], 120)

    def test_conveyor_brakes_and_starts_at_its_rate(self):
        """Starting takes 1 s more than full speed would. What the stop gains, the second start loses."""
        text = line("every: 0 s, limit: 1", ", accel: 0.25 m/s2, fails_after: 15 s, repair: 100 s")
        self.assertAlmostEqual(self.entries(text, "out", "--until", "1h")[0][0], 121, places=6)

    def test_shifts_repeat_each_day(self):
        text = line(sink=", time: 1 min, shifts: [6 h .. 10 h, 10 h 30 min .. 14 h 30 min]")
        results = self.results(text, "--until", "3d")
        self.assertEqual(results["equipment"]["out"]["time_down"], 3 * 16 * 3600)
        self.assertAlmostEqual(results["delivered"], 3 * 480, delta=1)

    def test_shifts_may_be_clock_times_and_pass_midnight(self):
        def run(shifts):
            return self.results(line(sink=f", time: 1 min, shifts: [{shifts}]"), "--until", "3d")

        split = run("0 h .. 5 h 30 min, 6 h .. 14 h, 22 h .. 24 h")
        self.assertEqual(split["equipment"]["out"]["time_down"], 3 * 8.5 * 3600)
        for shifts in (
            "6:00 .. 14:00, 22:00 .. 5:30",
            "22 h .. 29.5 h, 6 h .. 14 h",
            "06:00-14:00, 22:00-00:00, 00:00-05:30",
            "6 AM .. 2 PM, 10 PM .. 5:30 AM",
        ):
            self.assertEqual(run(shifts), split, shifts)

    def test_only_time_within_shifts_wears_it(self):
        text = line(sink=", shifts: 0 h .. 1 h, fails_after: 90 min, repair: 10 min")
        self.assertEqual(self.results(text, "--until", "2d")["equipment"]["out"]["time_down"], 46 * 3600 + 600)

    def test_arrivals_follow_the_rate_of_each_hour(self):
        counts = [0, 0, 0]
        for time, _ in self.entries(line("per_hour: [100, 0, 300]"), "belt", "--until", "150h"):
            counts[int(time // 3600) % 3] += 1
        self.assertAlmostEqual(counts[0], 5000, delta=250)
        self.assertLess(counts[1], 20)
        self.assertAlmostEqual(counts[2], 15000, delta=450)

    def test_mistakes_are_refused(self):
        mistakes = {
            "has no repair": line(sink=", fails_after: 1 h"),
            "overlap at 5 h": line(sink=", shifts: [22:00 .. 6:00, 5:00 .. 9:00]"),
            "within a day": line(sink=", shifts: 6 h .. 31 h"),
            "another end": line(sink=", shifts: 6 h .. 6 h"),
            "overlap at 8 h": line(sink=", shifts: [6 h .. 9 h, 8 h .. 12 h]"),
            "both every and per_hour": line("every: 1 s, per_hour: 5"),
            "decimals or thousands": line("per_hour: [800, 1.200]"),
            "no load would ever arrive": line("per_hour: [0, 0]"),
            "has breakdowns or shifts": line("every: 1 s, limit: 5", sink=", shifts: 6 h .. 9 h"),
        }
        for message, text in mistakes.items():
            self.assertIn(message, self.refusal(text))

    def test_time_off_shift_is_told_from_repairs(self):
        text = line(sink=", time: 10 s, shifts: [22:00 .. 6:00], fails_after: 150 min, repair: 1 h")
        sink = self.results(text, "--until", "10h")["equipment"]["out"]
        # It is repaired from 2:30 to 3:30, and again from 6:00, when it is off shift anyway.
        self.assertEqual((sink["time_down"], sink["down_off_shift"]), (5 * 3600, 4 * 3600))
        self.assertRegex(self.execute(text, "--until", "10h").stdout, r"Repair +Off shift.*\n +out .* 10.0% +40.0%")
        self.assertEqual(self.results(text, "--until", "47h")["equipment"]["out"]["down_off_shift"], 32 * 3600)

    def test_a_run_may_end_at_a_clock_time(self):
        text = line("every: 1 h")
        self.assertEqual(self.document(text, "--until", "30:00")["end_time"], 30 * 3600)
        self.assertEqual(self.document("until: 30:00:15" + text)["end_time"], 30 * 3600 + 15)
        self.assertIn("below 60", self.refusal(text, "--until", "1:75"))


if __name__ == "__main__":
    unittest.main()
