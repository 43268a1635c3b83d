"""Round trips a second between a run and its controller in another process, beside the same rule in its own."""

import json
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GATE = Path(__file__).parents[1] / "examples/remote/gate.yaml"
RUN = ["run", str(GATE), "--until", "48h", "--json", "-"]


def timed(command: list[str]) -> tuple[float, int]:
    """Wall seconds, since the two processes wait for each other; and the round trips."""
    started = time.perf_counter()
    output = subprocess.run(command, check=True, capture_output=True).stdout
    return time.perf_counter() - started, json.loads(output).get("remote", {}).get("round_trips", 0)


def main() -> None:
    build = Path(sys.argv[1])
    controller = str(build / "examples/remote/gate-control")
    with socket.create_server(("127.0.0.1", 0)) as finder:
        port = finder.getsockname()[1]
    print(f"{'in process':<12}{timed([controller, *RUN])[0]:8.3f} s")
    with tempfile.TemporaryDirectory() as folder:
        for url in f"ipc://{folder}/socket", f"tcp://127.0.0.1:{port}":
            with subprocess.Popen([controller, url]):
                seconds, trips = timed([str(build / "cli/rouse"), *RUN, "--remote", url])
            print(f"{url[:3]:<12}{seconds:8.3f} s {trips / seconds:10,.0f} round trips a second")


if __name__ == "__main__":
    main()
