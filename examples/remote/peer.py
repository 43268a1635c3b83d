"""A peer of `rouse run --remote ipc://PATH` with nothing but Python's own library.

As a program it is a control rule for any layout: stations and sinks work twice as long on every tenth load.
"""

import json
import socket
import struct
import sys
import time
from typing import Any, Iterator

Message = dict[str, Any]


class Peer:
    """NNG's pair protocol on a Unix socket: a greeting, and then a mark and a length before each message."""

    def __init__(self, url: str) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        deadline = time.monotonic() + 60
        while self.socket.connect_ex(url.removeprefix("ipc://")) and time.monotonic() < deadline:
            time.sleep(0.02)
        self.incoming = self.socket.makefile("rb")
        self.socket.sendall(b"\0SP\0\0\x10\0\0")
        self.incoming.read(8)

    def send_bytes(self, data: bytes) -> None:
        self.socket.sendall(struct.pack(">BQ", 1, len(data)) + data)

    def send(self, **message: Any) -> None:
        self.send_bytes(json.dumps(message).encode())

    def __iter__(self) -> Iterator[Message]:
        """Its messages, up to and with the run's `end`."""
        while head := self.incoming.read(9):
            message = json.loads(self.incoming.read(struct.unpack(">BQ", head)[1]))
            yield message
            if message["type"] == "end":
                self.close()
                return

    def close(self) -> None:
        self.incoming.close()
        self.socket.close()


def main() -> None:
    peer = Peer(sys.argv[1])
    peer.send(type="hello", format=1, rules=["service"])
    for message in peer:
        if message["type"] == "request":
            factor = 2 if message["load"]["number"] % 10 == 0 else 1
            peer.send(type="answer", time=message["time"], duration=factor * message["drawn"])


if __name__ == "__main__":
    main()
