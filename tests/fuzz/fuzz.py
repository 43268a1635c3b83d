"""Fuzzes each reader for so many seconds. usage: fuzz.py FUZZER SECONDS [READER]...

What it learns stays beside the fuzzer for the next time. Keep a finding as inputs/READER/accepted-* or refused-*.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SOURCES = {
    "layout": ["library/conveyor/reader/*.c", "base/units.c", "base/distribution_text.c"],
    "schedule": ["library/conveyor/reader/schedule.c", "base/table_file.c", "base/csv_sheet.c", "base/units.c"],
    "sumo": ["library/traffic/sumo/*.[ch]"],
    "simnet": ["simnet_compat/reader/*.c"],
    "remote": ["live/link.c", "live/ports.c", "library/conveyor/reader/remote_rules.c"],
    "signal": ["live/link.c", "live/ports.c", "library/traffic/sumo/remote_signals.c"],
    "system": ["system/*.c", "library/traffic/sumo/options.c"],
    "resume": ["study/runner/reply.c"],
}


def scenario(config):
    """The files of a SUMO scenario in one input."""
    text = config.read_text()
    named = {kind: re.search(rf'"(\w+\.{kind}\.xml)"', text) for kind in ["net", "add", "rou"]}
    parts = [(config.parent / found[1]).read_text() if found else "" for found in named.values()]
    return "\f".join([re.sub(r'"\w+(\.\w+\.xml)"', r'"a\1"', text), *parts]).encode()


def examples(reader):
    """Valid inputs that the project has anyway."""
    if reader == "sumo":
        return [scenario(path) for path in sorted(ROOT.glob("examples/traffic/*/*.sumocfg"))]
    if reader == "resume":
        entries = bytes.fromhex((ROOT / "tests/study/journal_1.hex").read_text())
        return [entries, entries[16 : 16 + int.from_bytes(entries[:8], "little")]]  # noqa: E203
    pattern = {"layout": "examples/*/*.yaml", "simnet": "examples/*/*.sim"}.get(reader)
    texts = [path.read_bytes() for path in sorted(ROOT.glob(pattern))] if pattern else []
    return [text for text in texts if b"\nparts:" not in text]


def dictionary(reader):
    text = "".join(path.read_text() for pattern in SOURCES[reader] for path in ROOT.glob(pattern))
    words = set(re.findall(r'"[\w$./-]{2,24}"', text, re.ASCII)) | {'"1e308"', '"1e-300"', '"nan"', '"2147483648"'}
    return "\n".join(sorted(words))


def fuzz(fuzzer, seconds, reader):
    corpus = fuzzer.parent / "corpus" / reader
    corpus.mkdir(parents=True, exist_ok=True)
    for number, example in enumerate(examples(reader)):
        (corpus / f"example-{number}").write_bytes(example)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "words").write_text(dictionary(reader))
        options = [f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=4096", "-dict=words", "-close_fd_mask=2"]
        options += [f"-artifact_prefix={fuzzer.parent}/{reader}-", "-verbosity=0", "-print_final_stats=1"]
        words = [fuzzer, *options, corpus, HERE / "inputs" / reader]
        ended = subprocess.run(words, cwd=folder, env={**os.environ, "ROUSE_FUZZ": reader}, capture_output=True)
    said = ended.stderr.decode(errors="replace").split("# End of recommended dictionary")[-1]
    runs = re.search(r"executed_units: (\d+)", said)
    print(f"{reader}: {runs[1] if runs else 0} inputs,", said if ended.returncode else "nothing found", flush=True)
    return ended.returncode == 0


if __name__ == "__main__":
    sys.exit(not all([fuzz(Path(sys.argv[1]).resolve(), sys.argv[2], each) for each in sys.argv[3:] or SOURCES]))
