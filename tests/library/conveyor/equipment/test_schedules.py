"""Production schedules, orders in sequence, set-up times and one order to a lane."""

import random
import unittest

from plants import PlantCase, layout

HEADER = "time,order,count,size,machine,processing time\n"
CLEAN = HEADER + "0:00,A,3,box,press,90 s\n0:30,B,2,2 x 1.2 x 1.8 m,saw,\n1:15,C,1,box,press,30 s\n"


def direct(source="", press=""):
    return layout(
        [
            f"id: in, kind: source, schedule: orders.csv, every: 10 s {source}",
            "id: way, kind: roller, length: 10 m, speed: 1 m/s",
            f"id: press, kind: sink, time: 1 s {press}",
            "id: saw, kind: sink, time: 7 s",
        ],
        ["in -> way -> press", "way -> saw"],
    )


def stored(lanes, kind="roller"):
    return layout(
        [
            "id: in, kind: source, schedule: orders.csv, every: 5 s",
            f"id: 's[1..3]', kind: {kind}, length: 10 m, speed: 1 m/s, store: true, {lanes}",
            "id: press, kind: sink, time: 20 s, call_from: 's[*]'",
            "id: saw, kind: sink, time: 50 s, call_from: 's[*]'",
        ],
        ["in -> s[*] -> press", "s[*] -> saw"],
    )


class Schedules(PlantCase):
    def save(self, text, encoding="utf-8"):
        (self.folder / "orders.csv").write_bytes(text.encode(encoding))

    def test_orders_arrive_at_their_time_and_pace(self):
        self.save(CLEAN)
        self.assertEqual([time for time, _ in self.entries(direct(), "way")], [0, 10, 20, 1800, 1810, 4500])

    def test_machine_takes_the_time_of_the_order_and_sets_up_between_two(self):
        self.save(CLEAN)
        machines = self.results(direct(press=", setup: 100 s"))["equipment"]
        self.assertEqual(machines["press"]["time_moving"], 3 * 90 + 30)
        self.assertEqual(machines["press"]["time_setup"], 100)
        self.assertEqual(machines["saw"]["time_moving"], 2 * 7)

    def test_spreadsheets_give_the_same_result(self):
        self.save(CLEAN)
        clean = self.results(direct())
        saved = [
            "\ufeffPlan for Monday;;;;;\r\n\r\nMachine;Order;Time (h);Count;Size (mm);Processing time (min)\r\n"
            "press;A;0;3;box;1,5\r\n;;;;;\r\nsaw;B;0,5;2;2000x1200,0x1800;\r\npress;C;1,25;1;box;0,5\r\n",
            CLEAN.replace(",", "\t").replace("90 s", "0:01:30").replace("0:30\t", "00:30:00\t"),
            CLEAN.replace("box,press", "BOX,Press").replace("90 s", "9.0E+01").replace("g time", "g time [s]"),
        ]
        for text in saved:
            self.save(text)
            self.assertEqual(self.results(direct()), clean)

    def test_mistakes_name_their_row(self):
        mistakes = {
            ("saw", "sow"): "orders.csv:3:26: machine is 'sow'",
            ("1:15", "0:15"): "orders.csv:4:1: time is '0:15': that is before the row above",
            ("90 s", "1:30"): "write h:mm:ss",
            ("90 s", "0:75:00"): "below 60",
            ("90 s", "0:00:99"): "below 60",
            ("90 s", "90"): "orders.csv:2:20",
            ("3,box", "3,bux"): "did you mean 'box'",
            ("A,3", "A,2.5"): "orders.csv:2:8",
        }
        for (old, new), message in mistakes.items():
            self.save(CLEAN.replace(old, new))
            self.assertIn(message, self.refusal(direct()))

    def test_load_need_fit_only_the_way_to_its_own_machine(self):
        self.save(CLEAN)
        narrow = "  - {id: narrow, kind: roller, length: 5 m, speed: 1 m/s, line_width: 0.7 m}\nflow:"
        text = direct().replace("way -> press", "way -> narrow -> press").replace("flow:", narrow)
        self.assertEqual(self.results(text)["delivered"], 6)

    def test_columns_that_are_not_read_are_named(self):
        self.save("time,order,count,size,Takt\n0:00,A,1,box,5 s\n")
        self.assertIn("orders.csv has columns that are not read: 'Takt'.", self.document(direct())["notes"])

    def test_drain_keeps_each_order_to_its_machine(self):
        self.save(HEADER + "0:00,A,5,box,saw,9 s\n")
        self.assertAlmostEqual(self.results(stored("holds: one_order"), command="drain")["time"], 29 * 9)

    def test_fill_gives_each_order_its_own_lane(self):
        self.save(HEADER + "".join(f"{n}:00,O{n},4,box,saw,\n" for n in range(5)))
        results = self.results(stored("holds: one_order"), "--for", "1min", command="fill")
        self.assertEqual((results["stored"], results["capacity"]), (12, 12))

    def test_search_for_a_fix_reads_the_schedule(self):
        self.save("time,order,count,size\n0:00,A,12,box\n")
        text = layout(
            [
                "id: in, kind: source, schedule: orders.csv, to: out",
                "id: buffer, kind: roller, length: 2 m, speed: 1 m/s",
                "id: tester, kind: station, time: 5 s, branch: {buffer: 0.3, out: 0.7}",
                "id: out, kind: sink",
            ],
            ["in -> buffer -> tester -> out", "tester -> buffer"],
        )
        self.assertEqual(self.results(text, "--fix", "fixed.yaml", command="jams")["fixed"]["probability"], 0)
        (self.folder / "far").mkdir()
        self.assertIn("beside the layout", self.refusal(text, "--fix", "far/fixed.yaml", command="jams"))

    def test_no_output_replaces_the_schedule(self):
        self.save(CLEAN)
        self.refusal(direct(), "--trace", "orders.csv")
        self.assertEqual((self.folder / "orders.csv").read_text(), CLEAN)

    def test_one_order_fills_a_lane_before_it_begins_another(self):
        self.save(HEADER + "0:00,A,12,box,press,\n0:00,B,3,box,saw,\n")
        lanes = self.results(stored("holds: one_order, dwell: 1 d"), "--until", "1h")["equipment"]
        self.assertEqual([lanes[f"s{n}"]["entered"] for n in (1, 2, 3)], [10, 2, 3])

    def test_machines_call_off_their_orders_in_sequence(self):
        for seed in range(30):
            draw = random.Random(seed)
            orders = [(draw.randint(1, 12), draw.choice(["press", "saw"])) for _ in range(12)]
            self.save(HEADER + "".join(f"0:00,O{n},{count},box,{sink},\n" for n, (count, sink) in enumerate(orders)))
            text = stored("holds: one_order, dwell: exp(1 min)", draw.choice(["belt", "roller"]))
            order_of_load = [n for n, (count, _) in enumerate(orders) for _ in range(count)]
            for sink in "press", "saw":
                taken = [order_of_load[int(load.split("#")[1]) - 1] for _, load in self.entries(text, sink)]
                self.assertEqual(taken, [n for n in order_of_load if orders[n][1] == sink], seed)


if __name__ == "__main__":
    unittest.main()
