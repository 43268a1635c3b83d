"""Follows each tutorial, and the page on the library, as its reader would, in an empty folder.

A code block after the words "Save this as `NAME`:" is saved. An `sh` block is run, in the folder where the last one
ended. A `text` block is an excerpt of what the last one printed: whole lines, in their order, however they are padded.
"""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

TUTORIALS = Path(__file__).resolve().parents[2] / "docs/tutorials"
BLOCK = re.compile(r"(?:Save\sthis\sas\s`([^`]+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# A library that is built with a sanitizer links only into programs that are.
COMPILER = 'cc() { command cc $CFLAGS_FOR_TESTS "$@"; }\n'


def lines_of(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


class Tutorials(unittest.TestCase):
    def run_commands(self, commands, folder, home):
        """Returns what they printed, and the folder in which they ended."""
        environment = {
            **os.environ,
            "PATH": f"{Path(os.environ['ROUSE']).absolute().parent}{os.pathsep}{os.environ['PATH']}",
            "XDG_CACHE_HOME": str(home),
            "XDG_STATE_HOME": str(home),
        }
        shell = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", f'{COMPILER}{commands}pwd > "$1"', "bash", home / "last-folder"],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
        )
        self.assertEqual(shell.returncode, 0, f"\n{commands}\n{shell.stdout}")
        return shell.stdout, Path((home / "last-folder").read_text(encoding="utf-8").removesuffix("\n"))

    def follow(self, page, home):
        folder = home / "work"
        folder.mkdir()
        output, excerpts = "", 0
        for name, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
            if name:
                (folder / name).write_text(text, encoding="utf-8")
            elif language == "sh":
                output, folder = self.run_commands(text, folder, home)
                for report in re.findall(r"--report (\S+)", text):
                    self.assertTrue((folder / report).is_file(), f"{report} was not written")
            else:
                self.assertEqual(language, "text", f"this block is neither saved, run nor checked:\n{text}")
                unread = iter(lines_of(output))
                for line in lines_of(text):
                    self.assertTrue(line in unread, f"the page shows\n{line}\nbut the output is\n{output}")
                excerpts += 1
        self.assertGreater(excerpts, 0, "the page shows no output")

    def test_each_tutorial_prints_what_it_shows(self):
        pages = sorted(TUTORIALS.glob("*.md"))
        self.assertTrue(pages)
        for page in [*pages, TUTORIALS.parent / "library.md"]:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as home:
                self.follow(page, Path(home))


if __name__ == "__main__":
    unittest.main()
