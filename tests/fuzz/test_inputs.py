"""What fuzzing has found stays mended, and the fuzzer's valid inputs stay valid."""

import os
import subprocess
import tempfile
import unittest

from fuzz import HERE, SOURCES, examples


class Inputs(unittest.TestCase):
    def verdict(self, reader, data):
        with tempfile.TemporaryDirectory() as folder:
            ended = subprocess.run([os.environ["REPLAY"], reader], input=data, cwd=folder, capture_output=True)
        self.assertEqual(ended.returncode, 0, ended.stderr)
        return ended.stdout.decode().strip()

    def test_each_kept_input_meets_the_fate_in_its_name(self):
        for path in sorted(HERE.glob("inputs/*/*")):
            with self.subTest(path=path):
                self.assertEqual(self.verdict(path.parent.name, path.read_bytes()), path.name.split("-")[0])

    def test_the_examples_are_accepted(self):
        for reader in SOURCES:
            for example in examples(reader):
                self.assertEqual(self.verdict(reader, example), "accepted", example[:200])


if __name__ == "__main__":
    unittest.main()
