"""Models that use the standard library as ordinary programs do: its generators, its files and its names."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROUSE = os.environ["ROUSE"]
MODEL = """#include <Pilgrim.h>
{head}
forward
{{
    {first}
    modbeg("Test", 99, 999.5, 7, plane, none, none, none, 2);
    ag("In", 1, none, none, 1, zero, zero, 2);
    {setup}
    network(dummy, dummy) {{ {nodes} }}
    modend("report.txt", 1, 30, none);
    {last}
}}
"""
DESK = 'top(2): serv("Desk", 9, none, expo, 1, zero, zero, 3); place; top(3): term("Out"); place;'


def sorter(tests):
    """A row of keys, after each of which a transact is counted at node 50, 51 and so on if its test holds."""
    nodes = ""
    for at, test in enumerate(tests):
        nodes += f'top({2 + at}): key("Sort", {test} ? {50 + at} : {3 + at}); place;\n'
        nodes += f'top({50 + at}): queue("Count", none, {3 + at}); place;\n'
    return nodes + f'top({2 + len(tests)}): term("Out"); place;'


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, **parts):
        blank = {"head": "", "first": "", "setup": "", "nodes": DESK, "last": ""}
        (self.folder / name).write_text(MODEL.format(**{**blank, **parts}))
        return name

    def rouse(self, *words, status=0, **variables):
        variables |= {"XDG_CACHE_HOME": str(self.folder), "XDG_STATE_HOME": str(self.folder)}
        command = [ROUSE, *map(str, words)]
        done = subprocess.run(command, cwd=self.folder, env=os.environ | variables, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def results(self, *words, **variables):
        return json.loads(self.rouse(*words, "--json", "-", **variables).stdout)["results"]


class Generators(Case):
    def assert_binomial(self, name, tests, **parts):
        """Each test has the chance 0.3, and is made 1,000 times in a run."""
        self.write(name, nodes=sorter(tests), **parts)
        metrics = self.results("study", name, "--runs", 100)["points"][0]["metrics"]
        for at, test in enumerate(tests):
            self.assertAlmostEqual(metrics[f"nodes.{50 + at}.count"]["mean"], 300, delta=6, msg=test)
            self.assertAlmostEqual(metrics[f"nodes.{50 + at}.count"]["deviation"], 210**0.5, delta=4, msg=test)
        self.assertEqual(self.results("run", name), self.results("run", name))

    def test_those_of_c_follow_the_seed_however_they_are_seeded(self):
        tests = (
            "rand() % 10000 < 3000",
            "rand() % 1000000 < 300000",
            "rand() < 0.3 * RAND_MAX",
            "by_name() < 0.3 * RAND_MAX",
            "rand() / 2147483647.0 < 0.3",
            "random() % 10 < 3",
            "rand_r(&state) % 10 < 3",
            "drand48() < 0.3",
            "erand48(states) < 0.3",
            "lrand48() < 0.3 * 0x1p31",
            "mrand48() < -0.2 * 0x1p32",
        )
        head = "#include <unistd.h>\nint (*by_name)(void) = rand; unsigned state = 1; unsigned short states[3];"
        self.assert_binomial("m.c", tests, head=head, first="srand(getpid()); srand48(1);")

    def test_rand_has_the_range_of_windows_and_yet_its_remainders_are_even(self):
        tests = (
            "rand() < 9830",
            "rand() / 32767.0 < 0.3",
            "rand() / (double)(RAND_MAX + 1) > 0.7",
            "rand() * 100 / RAND_MAX >= 70",
            "10 * rand() / RAND_MAX >= 7",
            "30000 > rand ( ) /* wide */ % 100000",
            "below(100000) < 30000",
            "random() / 2147483647.0 < 0.3",
        )
        self.assert_binomial("m.c", tests, head="int below(int n) { return rand() % n; }")

    def test_a_text_or_a_member_named_rand_is_left_alone(self):
        head = "struct die { int rand() { return 7; } } one, *p = &one;"
        self.write("m.cpp", head=head, first='printf("(rand() %% 2) %d %d", one.rand() % 4, p->rand() % 5);')
        self.assertIn("(rand() % 2) 3 2", self.rouse("run", "m.cpp").stdout)

    def test_those_of_cpp_have_the_members_of_the_standard(self):
        first = """std::mt19937 a(5), b(a), c; std::stringstream saved; bool is_copy = a == b;
            a(); bool has_moved = a != b; saved << a; saved >> c; b.discard(1);
            std::discard_block_engine<std::minstd_rand, 3, 2> adapted(7); adapted();
            std::cout << is_copy << has_moved << (c == a) << (b == a) << ' ' << std::mt19937::word_size << ' '
                      << std::mt19937::default_seed << ' ' << std::minstd_rand::multiplier << ' '
                      << std::ranlux24::block_size << std::endl;"""
        self.assertIn("1111 32 5489 48271 223", self.rouse("run", self.write("m.cpp", first=first)).stdout)

    def test_those_of_cpp_follow_the_seed_however_they_are_seeded(self):
        head = """#include <random>
            using namespace std;
            mt19937 plain; std::random_device device; std::mt19937_64 wide(device()); minstd_rand fixed_seed{5};
            default_random_engine timed(chrono::steady_clock::now().time_since_epoch().count());
            bernoulli_distribution coin(0.3);
            bool shuffled() { int cards[10] = {1, 1, 1}; random_shuffle(cards, cards + 10); return cards[0]; }"""
        tests = [f"coin({name})" for name in ("plain", "device", "wide", "fixed_seed", "timed")]
        tests += "shuffled()", "std::rand() % 100000 < 30000"
        self.assert_binomial("m.cpp", tests, head=head, first="seed_seq seeds{1, 2}; plain.seed(seeds);")

    def test_draws_before_modbeg_differ_between_runs(self):
        self.write(
            "m.c",
            first="int to = 3 + rand() % 2;",
            nodes='top(2): key("K", to); place; top(3): top(4): term("T"); place;',
        )
        self.assertGreater(
            self.results("study", "m.c", "--runs", 20)["points"][0]["metrics"]["nodes.3.count"]["deviation"], 0
        )


class Names(Case):
    FIRST = "int next = 3, rule = abs, error = abs(-2); double norm = 0.25;"
    SETUP = "double beta = norm * error, copy = 0, time = beta + copy, index = 1, key = index, queue = key;"
    NODES = """top(2): serv("Desk", 1, t->pr > 0 ? none : rule, none, time * queue, zero, zero, next); place;
               top(3): term("Out"); place;"""

    def test_locals_may_have_the_names_of_words(self):
        cases = [("m.c", "", {}), ("m.cpp", "", {}), ("m.cpp", "using namespace std;", {})]
        if shutil.which("clang++"):
            cases += ("m.c", "", {"CC": "clang"}), ("m.cpp", "using namespace std;", {"CXX": "clang++"})
        for name, head, compiler in cases:
            self.write(name, head=head, first=self.FIRST, setup=self.SETUP, nodes=self.NODES)
            self.assertEqual(self.results("run", name, **compiler)["nodes"]["2"]["mean_time"], 0.5)

    def test_words_and_the_library_keep_their_meanings_in_cpp(self):
        self.write(
            "m.cpp",
            head="#include <complex>\nusing namespace std;",
            first="vector<double> v{0, -0.5};",
            setup="double most = abs(*std::next(v.begin())) + std::abs(complex<double>(0, 1));",
            nodes='top(2): serv("Desk", 9, abs, beta, most, most, most, next + 1); place; top(3): term("Out"); place;',
        )
        self.assertEqual(self.results("run", "m.cpp")["nodes"]["2"]["mean_time"], 1.5)


class Inputs(Case):
    READERS = (
        ("m.c", {"setup": 'char name[] = "data.csv"; space_file(name);'}),
        ("m.c", {"first": 'fclose(fopen("data.csv", "rt"));'}),
        ("m.cpp", {"head": 'std::ifstream data(std::string("data") + ".csv");'}),
        ("m.c", {"head": '#define DATA "data.csv"\n#define x(...)\n#include DATA'}),
    )

    def test_no_output_replaces_a_file_that_the_model_reads_and_resume_notices_a_change(self):
        data = self.folder / "data.csv"
        for name, parts in self.READERS:
            with self.subTest(parts):
                text = "x(1)\n" if "DATA" in str(parts) else "1,0,0\n2,3,4\n"
                data.write_text(text)
                self.write(name, **parts)
                for words in ("run", "--trace"), ("run", "--json"), ("study", "--csv"):
                    self.assertIn("read from this file", self.rouse(*words, "data.csv", name, status=2).stderr)
                self.assertEqual(data.read_text(), text)

                study = "study", name, "--journal", "saved"
                self.rouse(*study, "--runs", 2)
                self.rouse(*study, "--runs", 3, "--resume")
                data.write_text(text.replace("1", "7"))
                self.assertIn("undo the change", self.rouse(*study, "--resume", status=2).stderr)
                (self.folder / "saved").unlink()

    def test_its_own_scratch_file_and_report_are_no_inputs(self):
        setup = 'std::ofstream("scratch") << rand(); std::ifstream one("scratch"), back = std::move(one);'
        self.write("m.cpp", setup=setup, last='std::ifstream shown("report.txt");')
        for command in "run", "run", "study":
            self.rouse(command, "m.cpp")

    def test_study_refuses_a_model_that_asks_for_values_but_not_one_that_waits_for_a_key(self):
        self.write("m.c", first='double mean = 0; scanf("%lf", &mean);')
        self.assertIn("standard input", self.rouse("study", "m.c", status=2).stderr)
        self.rouse("study", self.write("m.c", last="getchar();"))

    def test_runs_of_other_compiler_flags_are_not_mixed(self):
        study = "study", self.write("m.c"), "--journal", "saved"
        self.rouse(*study, "--runs", 2, CC="cc -DLARGE")
        self.assertIn("no runs can be added", self.rouse(*study, "--resume", status=2, CC="cc").stderr)


class Channels(Case):
    def test_text_that_computes_them_runs_no_more_than_it_must(self):
        """Each of 1,000 transacts enters once and comes to rest twice, and the clock steps twice for it."""
        for channels, runs in ("staff", 3000), ("staff + (timer < 0)", 5000):
            nodes = (
                f'top(2): runs++; serv("D", {channels}, none, none, 0.25, 0, 0, 3); place; top(3): term("T"); place;'
            )
            self.write("m.c", head="int runs, staff = 1;", nodes=nodes, last='printf("%d\\n", runs);')
            self.assertAlmostEqual(int(self.rouse("run", "m.c").stdout.split()[0]), runs, delta=5)


class Settings(Case):
    def test_one_that_has_no_effect_is_refused(self):
        nodes = """top(2): serv("Desk", 9, none, expo, 1, zero, zero, 3); place;
                   top(3): proc("Oven", dummy, none, unif, 0.5, 0.1, zero, 4); place;
                   top(4): term("Out"); if (timer == 0) cheg(5, none, none, 9, zero, zero, 4); place;"""
        self.write("m.c", nodes=nodes, setup='assign(8, none, 1); ag("Once", 5, none, none, 1, zero, zero, 4);')
        for setting in "1.spread", "2.spread", "2.max", "3.max", "3.speed", "5.time", "8.amount", "8.next":
            self.assertIn(
                f"'{setting}' has no effect", self.rouse("run", "m.c", "--set", setting + "=4", status=2).stderr
            )
        self.assertIn("no effect", self.rouse("study", "m.c", "--vary", "2.spread=1,2", status=2).stderr)
        self.rouse("run", "m.c", "--set", "3.spread=0.2", "--set", "8.stock=5")

    def test_one_outlasts_a_cheg_before_network(self):
        self.write("m.c", setup="cheg(1, none, none, 5, zero, zero, 2);")
        self.assertEqual(self.results("run", "m.c", "--set", "1.time=10")["nodes"]["1"]["count"], 100)


if __name__ == "__main__":
    unittest.main()
