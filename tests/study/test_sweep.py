"""`study`: its figures, its grid, its rows, and runs that go wrong."""

import statistics
import unittest

from studies import DICE, ROUSE, StudyCase

QUEUE = """
#include <Pilgrim.h>
forward
{
    modbeg("Queue", 4, 200, 1L, none, none, none, none, 2);
    ag("Source", 1, none, expo, 2, zero, zero, 2);
    network(dummy, dummy)
    {
        top(2): queue("Wait", none, 3); place;
        top(3): serv("Serve", 1, none, expo, 1.5, zero, zero, 4); place;
        top(4): term("Done"); place;
        fault(123);
    }
    return 0;
}
"""


class Figures(StudyCase):
    def test_interval_is_students(self):
        document, rows = self.with_rows(DICE, "study")
        values = [int(row["seed"]) % 1000 for row in rows]
        metric = document["results"]["points"][0]["metrics"]["value"]
        half_width = 2.262157 * statistics.stdev(values) / 10**0.5
        self.assertEqual((metric["runs"], metric["min"], metric["max"]), (10, min(values), max(values)))
        self.assertAlmostEqual(metric["interval"][0], statistics.mean(values) - half_width, places=3)
        self.assertAlmostEqual(metric["interval"][1], statistics.mean(values) + half_width, places=3)

    def test_workers_do_not_change_results(self):
        command = DICE, "study", "--runs", 300, "--vary", "shift=0.1,0.7"
        alone = self.with_rows(*command, "--jobs", 1)
        self.assertEqual(len({row["seed"] for row in alone[1]}), 300)
        for jobs in 2, 5:
            self.assertEqual(self.with_rows(*command, "--jobs", jobs), alone)

    def test_precision_stops_at_the_first_run_that_has_it(self):
        def share(document):
            metric = document["results"]["points"][0]["metrics"]["value"]
            return (metric["interval"][1] - metric["mean"]) / metric["mean"]

        document, rows = self.with_rows(DICE, "study", "--precision", "5%", "--jobs", 1)
        self.assertLessEqual(share(document), 0.05)
        self.assertGreater(share(self.document(DICE, "study", "--runs", len(rows) - 1)), 0.05)
        for jobs in 2, 5:
            self.assertEqual(self.with_rows(DICE, "study", "--precision", "5%", "--jobs", jobs), (document, rows))

    def test_precision_out_of_reach_is_said(self):
        self.assertIn("is not reached", self.execute(DICE, "study", "--precision", "1%", "--runs", 20).stdout)

    def test_notes_of_the_first_point_are_shown(self):
        self.assertEqual(self.document(DICE, "study", "--vary", "shift=3,4")["notes"], ["It is loaded by 3."])


class Grid(StudyCase):
    def values(self, text):
        points = self.document(DICE, "study", "--runs", 1, "--vary", f"shift={text}")["results"]["points"]
        return [point["set"]["shift"] for point in points]

    def test_last_path_changes_fastest_and_points_share_seeds(self):
        _, rows = self.with_rows(DICE, "study", "--runs", 1, "--vary", "shift=1,2", "--vary", "every=3,4")
        self.assertEqual([row["shift"] + row["every"] for row in rows], ["13", "14", "23", "24"])
        self.assertEqual([float(row["value"]) - int(rows[0]["seed"]) % 1000 for row in rows], [1, 1, 2, 2])

    def test_ranges_and_lists(self):
        self.assertEqual(self.values("-0.3:0.1:0.1"), ["-0.3", "-0.2", "-0.1", "0", "0.1"])
        self.assertEqual(self.values("5:-2:0 s"), ["5 s", "3 s", "1 s"])
        self.assertEqual(self.values("5 s:-2 s:0 s"), ["5 s", "3 s", "1 s"])
        self.assertEqual(self.values("1min:1s:2s"), ["1min:1s:2s"])
        self.assertEqual(self.values("uniform(1, 2), 3"), ["uniform(1, 2)", "3"])

    def test_bad_input_is_refused(self):
        for words, message in (
            ("--vary shift", "write PATH="),
            ("--vary shift=1,,2", "empty"),
            ("--vary shift=1:0:2", "FIRST:STEP:LAST"),
            ("--vary shift=1 --vary shift=2", "twice"),
            ("--vary shift=1:1:200 --vary every=1:1:200", "limit"),
            ("--runs 0", "--runs"),
            ("--precision 2", "between 0 and 1"),
            ("--warmup 1", "cannot restart"),
            ("--metric valeu --vary mishap=none,jam", "no such number"),
        ):
            with self.subTest(words):
                self.assertIn(message, self.refusal(DICE, "study", *words.split()))

    def test_a_bad_value_is_blamed_on_the_option_that_gave_it(self):
        self.execute(ROUSE, "new", "conveyor")
        [layout] = self.folder.rglob("*.yaml")
        for command, words, start in (
            ("study", "--vary no.time=1s,2s", "--vary no.time=1s:"),
            ("study", "--set no.time=1s --vary no.t=1s,2s", "--set no.time=1s:"),
            ("compare", "--set-b no.time=1s", "--set-b no.time=1s:"),
        ):
            message = self.refusal(ROUSE, command, layout, *words.split())
            self.assertTrue(message.startswith(start), message)


