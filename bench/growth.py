"""Runs each kind of model at a usual size and at ten times that. usage: growth.py BUILD_FOLDER [WORD]

In each case the work is in proportion to the size. WORD chooses the cases that have it in their name.
"""
import contextlib
import json
import math
import random
import sys
import tempfile
from pathlib import Path
from typing import Callable

from compare import print_row
from pilgrim import model as pilgrim_model
from traffic import cpu_and_megabytes, cpu_seconds

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
STORE = str(EXAMPLES / "conveyor/corrugated-store.yaml")
LAYOUT_HEAD = """loads: {box: {length: 0.5 m, width: 0.4 m, height: 0.3 m}}
types:
  roller: {kind: roller, length: 5 m, speed: 1 m/s, accel: 1 m/s2, gap: 0.1 m}
  belt: {kind: belt, length: 5 m, speed: 1 m/s, accel: 1 m/s2, gap: 0.1 m}
"""


def run(name: str, text: str, *options: str) -> list[str]:
    Path(name).write_text(text, encoding="utf-8")
    return ["run", name, *options]


def layout(equipment: list[str], flow: list[str], until: float, *options: str) -> list[str]:
    text = LAYOUT_HEAD + "equipment:\n" + "".join(f"- {{{each}}}\n" for each in equipment) + f"flow: {flow}\n"
    return run("plant.yaml", text, "--until", f"{until}s", *options)


def lines(count: int) -> list[str]:
    """Lines side by side, each with its own source and sink."""
    each = f"[1..{count}]"
    equipment = [f"id: 'in{each}', kind: source, load: box, every: exp(5 s)", f"id: 'belt{each}', type: belt"]
    equipment += [f"id: 'queue{each}', type: roller", f"id: 'out{each}', kind: sink, time: 4 s"]
    return layout(equipment, ["in[i] -> belt[i] -> queue[i] -> out[i]"], 7200)


def store(lanes: int, *options: str) -> list[str]:
    """The lanes are as full at any size. Each load weighs them all, so the run is no longer."""
    equipment = ["id: in, kind: source, load: box, every: exp(9 s), to: 'lane[*]'"]
    equipment += [f"id: 'lane[1..{lanes}]', type: roller, store: true, dwell: {30 * lanes} s", "id: exit, type: roller"]
    equipment += ["id: out, kind: sink, time: 2 s, call_from: 'lane[*]', call_ahead: 3"]
    return layout(equipment, ["in -> lane[*] -> exit -> out"], 200_000, *options)


def sorter(doors: int) -> list[str]:
    each = f"[1..{doors}]"
    equipment = [f"id: in, kind: source, load: box, every: exp(2 s), to: {[f'door{n + 1}' for n in range(doors)]}"]
    equipment += [f"id: loop, kind: sorter, loop: true, length: {4 * doors + 8} m, speed: 2 m/s, cell: 0.8 m"]
    equipment += ["id: feed, type: roller", "id: induct, kind: induct, along: loop, position: 1 m"]
    equipment += [f"id: 'exit{each}', kind: divert, along: loop, position: 4 m, pitch: 4 m"]
    equipment += [f"id: 'chute{each}', type: roller", f"id: 'door{each}', kind: sink, time: 5 s"]
    return layout(equipment, ["in -> feed -> induct", "exit[i] -> chute[i] -> door[i]"], 5000 * doors)


def schedule(rows: int) -> list[str]:
    Path("orders.csv").write_text("time (s),order,count\n" + "".join(f"{20 * n},order {n},5\n" for n in range(rows)))
    equipment = ["id: in, kind: source, load: box, schedule: orders.csv", "id: feed, type: roller"]
    return layout([*equipment, "id: out, kind: sink, time: 2 s, setup: 3 s"], ["in -> feed -> out"], 20 * rows)


