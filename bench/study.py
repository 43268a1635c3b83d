"""Times what a study adds to its runs. usage: study.py BUILD_FOLDER"""
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROUNDS = 3
STORE = Path(__file__).resolve().parent.parent / "examples/conveyor/corrugated-store.yaml"
TINY = """format: 1
until: 1 s
loads: {box: {length: 1 m, width: 1 m, height: 1 m}}
equipment:
  - {id: in, kind: source, load: box, every: exp(2 s), to: out}
  - {id: line, kind: roller, length: 2 m, speed: 4 m/s}
  - {id: out, kind: sink}
flow: [in -> line -> out]
"""


class Cost(NamedTuple):
    wall_seconds: float
    cpu_seconds: float
    megabytes: float


def cost_once(rouse: Path, model: Path, runs: int, jobs: int, folder: Path) -> Cost:
    """The peak of a direct child would include the memory of Python itself, so GNU time starts the command."""
    report = folder / "cost.txt"
    study = [str(word) for word in (rouse, "study", model, "--runs", runs, "--jobs", jobs)]
    start = time.perf_counter()
    subprocess.run(
        ["time", "--format", "%U %S %M", "--output", str(report), *study],
        check=True,
        stdout=subprocess.DEVNULL,
        env={**os.environ, "XDG_STATE_HOME": str(folder)},
    )
    wall = time.perf_counter() - start
    user, system, kilobytes = map(float, report.read_text().split())
    return Cost(wall, user + system, kilobytes * 1024 / 1e6)


def cost(rouse: Path, model: Path, runs: int, jobs: int, folder: Path) -> Cost:
    rounds = [cost_once(rouse, model, runs, jobs, folder) for _ in range(ROUNDS)]
    return Cost(*(statistics.median(column) for column in zip(*rounds)))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rouse = Path(sys.argv[1]).resolve() / "cli/rouse"
    print(f"Studies, as the median of {ROUNDS}\n")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        alone, together = (cost(rouse, STORE, 1000, jobs, folder) for jobs in (1, 2))
        print(f"1,000 shifts of the board store: {alone.cpu_seconds:.1f} CPU s")
        print(f"Two workers are {alone.wall_seconds / together.wall_seconds:.2f} times as fast as one")

        tiny = folder / "tiny.yaml"
        tiny.write_text(TINY)
        for runs in (20_000, 200_000):
            found = cost(rouse, tiny, runs, 2, folder)
            each = 1e6 * found.cpu_seconds / runs
            print(f"{runs:,} runs of a tiny layout: {each:.0f} CPU µs each, run included; {found.megabytes:.1f} MB")


if __name__ == "__main__":
    main()
