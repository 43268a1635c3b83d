"""Times couplings, and what idle ports cost. usage: ports.py BUILD_FOLDER [ROUSE_WITHOUT_PORTS]

The second figure counts instructions with Valgrind, beside the command of a version that has no ports."""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from compare import ROUNDS, children_cpu_seconds, json_from, line_layout, median_of, print_row

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
UNCOUPLED = [
    ("conveyor/line.yaml", "80h"),
    ("conveyor/parcel-sorter.yaml", "1h"),
    ("traffic/arterial/arterial.sumocfg", "1h"),
    ("simnet/depot.sim", "100000"),
]
PARTS = 10


def crossing_ns(program: Path, models: str) -> float:
    result = json_from(program, models)
    return float(1e9 * result["run_s"] / result["crossings"])


def load_ns(rouse: Path, model: Path) -> float:
    before = children_cpu_seconds()
    result = json_from(rouse, "run", str(model), "--until", "2000h", "--json", "-")
    return float(1e9 * (children_cpu_seconds() - before) / result["results"]["delivered"])


def plant_crossing_ns(rouse: Path, folder: Path) -> float:
    """What a load costs in a row of plants, less what it costs in each alone, for each coupling."""
    line, row = folder / "line.yaml", folder / "row.yaml"
    line.write_text(line_layout(1, 20), encoding="utf-8")
    parts = "".join(f"  p{at}: line.yaml\n" for at in range(PARTS))
    couplings = "".join(f"  - p{at}.out -> p{at + 1}.in\n" for at in range(PARTS - 1))
    row.write_text(f"format: 1\nparts:\n{parts}couple:\n{couplings}", encoding="utf-8")
    return (load_ns(rouse, row) - PARTS * load_ns(rouse, line)) / (PARTS - 1)


def instructions(rouse: Path, model: str, until: str) -> int:
    command = ["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", str(rouse), "run"]
    done = subprocess.run(
        [*command, str(EXAMPLES / model), "--until", until], check=True, capture_output=True, text=True
    )
    return int(re.findall(r"Collected : (\d+)", done.stderr)[-1])


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    build = Path(sys.argv[1]).resolve()
    rouse = build / "cli/rouse"
    print(f"\nCPU ns for an entity to cross a coupling, median of {ROUNDS} runs\n")
    for models in ("blocks", "engines"):
        print_row(f"Between {models}", f"{median_of(lambda: crossing_ns(build / 'bench/coupling', models)):.0f}")
    with tempfile.TemporaryDirectory() as folder:
        print_row("Between plants", f"{median_of(lambda: plant_crossing_ns(rouse, Path(folder))):.0f}")
    if len(sys.argv) == 2:
        return

    print()
    print_row("Millions of instructions, no port connected", "With ports", "Without", "Ratio")
    for model, until in UNCOUPLED:
        ours, theirs = (instructions(command, model, until) for command in (rouse, Path(sys.argv[2])))
        print_row(model, f"{ours / 1e6:.1f}", f"{theirs / 1e6:.1f}", f"{ours / theirs:.3f}")


if __name__ == "__main__":
    main()
