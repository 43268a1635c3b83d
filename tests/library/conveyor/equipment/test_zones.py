"""Zero-pressure zones against their closed forms."""

import unittest

from plants import PlantCase, layout

SHORT = "box: {length: 0.6 m, width: 0.4 m, height: 0.4 m}"


def line(release, sink=""):
    return layout(
        [
            "id: in, kind: source, load: box, every: 0 s",
            f"id: 'z[1..6]', kind: zone, length: 1 m, speed: 0.5 m/s, release: {release}",
            f"id: out, kind: sink {sink}",
        ],
        ["in -> z1", "z[i] -> z[i+1]", "z6 -> out"],
        SHORT,
    )


def ring(loads):
    return layout(
        [
            f"id: in, kind: source, load: box, every: 0 s, limit: {loads}, via: [{'z10, z5, ' * 99} z10]",
            "id: 'z[1..10]', kind: zone, length: 1 m, speed: 0.5 m/s",
            "id: out, kind: sink",
        ],
        ["in -> z1", "z[i] -> z[i+1]", "z10 -> z1", "z10 -> out"],
    )


class Zones(PlantCase):
    def test_single_release_waits_for_the_tail_to_leave(self):
        self.assertAlmostEqual(self.per_hour(line("single"), "out"), 1125, places=3)

    def test_train_release_keeps_the_pitch(self):
        self.assertAlmostEqual(self.per_hour(line("train"), "out"), 1800, places=3)

    def test_zone_holds_one_load_although_two_would_touch(self):
        for release in "single", "train":
            text = line(release, ", time: 1 d").replace("0.6 m", "0.3 m")
            self.assertEqual(self.results(text, "--until", "1h")["in_system"], 6)

    def test_ring_is_limited_by_its_loads_or_by_its_gaps(self):
        for loads, rate in (3, 540), (5, 900), (8, 360):
            passed = [
                self.results(ring(loads), "--until", until)["equipment"]["z5"]["left"] for until in ("200s", "1400s")
            ]
            self.assertAlmostEqual(3 * (passed[1] - passed[0]), rate, delta=3)

    def test_reserving_control_leaves_a_gap_in_the_ring(self):
        self.assertEqual(self.results(ring(12), "--set", "control.admit=reserve")["delivered"], 12)

    def test_full_ring_jams(self):
        document = self.document(ring(10), "--until", "1h", status=3)
        self.assertEqual((document["status"], len(document["results"]["jam"]["cycle"])), ("jam", 10))


if __name__ == "__main__":
    unittest.main()