class Rows(StudyCase):
    def test_row_is_replayed_by_run(self):
        (self.folder / "queue.c").write_text(QUEUE)
        document, rows = self.with_rows(ROUSE, "study", "queue.c", "--runs", 2, "--vary", "3.channels=1,2")
        row = rows[-1]
        run = self.document(ROUSE, "run", "queue.c", "--seed", row["seed"], "--set", f"3.channels={row['3.channels']}")
        names = document["results"]["points"][1]["metrics"]
        self.assertTrue(any(row[name] != rows[1][name] for name in names))
        for name in filter(row.get, names):
            value = run["results"]
            for key in name.split("."):
                value = value[key]
            self.assertEqual(float(f"{float(row[name]):.15g}"), value, name)  # JSON keeps 15 digits

    def test_no_cell_is_a_formula(self):
        _, rows = self.with_rows(DICE, "study", "--runs", 1, "--vary", 'shift==1+1,@a,-1+1,-1,f("a",b)')
        self.assertEqual([row["shift"] for row in rows], ["'=1+1", "'@a", "'-1+1", "-1", 'f("a",b)'])
        self.assertEqual(rows[0]["'=faces"], "6")
        self.assertLessEqual(len(rows[0]["seed"]), 15)


class Mishaps(StudyCase):
    def test_each_costs_only_its_own_run(self):
        for mishap, status in ("jam", "jam"), ("fault", "fault"), ("kill", "crash"), ("exit", "crash"):
            with self.subTest(mishap):
                words = "--runs", 30, "--mishap", mishap, "--every", 3, "--jobs", 2
                found = self.with_rows(DICE, "study", *words, status=0 if mishap == "jam" else 3)
                self.assertEqual(found[0]["status"], "ok" if mishap == "jam" else "fault")
                self.assert_only_they_are_lost(*found, 3, status)

    def test_crash_among_many_short_runs_costs_no_neighbour(self):
        found = self.with_rows(DICE, "study", "--runs", 2000, "--mishap", "kill", "--every", 211, "--jobs", 2, status=3)
        self.assertEqual(len(found[1]), 2000)
        self.assert_only_they_are_lost(*found, 211, "crash")

    def test_summary_shows_them(self):
        self.assertRegex(
            self.execute(DICE, "study", "--mishap", "exit", status=3).stdout, "10 of 10 .* crash: .* status 7"
        )


class Namesakes(StudyCase):
    def test_kind_keeps_its_options_in_a_run(self):
        for command in ["run"], []:
            words = "--jobs a --mpi b --runs --warmup c --csv d".split()
            given = self.document(DICE, *command, *words, DICE_NAMESAKES="1")["results"]["given"]
            self.assertEqual(given, {"jobs": "a", "mpi": "b", "runs": "", "warmup": "c", "csv": "d"})

    def test_study_keeps_its_own(self):
        _, rows = self.with_rows(DICE, "study", "--runs", 3, "--jobs", 2, DICE_NAMESAKES="1")
        self.assertEqual(len(rows), 3)


if __name__ == "__main__":
    unittest.main()
