"""Opening stock, `fill` and `drain` against their closed forms."""

import unittest

from plants import PlantCase, layout

MIXED = "box: {length: uniform(1 m .. 2 m), width: uniform(0.5 m .. 2 m), height: 1 m}"


def store(lanes="", sink="", source="every: 1 min", loads=None, kind="belt", station="0 s"):
    """Each of two lanes holds eight rows of three boxes, at a pitch of 1.25 m."""
    return layout(
        [
            f"id: in, kind: source, load: box, {source}",
            f"id: wrap, kind: station, time: {station}",
            f"id: 's[1..2]', kind: {kind}, store: true, length: 10 m, speed: 0.5 m/s, gap: 0.25 m, lines: 3, "
            f"line_width: 0.7 m {lanes}",
            f"id: out, kind: sink {sink}",
        ],
        ["in -> wrap -> s[*] -> out"],
        *([loads] if loads else []),
    )


class Storage(PlantCase):
    def test_fill_reaches_the_capacity(self):
        for kind in "belt", "roller":
            results = self.results(store(", dwell: 1 s", kind=kind), command="fill")
            self.assertEqual((results["stored"], results["capacity"], results["limit"]), (48, 48, "room"))

    def test_fill_names_a_slow_station(self):
        results = self.results(store(station="30 s"), "--for", "10min", command="fill")
        self.assertEqual((results["stored"], results["capacity"], results["limit"]), (19, 48, "rate"))
        self.assertEqual(results["busiest"][0]["id"], "wrap")
        self.assertAlmostEqual(results["time_to_full"], 48 * 30 + 2)

    def test_drain_lasts_until_the_last_row_is_out(self):
        for kind in "belt", "roller":
            results = self.results(store(kind=kind), command="drain")
            self.assertEqual(results["loads"], 48)
            self.assertAlmostEqual(results["time"], 7 * 1.25 / 0.5)

    def test_drain_goes_at_the_pace_of_a_slow_sink(self):
        for calls in "", ", call_from: 's[*]', call_every: 1 d":
            results = self.results(store(", dwell: 1 d", f", time: 1 min {calls}"), command="drain")
            self.assertAlmostEqual(results["time"], 47 * 60)
            self.assertEqual(results["busiest"][0]["id"], "out")

    def test_mixed_loads_give_an_interval_and_a_worst_case(self):
        for command, key in ("fill", "stored"), ("drain", "time"):
            results = self.results(store(loads=MIXED, sink=", time: 9 s"), "--runs", 40, command=command)
            spread = results["spread"][key]
            self.assertEqual((spread["mean"], spread["runs"]), (results[key], 40))
            self.assertTrue(spread["min"] < spread["interval"][0] < spread["interval"][1] < spread["max"])

    def test_drain_explains_its_count_of_mixed_loads(self):
        for loads, count in (MIXED, 1), (None, 0):
            notes = self.document(store(loads=loads), "--runs", 10, command="drain")["notes"]
            self.assertEqual(sum("`fill`" in note for note in notes), count)

    def test_opening_stock_leaves_at_once_and_has_no_lead_time(self):
        text = store(", stock: 4, dwell: 1 d", source="every: 1 s, limit: 0, to: 's[*]'")
        results = self.results(text)
        self.assertEqual((results["created"], results["delivered"], results["lead_time"]["mean"]), (8, 8, None))
        self.assertEqual([time for time, _ in self.entries(text, "out")], [0] * 6 + [2.5] * 2)

    def test_stock_that_does_not_fit_is_a_fault(self):
        text = store(", stock: 25", source="every: 1 s, limit: 0, to: 's[*]'")
        self.assertIn("only 24 of the 25", self.execute(text, status=3).stderr)

    def test_mistakes_are_refused(self):
        self.assertIn("no source sends loads to it", self.refusal(store(", stock: full"), command="check"))
        self.assertIn("has no store", self.refusal(store().replace("store: true,", ""), command="fill"))
        self.assertIn("use --for", self.refusal(store(), "--until", "1h", command="fill"))


class NearestLane(PlantCase):
    def stored(self, rule, keys=""):
        equipment = [
            'id: in, kind: source, load: box, every: 60 s, limit: 5, to: "lane[*]"',
            "id: feed, kind: roller, length: 2 m, speed: 1 m/s",
            'id: car, kind: car, length: 2 m, speed: 1 m/s, travel_speed: 2 m/s, stops: {feed: 7 m, "lane[*]": 0 m}, '
            "pitch: 3 m",
            f'id: "lane[1..5]", kind: roller, length: 2 m, speed: 1 m/s, store: true{keys}',
        ]
        text = layout(equipment, ["in -> feed -> car -> lane[*]"], head=f"control: {{storage: {rule}}}")
        figures = self.results(text)["equipment"]
        return [figures[f"lane{number}"]["entered"] for number in range(1, 6)]

    def test_lanes_fill_in_the_order_of_their_distance_from_the_feeder(self):
        self.assertEqual(self.stored("nearest"), [0, 1, 2, 2, 0])
        self.assertEqual(self.stored("nearest", ", holds: one_order"), [0, 1, 2, 2, 0])
        self.assertEqual(self.stored("emptiest"), [1, 1, 1, 1, 1])


if __name__ == "__main__":
    unittest.main()
