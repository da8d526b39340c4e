"""The two apps, each in a process of its own on loopback."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

from tests import servers


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def cpu_seconds(self) -> float:
        """So far, with that of the processes that it has started."""
        process = psutil.Process(self.pid)
        return float(sum(sum(p.cpu_times()[:2]) for p in [process, *process.children()]))


@contextmanager
def playground() -> Iterator[Server]:
    port = servers.free_port()
    with servers.playground(port) as process:
        yield Server(port, process.pid)


@contextmanager
def baseline() -> Iterator[Server]:
    port = servers.free_port()
    with servers.process(["-m", "benchmarks.baseline", port], port) as process:
        yield Server(port, process.pid)
