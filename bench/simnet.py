"""Times an M/M/1 customer in SIMNET II beside Pilgrim's. usage: simnet.py BUILD_FOLDER"""
import contextlib
import sys
import tempfile
from pathlib import Path

from compare import ROUNDS, children_cpu_seconds, json_from, median_of, print_row
from pilgrim import CUSTOMERS, cost_ns, single_queue

SINGLE_QUEUE = "IN *S;EX(1/0.9):\nQ *Q:\nF *F;;EX(1):\n"


def customer_ns(rouse: Path) -> float:
    before = children_cpu_seconds()
    nodes = json_from(rouse, "run", "model.sim", "--json", "-", "--until", str(CUSTOMERS / 0.9))["results"]["nodes"]
    return 1e9 * (children_cpu_seconds() - before) / int(nodes["F"]["out"])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rouse = Path(sys.argv[1]).resolve() / "cli/rouse"
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("model.sim").write_text(SINGLE_QUEUE, encoding="utf-8")
        ours = median_of(lambda: customer_ns(rouse))
        theirs = cost_ns(rouse, single_queue(), {"term"})
    print(f"\nCPU ns, median of {ROUNDS} runs\n")
    print_row("", "SIMNET II", "Pilgrim", "Times the cost")
    print_row("M/M/1 customer", f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}")


if __name__ == "__main__":
    main()
