"""Merge rules against their closed forms."""

import random
import unittest

from plants import PlantCase, layout

TWO = "a: {length: 1 m, width: 0.6 m, height: 0.5 m}, b: {length: 1 m, width: 0.6 m, height: 0.5 m}"


def merge(rule, gap=0.5, main="0 s", kind="roller"):
    build = f"kind: {kind}, length: 10 m, speed: 0.5 m/s, gap: {gap} m"
    return layout(
        [
            f"id: in_a, kind: source, load: a, every: {main}",
            "id: in_b, kind: source, load: b, every: 0 s",
            f"id: main, {build}",
            f"id: side, {build}",
            f"id: trunk, {build}, {rule}",
            "id: out, kind: sink",
        ],
        ["in_a -> main -> trunk -> out", "in_b -> side -> trunk"],
        TWO,
    )


def random_merge(draw):
    lines = draw.choice([1, 1, 3])

    def conveyor(name, more=""):
        ramp = draw.choice(["", ", accel: 0.3 m/s2", ", accel: 1 m/s2"])
        down = draw.choice(["", "", ", fails_after: exp(1 min), repair: exp(20 s)"])
        return (
            f"id: {name}, kind: {draw.choice(['belt', 'roller', 'zone'])}, length: {draw.choice([3, 8])} m, "
            f"speed: {draw.choice([0.3, 0.5])} m/s, gap: 0.2 m, lines: {lines}, line_width: 0.7 m{ramp}{down}{more}"
        )

    rule = draw.choice(["first_come", "round_robin", "slug, slug: 3", "priority", "priority, lookahead: 3 s"])
    return layout(
        [f"id: 'in[1..3]', kind: source, load: [a, b], every: exp({draw.choice([2, 20])} s), limit: 15"]
        + [conveyor(f"feed{n}") for n in (1, 2, 3)]
        + [conveyor("trunk", f", merge: {rule}, switch_over: {draw.choice([0, 2])} s"), conveyor("away")]
        + ["id: out, kind: sink, time: exp(3 s)"],
        ["in[i] -> feed[i]", "feed[*] -> trunk -> away -> out"],
        "a: {length: 1 m, width: 0.6 m, height: 1 m}, "
        f"b: {{length: 2 m, width: {min(lines, 2) * 0.6} m, height: 1 m}}",
        "until: 3 h",
    )


TRACK = "length: 5 m, speed: 1 m/s, gap: 0.1 m"
ZONE = "kind: zone, length: 1.2 m, speed: 1 m/s"
FEEDERS = {
    "rollers": [f"kind: roller, {TRACK}"],
    "slow, spaced rollers": ["kind: roller, length: 5 m, speed: 0.5 m/s, gap: 0.6 m"],
    "belt": [f"kind: belt, {TRACK}"],
    "ramped belt": [f"kind: belt, {TRACK}, accel: 0.5 m/s2"],
    "zones": [ZONE] * 4,
    "ramped zones": [f"{ZONE}, accel: 1 m/s2"] * 4,
    "trains": [f"{ZONE}, release: train"] * 4,
    "belt after zones": [ZONE] * 3 + [f"kind: belt, {TRACK}"],
    "stub after zones": [ZONE] * 3 + ["kind: roller, length: 0.5 m, speed: 1 m/s"],
    "station": [f"kind: roller, {TRACK}", "kind: station, time: 1.5 s"],
    "delay": [f"kind: roller, {TRACK}"],
    "zones with a delay": [ZONE] * 4,
    "source": [],
}


def fed_by(feeders, rule, outlet="0 s", trunk=f"kind: roller, {TRACK}", every="0 s"):
    """`feeders` maps a, b and perhaps c, in the order of listing, to the names of FEEDERS. `rule` may name {a}."""
    equipment, flow, last = [], [], {}
    for name, feeder in feeders.items():
        pieces = [f"kind: source, load: {name}, every: {every if name == 'a' else '0 s'}", *FEEDERS[feeder]]
        equipment += [f"id: {name}{n}, {piece}" for n, piece in enumerate(pieces)]
        flow += [f"{name}{n} -> {name}{n + 1}" for n in range(len(pieces) - 1)]
        last[name] = f"{name}{len(pieces) - 1}"
        flow.append(f"{{from: {last[name]}, to: trunk{', delay: 2 s' if 'delay' in feeder else ''}}}")
    equipment += [f"id: trunk, {trunk}, {rule.format(**last)}", f"id: out, kind: sink, time: {outlet}"]
    loads = ", ".join(f"{name}: {{length: 1 m, width: 0.6 m, height: 0.5 m}}" for name in feeders)
    return layout(equipment, flow + ["trunk -> out"], loads)


def pairs_of_feeders():
    """Each kind against its like and against plain rollers, listed either way, with a free and a slow outlet."""
    for kind in FEEDERS:
        for outlet in "0 s", "10 s":
            for pair in dict.fromkeys([(kind, kind), (kind, "rollers"), ("rollers", kind)]):
                yield dict(zip("ab", pair)), outlet
            yield {"b": kind, "a": kind}, outlet


