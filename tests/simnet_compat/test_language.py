"""What each part of SIMNET II means, on networks that can be followed by hand, and how mistakes are reported."""

import unittest

from networks import NetworkCase

PLAIN = "IN *S;2:\nQ *Q;5:\nF *F;;3;1:\n"

# Four transactions reach Q at time 0, with A(1) = 2, 4, 1, 3. DIGITS lists those that are served.
ORDERED = """$DIMENSION;ENTITY(9),A(1):
$BEGIN:
S *S;/m/MULT=4;/L/LIM=1:
  *B;Q;;K=K+1,A(1)=MOD(2*K,5)%:
Q *Q;FIELDS:
F *F;;1:
  *B;TERM;;DIGITS=10*DIGITS+A(1)%:
$END:
"""


class Meaning(NetworkCase):
    def test_ways_of_typing_give_one_result(self):
        expected = self.nodes(PLAIN, 100)
        self.assertEqual((expected["IN"]["in"], expected["F"]["out"], expected["Q"]["residing"]), (51, 33, 5))
        for text in [
            PLAIN.lower(),
            "\ufeff" + PLAIN.replace("\n", "\r\n\r\n"),
            "! title\nIN *S ; 2 : ! comment: with ; marks\nQ *Q;&\n\n 5:\nF *F;;(1+2)**1;;;:\n",
            "IN *S;2;goto-Q:\nF *F;;3;*TERM:\nQ *Q;5;*F:\n",
            "$PROJECT;Test:\n$BEGIN:\n" + PLAIN + "$END:\n$STOP:\n",
        ]:
            self.assertEqual(self.nodes(text, 100), expected, text)

    def test_a_source_has_a_first_time_copies_and_a_limit(self):
        outcome = self.document("run", self.write("model.sim", "S *S;2;5;/m/MULT=3;/L/LIM=4:\nQ *Q:\n"))
        self.assertEqual((outcome["end_time"], outcome["results"]["nodes"]["Q"]["residing"]), (11, 12))

    def test_a_condition_on_the_time_frees_a_transaction_with_no_other_event(self):
        text = "S *S;;3;1;/L/LIM=1:\nQ *Q:\n*B;F;CONDITION?:\nF *F;;1:\n"
        for condition, wait in {
            "CUR.TIME>=10": 7,
            "CUR.TIME>10.1": 7.1,
            "TRANSIT(1)=2.5": 2.5,
            "2*(CUR.TIME-A(1))>9,AND,LEN(F)=0": 4.5,
            "MOD(CUR.TIME,24)<2": 21,
            "INT(CUR.TIME/8)=2": 13,
            "ABS(CUR.TIME-50)<1": 46,
        }.items():
            nodes = self.nodes(text.replace("CONDITION", condition), 100)
            self.assertEqual(nodes["F"]["out"], 1, condition)
            self.assertAlmostEqual(nodes["Q"]["mean_wait"], wait, 6, condition)

    def test_a_shop_serves_in_its_opening_hours(self):
        text = "S *S;/m/MULT=100;/L/LIM=1:\nQ *Q:\n*B;F;MOD(CUR.TIME,24)>=9,AND,MOD(CUR.TIME,24)<17?:\nF *F;;1:\n"
        self.assertEqual(self.nodes(text, 5 * 24)["F"]["out"], 5 * 8)

    def test_a_setting_without_a_value_is_refused(self):
        self.finish(self.start("run", self.write("model.sim", PLAIN), "--until", 9, "--set", "Q.capacity="), 2)

    def test_disciplines_order_the_queue(self):
        for order, digits in {"FIFO": 2413, "LIFO": 2314, "HI(1)": 2431, "LO(1)": 2134}.items():
            self.assertEqual(self.results(ORDERED.replace("FIELDS", "/d/" + order))["scalars"]["DIGITS"], digits, order)

    def test_accumulation_merges_attributes(self):
        for rule, digits in {"SUM": 64, "PROD": 83, "FIRST": 21, "LAST": 43, "HI(1)": 43, "LO(1)": 21}.items():
            self.assertEqual(self.results(ORDERED.replace("FIELDS", f";2({rule})"))["scalars"]["DIGITS"], digits, rule)

    def test_branch_types(self):
        text = """S *S;1;/L/LIM=10:
            *B;SMALL/C;COUNT(S)<3?:
            *B;EVEN/C;MOD(CUR.TIME,2)=0,AND,CUR.TIME>0?:
            *B;ALSO/D:
            *B;REST/L:
            SMALL *Q:\nEVEN *Q:\nALSO *Q:\nREST *Q:"""
        counts = {name: node["in"] for name, node in self.nodes(text).items()}
        self.assertEqual(counts, {"S": 10, "SMALL": 3, "EVEN": 4, "ALSO": 10, "REST": 4})
        nodes = self.nodes(text.replace("*B;REST/L:", ""))
        self.assertEqual((nodes["ALSO"]["in"], nodes["S"]["destroyed"]), (6, 4))

    def test_select_rules(self):
        for rule, counts in {"POR": (4, 2), "ROT": (3, 3), "HBC": (4, 2), "LBC": (3, 3), "HIC": (1, 5)}.items():
            nodes = self.nodes(f"S *S;1;/L/LIM=6;/s/{rule}(A,B):\nA *Q;4:\nB *Q;8:\n")
            self.assertEqual((nodes["A"]["in"], nodes["B"]["in"]), counts, rule)

    def test_a_condition_holds_a_queue_until_it_is_met(self):
        text = """S *S;/L/LIM=1:\nQ *Q:\n*B;TERM/C;OPEN=1?:
            T *S;;7;/L/LIM=1:\n*B;TERM;;IF,CUR.TIME>5,THEN,OPEN=1,ELSE,OPEN=2,ENDIF%:"""
        self.assertEqual(self.nodes(text)["Q"]["mean_wait"], 7)

    def test_a_model_can_stop_itself(self):
        self.write("model.sim", "S *S;1:\n*B;TERM;;IF,CUR.TIME>=4,THEN,SIM=STOP,ENDIF%:\n")
        self.assertEqual(self.document("run", "model.sim")["end_time"], 4)

    def test_variables_count_after_the_transient_period(self):
        text = """$VARIABLES: NOW;OBS.BASED;CUR.TIME:\nHELD;TIME.BASED;LEN(Q):\nTWICE;RUN.END;2*LEN(Q):
            $BEGIN:\nS *S;1;0.5:\n*B;Q;;;NOW%:\nQ *Q:\n$END:\n$RUN-LENGTH=10:\n$TRANSIENT-PERIOD=6:"""
        found = self.results(text)["variables"]
        self.assertEqual((found["NOW"]["count"], found["NOW"]["mean"]), (4, 8))
        self.assertEqual((found["HELD"]["mean"], found["TWICE"]["value"]), (8, 20))

    def test_set_changes_a_field(self):
        self.assertEqual(self.nodes(PLAIN, 100, "--set", "f.time=1"), self.nodes(PLAIN.replace(";3;", ";1;"), 100))

    def test_a_full_circle_is_a_jam_even_if_a_draw_could_have_led_out(self):
        for rest in ["A *F;;1:\nB *F;;1;goto-Q:\n", "F *F;;2:\n*B;TERM/0.5:\n*B;Q/0.5:\n"]:
            self.write("model.sim", "S *S;1:\nQ *Q;1:\n" + rest)
            self.assertEqual(self.document("run", "model.sim", "--until", 99, status=3)["status"], "jam")

    def test_a_last_auxiliary_leads_to_the_end(self):
        self.assertEqual(self.nodes("S *S;1;/L/LIM=4:\nX *A;1:\n")["X"]["routes"], [{"to": "TERM", "count": 4}])

    def test_a_probability_that_changes_frees_those_who_wait(self):
        text = """S *S;/m/MULT=2;/L/LIM=1:\nQ *Q:\n*B;TERM/P;K:\n*B;F/P;1-K:\nF *F;;99:
            T *S;;6;/L/LIM=1:\n*B;TERM;;K=1%:"""
        self.assertEqual(self.nodes(text)["Q"]["mean_wait"], 3)

    def test_a_run_must_outlast_its_transient_period(self):
        self.write("model.sim", PLAIN + "$TRANSIENT-PERIOD=50:")
        self.assertIn("TRANSIENT-PERIOD", self.document("run", "model.sim", "--until", 40, status=3)["error"])


