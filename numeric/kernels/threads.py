"""Spread independent blocks of work over the cores that BLAS is allowed to use.

Taking BLAS's allowance as our own means that `threadpoolctl`, `OMP_NUM_THREADS` and joblib's
workers limit us too, and that a nested call runs in the thread that made it.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Block = TypeVar("Block")
Result = TypeVar("Result")

_borrowed = Lock()


@cache
def _blas() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  SciPy has a BLAS of its own, which is found only once it is loaded.

    return ThreadpoolController().select(user_api="blas")


def _allowances() -> list[int]:
    return [library["num_threads"] for library in _blas().info()] or [os.cpu_count() or 1]


def thread_count() -> int:
    """How many threads a call made now may use."""
    return min(_allowances())


@contextmanager
def borrowed_cores(wait: bool = False) -> Iterator[int]:
    """Hold BLAS to one thread, and give the number that it had.

    The limit is process-wide, and `threadpoolctl` lets only the thread that set it lift it. So a caller
    that finds the cores taken gets one thread, and the limit may end before it does. A caller that is not
    nested in another may `wait` for its turn instead.
    """
    if _borrowed.acquire(blocking=wait):
        try:
            if max(allowances := _allowances()) > 1:
                with _blas().limit(limits=1):
                    yield min(allowances)
                return
        finally:
            _borrowed.release()
    yield 1


def map_blocks(
    work: Callable[[Block], Result],
    blocks: Sequence[Block],
    finished: Callable[[Block], None] = lambda block: None,
) -> list[Result]:
    """`work(block)` for each block, in order. `finished(block)` runs in the caller's thread."""

    def collect(results: Iterator[Result]) -> list[Result]:
        collected = []
        for block, result in zip(blocks, results, strict=True):
            collected.append(result)
            finished(block)
        return collected

    if len(blocks) < 2:
        return collect(map(work, blocks))
    with borrowed_cores() as threads:
        if threads == 1:
            return collect(map(work, blocks))
        pool = ThreadPoolExecutor(threads)
        try:
            return collect(pool.map(work, blocks))
        finally:
            pool.shutdown(cancel_futures=True)


def spans(start: int, stop: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size` that cover range(start, stop)."""
    size = max(size, 1)
    return [slice(first, min(first + size, stop)) for first in range(start, stop, size)]
