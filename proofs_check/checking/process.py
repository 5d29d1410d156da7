"""Starts and ends a worker: a copy of this process where that is safe, and otherwise a new interpreter."""

import gc
import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import IO, Protocol

_OPEN_FILES = "/proc/self/fd"
_THREADS = "/proc/self/task"


class Worker(Protocol):
    questions: IO[bytes]
    answers: IO[bytes]

    def end(self) -> None:
        """Kill the process and wait for it."""


def start() -> Worker:
    # A copy needs no imports, and so starts many times faster.
    return _Copy() if _may_be_copied() else _Fresh()


def _may_be_copied() -> bool:
    """A copy would inherit the locks that other threads hold, and `threading` does not see every thread."""
    return sys.platform == "linux" and os.path.isdir(_THREADS) and len(os.listdir(_THREADS)) == 1


class _Fresh:
    def __init__(self) -> None:
        # It imports from where this process does, and never from a folder that only it would look in.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "proofs_check.checking.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(path or os.curdir for path in sys.path)},
        )
        assert self._process.stdin and self._process.stdout
        self.questions, self.answers = self._process.stdin, self._process.stdout

    def end(self) -> None:
        self._process.kill()
        self._process.communicate()


class _Copy:
    def __init__(self) -> None:
        from proofs_check.checking.worker import serve

        (its_input, to_it), (from_it, its_output) = os.pipe(), os.pipe()
        self._pid = os.fork()
        if self._pid == 0:
            try:
                _let_go(keep=(its_input, its_output))
                serve(os.fdopen(its_input, "rb"), os.fdopen(its_output, "wb"))
            finally:
                os._exit(1)
        os.close(its_input)
        os.close(its_output)
        self.questions: IO[bytes] = os.fdopen(to_it, "wb")
        self.answers: IO[bytes] = os.fdopen(from_it, "rb")

    def end(self) -> None:
        # If the caller ignores SIGCHLD, the system clears the process away by itself.
        with suppress(ProcessLookupError, ChildProcessError):
            os.kill(self._pid, signal.SIGKILL)
            os.waitpid(self._pid, 0)
        self.answers.close()
        with suppress(BrokenPipeError):
            self.questions.close()


def _let_go(keep: tuple[int, int]) -> None:
    """Make sure that a copy runs none of the caller's finalisers or handlers, and holds none of its files."""
    gc.freeze()
    sys.settrace(None)
    sys.setprofile(None)
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in map(int, os.listdir(_OPEN_FILES)):
        if descriptor not in keep:
            os.dup2(nowhere, descriptor)
