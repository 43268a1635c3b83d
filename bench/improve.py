"""What SUMO says of our signal plans, and of its own tools. usage: improve.py BUILD_FOLDER SCENARIO.sumocfg...

The delay is a trip's mean time loss plus its wait to depart. SUMO runs until every trip has ended, with its own seed.
Each scenario's folder is copied first, so that its outputs land in the copy.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as xml
from pathlib import Path

TOOLS = Path(os.environ.get("SUMO_HOME", "/usr/share/sumo")) / "tools"
STEPS = ["1", "0.1"]
QUIET = "--xml-validation never --xml-validation.net never --xml-validation.routes never --no-step-log -W".split()


def run(*command: str | Path) -> None:
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))}\nended with status {done.returncode}\n{done.stderr}")


def option(config: Path, name: str) -> str:
    element = xml.parse(config).find(f".//{name}")
    return "" if element is None else element.attrib["value"]


def files(config: Path, name: str) -> list[Path]:
    return [config.parent / file.strip() for file in option(config, name).split(",") if file]


def joined(paths: list[Path]) -> str:
    return ",".join(map(str, paths))


def delay(config: Path, plans: list[Path], step: str) -> float:
    trips = config.parent / "trips.out.xml"
    added = ["-a", joined(files(config, "additional-files") + plans)] if plans else []
    run("sumo", "-c", config, *QUIET, *added, "--end", "-1", "--step-length", step, "--tripinfo-output", trips)
    records = (trip.attrib for trip in xml.parse(trips).iter("tripinfo"))
    return statistics.mean(float(trip["timeLoss"]) + float(trip["departDelay"]) for trip in records)


def plans_of_tools(config: Path) -> dict[str, list[Path]]:
    """The tools need single vehicles with routes, which a run of SUMO gives."""
    routes, cycles, offsets, both = (config.parent / f"{name}.out.xml" for name in ("routes", "cycles", "wave", "both"))
    recording = ["--vehroute-output.sorted", "--vehroute-output.last-route", "--vehroute-output.intended-depart"]
    run("sumo", "-c", config, *QUIET, "--end", "-1", "--vehroute-output", routes, *recording)
    given: list[str | Path] = ["-n", files(config, "net-file")[0], "-r", routes]
    programs = [file for file in files(config, "additional-files") if xml.parse(file).find("tlLogic") is not None]
    adapt, coordinate = TOOLS / "tlsCycleAdaptation.py", TOOLS / "tlsCoordinator.py"

    run(sys.executable, adapt, *given, "-b", option(config, "begin") or "0", "-o", cycles)
    run(sys.executable, coordinate, *given, *(["-a", joined(programs)] if programs else []), "-o", offsets)
    run(sys.executable, coordinate, *given, "-a", cycles, "-o", both)
    return {adapt.name: [cycles], coordinate.name: [offsets], "Both tools": [cycles, both]}


def compare(rouse: Path, original: Path, folder: Path) -> None:
    config = Path(shutil.copytree(original.parent, folder / "given", copy_function=shutil.copyfile)) / original.name
    config.parent.chmod(0o700)
    run(rouse, "improve", config, "--lanes", "0", "--out", folder / "improved")
    rows: list[tuple[str, Path, list[Path]]] = [("As given", config, [])]
    rows += [("rouse improve", folder / "improved/improved.sumocfg", [])]
    rows += [(name, config, plans) for name, plans in plans_of_tools(config).items()]
    for name, scenario, plans in rows:
        delays = "".join(f"{delay(scenario, plans, step):12.1f}" for step in STEPS)
        print(f"{original.stem:14}{name:24}{delays}", flush=True)


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    print("Mean delay in SUMO, in seconds\n")
    print(f"{'Scenario':14}{'Plan':24}" + "".join(f"{f'Step {step} s':>12}" for step in STEPS), flush=True)
    for name in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            compare(Path(sys.argv[1]).resolve() / "cli/rouse", Path(name).resolve(), Path(folder))


if __name__ == "__main__":
    main()
