"""The one place that sets Arb's working precision."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from flint import ctx

_lock = RLock()


@contextmanager
def arb_precision(bits: int) -> Iterator[None]:
    """Run a block at `bits` of precision. The setting is process-wide, so threads take turns."""
    with _lock, ctx.workprec(bits):
        yield
