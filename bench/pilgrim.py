"""Times Pilgrim models, and an M/M/1 customer beside SystemC's. usage: pilgrim.py BUILD_FOLDER"""
import contextlib
import sys
import tempfile
from pathlib import Path

from compare import ROUNDS, children_cpu_seconds, json_from, median_of, print_row, workload_ns

CUSTOMERS = 3_000_000
EVENTS = 6_000_000
QUEUE_LENGTHS = [10, 1_000_000]
NODE_COUNTS = [10, 1_000]
PRIORITIES = 100


def model(highest_node: int, horizon: float, setup: str, nodes: list[str]) -> str:
    lines = ["#include <Pilgrim.h>", "forward", "{"]
    lines += [f'modbeg("Bench", {highest_node}, {horizon}, 1, none, none, none, none, 2);', setup]
    lines += ["network(dummy, dummy)", "{", *(f"{node} place;" for node in nodes), "fault(123);", "}"]
    return "\n".join([*lines, 'modend("report.txt", 1, 30, none);', "return 0;", "}", ""])


def single_queue() -> str:
    nodes = [
        'top(2): queue("Queue", none, 3);',
        'top(3): serv("Server", 1, none, expo, 1, zero, zero, 4);',
        'top(4): term("Done");',
    ]
    return model(4, CUSTOMERS / 0.9, 'ag("Arrivals", 1, none, expo, 1 / 0.9, zero, zero, 2);', nodes)


def ring(stations: int, population: int, order: str, busy: float) -> str:
    """Transacts circle through stations of a queue and a server. `busy` servers are at work, on average."""
    nodes = [f'top(2): creat("Charge", 1, {population}, none, 3, 4);', 'top(4): term("Started");']
    nodes.append(f'top(3): key("Deal", 10 + 2 * (addr[3]->na % {stations}));')
    for station in range(stations):
        queue, following = 10 + 2 * station, 10 + 2 * ((station + 1) % stations)
        rank = f"t->pr = (int)({PRIORITIES} * rundum());" if order == "prty" else ""
        nodes.append(f'top({queue}): queue("Queue", {order}, {queue + 1}); {rank}')
        nodes.append(f'top({queue + 1}): serv("Server", 1, none, expo, 1, zero, zero, {following});')
    horizon = EVENTS / (2 * busy)
    return model(10 + 2 * stations, horizon, f'ag("Start", 1, none, none, {1000 * horizon}, zero, zero, 2);', nodes)


def timed_run(rouse: Path, counted_types: set[str], *options: str) -> tuple[float, int]:
    """CPU seconds of the whole command, and the entries into nodes of those types."""
    before = children_cpu_seconds()
    nodes = json_from(rouse, "run", "model.c", "--json", "-", *options)["results"]["nodes"]
    entries = sum(node["count"] for node in nodes.values() if node["type"] in counted_types)
    return children_cpu_seconds() - before, entries


def entry_ns(rouse: Path, counted_types: set[str]) -> float:
    """A run that ends at once is taken off, so that starting the model and filling its queues do not count."""
    start_seconds, start_entries = timed_run(rouse, counted_types, "--until", "0.001")
    seconds, entries = timed_run(rouse, counted_types)
    return 1e9 * (seconds - start_seconds) / (entries - start_entries)


def cost_ns(rouse: Path, source: str, counted_types: set[str]) -> float:
    Path("model.c").write_text(source, encoding="utf-8")
    timed_run(rouse, counted_types, "--until", "0.001")  # compiles it
    return median_of(lambda: entry_ns(rouse, counted_types))


def compare_single_queue(rouse: Path, peer: Path) -> None:
    ours = cost_ns(rouse, single_queue(), {"term"})
    theirs = median_of(lambda: workload_ns(peer, f"mm1 {CUSTOMERS}"))
    print_row("Pilgrim", "Rouse", "SystemC", "Times the cost")
    print_row("M/M/1 customer", f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}")


def time_growth(rouse: Path, models: dict[str, str]) -> None:
    costs = {name: cost_ns(rouse, source, {"queue", "serv"}) for name, source in models.items()}
    smallest = next(iter(costs.values()))
    for name, cost in costs.items():
        print_row(name, f"{cost:.1f}", f"{cost / smallest:.2f}")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    build = Path(sys.argv[1]).resolve()
    rouse = build / "cli/rouse"
    print(f"\nCPU ns, median of {ROUNDS} runs\n")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        compare_single_queue(rouse, build / "bench/systemc-peer")
        print()
        print_row("Entry into a node", "ns each", "Growth")
        for order, name in (("none", "FIFO"), ("prty", "prty")):
            time_growth(rouse, {f"{name} queue of {size:,}": ring(1, size, order, 1) for size in QUEUE_LENGTHS})
        time_growth(rouse, {f"Ring of {n:,} nodes": ring(n // 2, n // 2, "none", n / 4) for n in NODE_COUNTS})


if __name__ == "__main__":
    main()
