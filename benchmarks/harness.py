"""How every benchmark takes a time and reports it."""

import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Row:
    """One job: our seconds, and a peer's on the same input where there is a peer."""

    job: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    target: str = ""
    note: str = ""


def best_time(job: Callable[[], object], repeats: int = 5, patience: float = 3.0) -> float:
    """The least wall time of up to `repeats` runs. No run starts after `patience` seconds."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < patience:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def command_time(program: str, *arguments: str, repeats: int = 3, status: int = 0) -> float:
    """The least wall time of an installed program, start-up included."""

    def run() -> None:
        done = subprocess.run([Path(sys.executable).with_name(program), *arguments], capture_output=True)
        if done.returncode != status:
            raise RuntimeError(f"{program} {arguments} exited {done.returncode}: {done.stderr.decode()}")

    return best_time(run, repeats, patience=15)
