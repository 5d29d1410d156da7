"""Counts work done, so that a search stops at the same place on every run and every machine.

A unit is one operation on a ball, about a microsecond.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from math import inf
from typing import Any, ParamSpec, TypeVar

from numeric.precision import arb_precision
from theory.errors import ParzenError

P = ParamSpec("P")
T = TypeVar("T")


class Exhausted(ParzenError):
    """The allowance of work is spent."""


@dataclass
class Session:
    spent: float = 0
    limit: float = inf
    stopped: bool = False
    memory: dict[Any, Any] = field(default_factory=dict)
    """Results that cost work. They are forgotten between claims, so that one claim cannot affect the next."""

    def exhaust(self) -> None:
        """End the present allowance at its next piece of work. Another thread may call this."""
        self.stopped = True


_sessions = [Session()]


def current() -> Session:
    return _sessions[-1]


@contextmanager
def session() -> Iterator[None]:
    """Start afresh. Threads take turns, as they must for Arb's precision."""
    with arb_precision(128):
        _sessions.append(Session())
        try:
            yield
        finally:
            _sessions.pop()


@contextmanager
def allowance(units: float) -> Iterator[None]:
    """Abandon the block once it has done `units` of work."""
    now = current()
    outer = now.limit
    now.limit = min(outer, now.spent + units)
    try:
        yield
    except Exhausted:
        if outer < inf and (now.spent > outer or now.stopped):
            raise
    finally:
        now.limit = outer


def spend(units: float) -> None:
    now = _sessions[-1]
    now.spent += units
    if now.spent > now.limit or (now.stopped and now.limit < inf):
        raise Exhausted("the allowance of work is spent")


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """Keep a function's results for the rest of the session."""

    @wraps(function)
    def recall(*args: P.args, **kwargs: P.kwargs) -> T:
        memory, key = _sessions[-1].memory, (function, args, *kwargs.items())
        if key not in memory:
            memory[key] = function(*args, **kwargs)
        return memory[key]

    return recall