def city(junctions: int) -> list[str]:
    """Trips of a few blocks, at one density."""
    side = round(math.sqrt(junctions))
    grid = ["--grid", "--grid.number", str(side), "--grid.length", "200", "--default-junction-type", "traffic_light"]
    cpu_seconds(["netgenerate", *grid, "--alphanumerical-ids", "false", "--output-file", "a.net.xml"])
    draws = random.Random(1)
    trips = []
    for number in range(100 * junctions):
        x, y = draws.randrange(side - 1), draws.randrange(side)
        to_x, to_y = (x + draws.randint(-3, 3)) % (side - 1), (y + draws.randint(-3, 3)) % side
        to_x, to_y = (to_x if abs(to_x - x) < 4 else x), (to_y if abs(to_y - y) < 4 else y)
        ends = f'from="{x}/{y}to{x + 1}/{y}" to="{to_x + 1}/{to_y}to{to_x}/{to_y}"'
        trips.append(f'<trip id="{number}" depart="{36 * number / junctions:.2f}" {ends}/>\n')
    Path("a.rou.xml").write_text("<routes>\n" + "".join(trips) + "</routes>\n")
    files = '<net-file value="a.net.xml"/><route-files value="a.rou.xml"/>'
    return run("a.sumocfg", f"<configuration>{files}</configuration>")


def pilgrim_row(stations: int) -> list[str]:
    nodes = [f'top({n}): queue("Q", none, {n + 1});' for n in range(2, 2 + 2 * stations, 2)]
    nodes += [f'top({n}): serv("S", 1, none, expo, 0.7, zero, zero, {n + 1});' for n in range(3, 3 + 2 * stations, 2)]
    last = 2 + 2 * stations
    source = 'ag("In", 1, none, expo, 1, zero, zero, 2);'
    return run("model.c", pilgrim_model(last, 30_000, source, [*nodes, f'top({last}): term("Out");']))


def simnet_row(stations: int) -> list[str]:
    nodes = "".join(f"Q{n} *Q:\nF{n} *F;;EX(0.7):\n" for n in range(stations))
    return run("model.sim", "IN *S;EX(1):\n" + nodes, "--until", "30000")


CASES: dict[str, tuple[int, Callable[[int], list[str]]]] = {
    "Conveyor lines": (50, lines),
    "Lanes of a store": (40, store),
    "Lanes of a store under reserve": (40, lambda size: store(size, "--set", "control.admit=reserve")),
    "Doors of a sorter": (20, sorter),
    "Rows of a schedule": (5000, schedule),
    "Hours of the board store": (80, lambda size: ["run", STORE, "--until", f"{size}h"]),
    "Hours in a report": (8, lambda size: ["run", STORE, "--until", f"{size}h", "--report", "page.html"]),
    "Runs of a study": (20, lambda size: ["study", STORE, "--runs", str(size), "--journal", f"{size}.runs"]),
    "Junctions of a city": (100, city),
    "Stations in Pilgrim": (25, pilgrim_row),
    "Stations in SIMNET II": (25, simnet_row),
    "Stocks that flow into one": (200, lambda size: ["--boards", str(size)]),
}


def measure(build: Path, words: list[str]) -> tuple[float, float]:
    rouse = build / ("bench/cooling" if words[0] == "--boards" else "cli/rouse")
    if words[1].endswith(".c"):
        cpu_seconds([rouse, "check", words[1]])  # compiles it
    cost = cpu_and_megabytes([rouse, *words, "--json", "out.json"], Path())
    assert json.loads(Path("out.json").read_text(encoding="utf-8"))["status"] == "ok"
    Path(words[-1] if words[-1].endswith(".runs") else "out.json").unlink()
    return cost


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    build = Path(sys.argv[1]).resolve()
    print_row("\nTen times the size", "From", "CPU s", "Times the CPU", "Peak MB")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, (size, prepare) in CASES.items():
            if "".join(sys.argv[2:]) in name:
                (cpu, memory), (more_cpu, more_memory) = (measure(build, prepare(size * times)) for times in (1, 10))
                cells = [f"{cpu:.2f}, {more_cpu:.2f}", f"{more_cpu / cpu:.1f}", f"{memory:.0f}, {more_memory:.0f}"]
                print_row(name, f"{size:,}", *cells)


if __name__ == "__main__":
    main()