class Mistakes(NetworkCase):
    def test_each_is_placed_and_explained(self):
        for text, place, words in [
            ("S *S;1;goto-QQ:\nQ *Q:", "1:13", "there is no node 'QQ'"),
            ("S *S;1:\nQ *Q:\nQ *Q:", "3:1", "defined twice"),
            ("S *S;1:\nA *Q;goto-B:\nB *Q:", "2:11", "a queue cannot feed a queue"),
            ("S *S;1:\nF *F;;1;goto-S:", "2:14", "is a source"),
            ("S *S;EX(5:\nQ *Q:", "1:", "bracket"),
            ("S *S;-1:\nQ *Q:", "1:6", "0 or more"),
            ("S *S;1\nQ *Q:", "1:7", "does not end"),
            ("S *S;1:\nK *\u0410;1:", "2:4", "Cyrillic"),
            ("S *S;1:\nF *F;;1;1;;CRANE(1):", "2:12", "resources"),
            ("$RESOURCES: R;1:\nS *S;1:\nQ *Q:", "1:1", "RESOURCES"),
            ("$SWITCHES: W;ON:\nS *S;1:\nQ *Q:", "1:1", "SWITCHES"),
            ("S *S;" + "(" * 200 + "1" + ")" * 200 + ":\nQ *Q:", "1:", "limit of 100"),
        ]:
            with self.subTest(text=text):
                errors = self.finish(self.start("check", self.write("bad.sim", text)), 2)[1]
                self.assertTrue(errors.startswith("bad.sim:" + place), errors)
                self.assertIn(words, errors)

    def test_a_fault_in_the_run_names_its_line(self):
        self.write("bad.sim", "S *S;1:\nF *F;;2-CUR.TIME:\n")
        self.assertIn("bad.sim:2:", self.document("run", "bad.sim", "--until", 9, status=3)["error"])


if __name__ == "__main__":
    unittest.main()
