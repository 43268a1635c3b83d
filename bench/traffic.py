"""Times traffic beside SUMO. usage: traffic.py BUILD_FOLDER [SCENARIO.sumocfg]...

It runs the project's examples, the scenarios that are named, and a generated grid. Each scenario's folder is copied
first, so that its outputs land in the copy.
"""
import json
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as xml
from pathlib import Path
from typing import NamedTuple, Sequence

ROUNDS = 5
EXAMPLES = Path(__file__).resolve().parent.parent / "examples/traffic"
NO_VALIDATION = ["--xml-validation", "never", "--xml-validation.net", "never", "--xml-validation.routes", "never"]
GRID = "--grid --grid.number 20 --grid.length 200 --default.lanenumber 2 --default-junction-type traffic_light"
GRID_TRIPS = 30_000
GRID_SECONDS = 3600

Command = Sequence[str | Path]


class Outcome(NamedTuple):
    cpu_seconds: float
    megabytes: float
    arrived: int
    teleports: int


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_seconds(command: Command) -> float:
    before = children_cpu_seconds()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))}\nended with status {done.returncode}\n{done.stderr}")
    return children_cpu_seconds() - before


def cpu_and_megabytes(command: Command, folder: Path) -> tuple[float, float]:
    """The peak of a direct child would include the memory of Python itself, so GNU time starts the command."""
    report = folder / "peak.txt"
    cpu = cpu_seconds(["time", "--format", "%M", "--output", report, *command])
    return cpu, int(report.read_text()) * 1024 / 1e6


def run_rouse(rouse: Path, config: Path, folder: Path) -> tuple[Outcome, float]:
    """Also returns the events per vehicle-second."""
    report = folder / "rouse.json"
    command: Command = [rouse, "run", config, "--json", report]
    _, megabytes = cpu_and_megabytes(command, folder)
    cpu = statistics.median(cpu_seconds(command) for _ in range(ROUNDS))
    document = json.loads(report.read_text(encoding="utf-8"))
    results = document["results"]
    events = document["events"] / results["total_time"] if results["total_time"] else float("nan")
    return Outcome(cpu, megabytes, results["arrived"], results["teleports"]), events


def run_sumo(config: Path, folder: Path) -> Outcome:
    report = folder / "sumo.xml"
    quiet = ["--no-step-log", "--no-warnings"]
    command: Command = ["sumo", "-c", config, *NO_VALIDATION, *quiet, "--statistic-output", report]
    cpu, megabytes = cpu_and_megabytes(command, folder)
    counts = {element.tag: element.attrib for element in xml.parse(report).getroot()}
    arrived = int(counts["vehicles"]["inserted"]) - int(counts["vehicles"]["running"])
    return Outcome(cpu, megabytes, arrived, int(counts["teleports"]["total"]))


def write_trips(network: Path, routes: Path) -> None:
    """Evenly spaced in time, between edges that are drawn at random."""
    edges = [edge.attrib["id"] for edge in xml.parse(network).iter("edge") if "function" not in edge.attrib]
    draws = random.Random(1)
    lines = ["<routes>"]
    for number in range(GRID_TRIPS):
        start, end = draws.sample(edges, 2)
        depart = number * GRID_SECONDS / GRID_TRIPS
        lines.append(f'<trip id="{number}" depart="{depart:.2f}" from="{start}" to="{end}" departLane="best"/>')
    routes.write_text("\n".join([*lines, "</routes>", ""]))


def generate_grid(folder: Path) -> Path:
    network = folder / "grid.net.xml"
    cpu_seconds(["netgenerate", *GRID.split(), "--no-turnarounds", "--output-file", network])
    write_trips(network, folder / "grid.rou.xml")
    config = folder / "grid.sumocfg"
    config.write_text(
        '<configuration><net-file value="grid.net.xml"/><route-files value="grid.rou.xml"/></configuration>\n'
    )
    return config


def writable_copy(config: Path, folder: Path) -> Path:
    copy = folder / "scenario"
    shutil.copytree(config.parent, copy, copy_function=shutil.copyfile)
    for path in [copy, *copy.rglob("*")]:
        path.chmod(0o700)
    return copy / config.name


def print_row(name: str, *cells: str) -> None:
    print(f"{name:16}" + "".join(f"{cell:>18}" for cell in cells), flush=True)


def compare(rouse: Path, config: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        copy = writable_copy(config, folder)
        ours, events = run_rouse(rouse, copy, folder)
        theirs = run_sumo(copy, folder)
    print_row(
        config.stem,
        f"{ours.cpu_seconds:.3f} / {theirs.cpu_seconds:.2f}",
        f"{theirs.cpu_seconds / ours.cpu_seconds:.1f}",
        f"{ours.megabytes:.0f} / {theirs.megabytes:.0f}",
        f"{events:.3f}",
        f"{ours.arrived:,} / {theirs.arrived:,}",
        f"{ours.teleports:,} / {theirs.teleports:,}",
    )


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    rouse = Path(sys.argv[1]).resolve() / "cli/rouse"
    named = [Path(name).resolve() for name in sys.argv[2:]]
    for config in named:
        if not config.is_file():
            sys.exit(f"{config} is no file")

    print(f"Traffic, Rouse / SUMO: the whole process; Rouse's CPU time is the median of {ROUNDS} runs\n")
    print_row("Scenario", "CPU s", "Times as fast", "Peak MB", "Events/vehicle-s", "Arrived", "Teleports")
    for config in [*sorted(EXAMPLES.rglob("*.sumocfg")), *named]:
        compare(rouse, config)
    with tempfile.TemporaryDirectory() as folder:
        compare(rouse, generate_grid(Path(folder)))
    print("\nDebian's SUMO appears to be built with assertions on, which flatters these ratios.")


if __name__ == "__main__":
    main()
