"""Times the kernel beside SystemC, and conveyor transfers. usage: compare.py BUILD_FOLDER"""
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable

ROUNDS = 3
UNIT = "phold 1000 4000000"
SHARED = [UNIT, "phold 100000 1500000", "mm1 3000000"]
OURS_ALONE = [
    "LI 200 200 300",
    "HI 200 200 4",
    "HO 200 200 4",
    "HOmod 20 20 10",
    "refine 20 4000000",
    "refine 10000 4000000",
    "churn 1000 2000000",
]
# Conveyors, mean seconds between loads, and seconds simulated.
LINES = [(20, 1.1111, 300_000), (20, 100, 30_000_000), (10_000, 100, 100_000)]


def json_from(program: Path, *words: str) -> Any:
    quiet = {**os.environ, "SC_COPYRIGHT_MESSAGE": "DISABLE"}
    return json.loads(subprocess.run([program, *words], check=True, stdout=subprocess.PIPE, env=quiet).stdout)


def median_of(measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(ROUNDS))


def workload_ns(program: Path, workload: str) -> float:
    """CPU time per transition; for M/M/1, per customer."""
    words = workload.split()
    result = json_from(program, *words)
    count = int(words[1]) if words[0] == "mm1" else result["internal"] + result["external"]
    return float(1e9 * result["run_s"] / count)


def line_layout(conveyors: int, every: float) -> str:
    ids = [f"c{i}" for i in range(conveyors)]
    lines = ["format: 1", "loads:", "  box: {length: 0.5 m, width: 0.5 m, height: 0.5 m}", "equipment:"]
    lines.append(f"  - {{id: in, kind: source, load: box, to: out, every: exp({every} s)}}")
    lines += [f"  - {{id: {name}, kind: roller, length: 10 m, speed: 1 m/s}}" for name in ids]
    lines += ["  - {id: out, kind: sink, time: 1 s}", "flow:"]
    lines += [f"  - {a} -> {b}" for a, b in zip(["in", *ids], [*ids, "out"])]
    return "\n".join(lines) + "\n"


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def transfer_ns(rouse: Path, layout: Path, until: int) -> float:
    """CPU time of the whole command, reading included, per transfer."""
    before = children_cpu_seconds()
    result = json_from(rouse, "run", str(layout), "--until", f"{until}s", "--json", "-")
    return float(1e9 * (children_cpu_seconds() - before) / result["results"]["transfers"])


def print_row(name: str, *cells: str) -> None:
    print(f"{name:44}" + "".join(f"{cell:>15}" for cell in cells), flush=True)


def compare_kernels(ours: Path, peer: Path) -> float:
    """Returns the time of SystemC's transition in the small PHOLD."""
    print(f"CPU ns per transition (mm1: per customer), median of {ROUNDS} runs\n")
    print_row("Workload", "Rouse", "SystemC", "Times as fast")
    theirs = {}
    for workload in SHARED:
        time = median_of(lambda: workload_ns(ours, workload))
        theirs[workload] = median_of(lambda: workload_ns(peer, workload))
        print_row(workload, f"{time:.1f}", f"{theirs[workload]:.1f}", f"{theirs[workload] / time:.2f}")
    for workload in OURS_ALONE:
        time = median_of(lambda: workload_ns(ours, workload))
        print_row(workload, f"{time:.1f}", "*", f"{theirs[UNIT] / time:.2f}")
    print(f"\n* Against SystemC's transition in {UNIT}.\n")
    return theirs[UNIT]


def time_conveyors(rouse: Path, unit_ns: float) -> None:
    print_row("Roller line", "Transfers/s", "ns each", "Transitions *")
    with tempfile.TemporaryDirectory() as folder:
        layout = Path(folder) / "line.yaml"
        for conveyors, every, until in LINES:
            layout.write_text(line_layout(conveyors, every), encoding="utf-8")
            time = median_of(lambda: transfer_ns(rouse, layout, until))
            name = f"{conveyors:,} conveyors, a load every {every:.3g} s"
            print_row(name, f"{1e9 / time:,.0f}", f"{time:.1f}", f"{time / unit_ns:.2f}")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    build = Path(sys.argv[1]).resolve()
    unit_ns = compare_kernels(build / "bench/kernel-bench", build / "bench/systemc-peer")
    time_conveyors(build / "cli/rouse", unit_ns)


if __name__ == "__main__":
    main()