class Merges(PlantCase):
    def order(self, text):
        return "".join(load[0] for _, load in self.entries(text, "trunk", "--until", "10min"))

    def test_each_rule_gives_its_order(self):
        orders = {
            "merge: round_robin": "ab" * 20,
            "merge: slug, slug: 3": "aaabbb" * 10,
            "merge: priority": "a" * 100,
            "merge: priority, priority: side": "b" * 100,
        }
        for gap in 0, 0.5:
            for kind in "roller", "belt":
                for rule, order in orders.items():
                    self.assertIn(order, self.order(merge(rule, gap, kind=kind)), (rule, gap, kind))

    def test_queue_of_higher_priority_goes_first_whatever_it_stands_on(self):
        for feeders, outlet in pairs_of_feeders():
            with self.subTest(feeders=feeders, outlet=outlet):
                order = self.order(fed_by(feeders, "merge: priority, priority: {a}", outlet))
                self.assertEqual(order[-40:], "a" * 40)

    def test_queues_take_turns_whatever_they_stand_on(self):
        for feeders, outlet in pairs_of_feeders():
            for rule, cycle in ("round_robin", "ab"), ("slug, slug: 4", "aaaabbbb"):
                with self.subTest(feeders=feeders, outlet=outlet, rule=rule):
                    self.assertIn(self.order(fed_by(feeders, f"merge: {rule}", outlet))[-40:], cycle * 21)

    def test_three_unlike_queues_take_turns(self):
        order = self.order(fed_by({"a": "zones", "b": "delay", "c": "belt"}, "merge: slug, slug: 2"))
        self.assertIn(order[-60:], "aabbcc" * 11)

    def test_side_line_gets_what_the_main_line_leaves(self):
        """The outlet takes 360 an hour, and the main line brings 120."""
        for kind in FEEDERS:
            text = fed_by({"a": kind, "b": kind}, "merge: priority", "10 s", every="30 s")
            places = self.results(text, "--until", "5h")["equipment"]
            self.assertAlmostEqual(places["a0"]["throughput_per_hour"], 120, delta=2, msg=kind)
            self.assertAlmostEqual(places["b0"]["throughput_per_hour"], 240, delta=4, msg=kind)

    def test_stream_that_passes_by_holds_nobody(self):
        text = fed_by({"a": "zones", "b": "rollers"}, "merge: priority").replace("load: a,", "load: a, to: away,")
        text = text.replace("flow:", "  - {id: away, kind: sink}\nflow:\n  - a4 -> away")
        self.assertAlmostEqual(self.per_hour(text, "out"), 3600 / 1.1, places=2)

    def test_lookahead_is_the_same_on_a_split_feeder(self):
        whole = merge("merge: priority, lookahead: 6 s", main="exp(12 s)")
        stub = "  - {id: stub, kind: roller, length: 1 m, speed: 0.5 m/s, gap: 0.5 m}\nflow:"
        split = whole.replace("main, kind: roller, length: 10", "main, kind: roller, length: 9").replace("flow:", stub)
        self.assertEqual(self.order(split.replace("main -> trunk", "main -> stub -> trunk")), self.order(whole))

    def test_slug_pays_for_each_switch_over(self):
        for size in 1, 5:
            text = merge(f"merge: slug, slug: {size}, switch_over: 2 s")
            self.assertAlmostEqual(self.per_hour(text, "out"), 3600 * size / (3 * size + 2), places=2)

    def test_slug_ends_when_its_feeder_runs_dry(self):
        text = merge("merge: slug, slug: 50", main="30 s")
        self.assertAlmostEqual(self.per_hour(text, "out"), 1200, places=2)

    def test_side_line_has_tanners_capacity(self):
        """A side load needs 4 s between two on the main line: 2 s behind the one, and 2 s ahead of the other."""
        text = merge("merge: priority, lookahead: 2 s", gap=0, main="exp(6 s)")
        side = self.results(text, "--until", "100h")["equipment"]["side"]["throughput_per_hour"]
        self.assertAlmostEqual(side, 1011.09, delta=10)

    def test_random_merges_deliver_every_load(self):
        for seed in range(60):
            text = random_merge(random.Random(seed))
            self.assertEqual(self.results(text, "--seed", seed)["delivered"], 45, f"seed {seed}\n{text}")

    def test_rule_that_could_do_nothing_is_refused(self):
        self.assertIn("needs merge: slug", self.refusal(merge("slug: 3"), command="check"))
        self.assertIn("does not feed it", self.refusal(merge("merge: priority, priority: in_a"), command="check"))
        text = merge("merge: round_robin").replace("id: main,", "id: main, merge: round_robin,")
        self.assertIn("nothing merges here", self.refusal(text, command="check"))


if __name__ == "__main__":
    unittest.main()
