"""The smallest sample at which a bound reaches a given error."""

from collections.abc import Callable

from flint import arb, fmpq

from numeric.bounds.balls import is_at_most, settle
from numeric.bounds.inputs import MAX_EXPONENT, Number, read
from numeric.bounds.minima import MINIMA
from theory.errors import InputError

MAX_SIZE = 10**MAX_EXPONENT


def sample_size(
    error: Number,
    *,
    a: Number,
    bound: str = "rls",
    norm_b: Number = 0,
    delta: Number = "0.05",
    M: Number = 1,
    c_v: Number = 1,
    C_k: Number = 1,
) -> int:
    """The smallest m at which `bound`, at its best λ, is at most the squared `error`.

    `bound` is "rls", "parzen" or "rls_tight". Only "parzen" depends on `norm_b`, which is held fixed. On
    real data it grows with m, so that answer is a best case.
    """
    name = str(bound).replace("-", "_")
    if name not in MINIMA:
        raise InputError(f"there is no bound called {bound!r}. Choose from {', '.join(MINIMA)}.")
    values = read(error=error, norm_b=norm_b, a=a, delta=delta, M=M, c_v=c_v, C_k=C_k)
    if name == "rls_tight" and values["C_k"] != 1:
        raise InputError("rls_tight needs a Gaussian kernel. Leave C_k at 1.")

    def probe(m: int) -> tuple[bool, fmpq]:
        def attempt(bits: int, slack: int) -> tuple[bool, fmpq] | None:
            value = MINIMA[name]({**values, "m": fmpq(m)}, bits, slack)
            reached = is_at_most(value, values["error"])
            return None if reached is None else (reached, arb(value - values["error"]).mid().fmpq())

        return settle(attempt, m.bit_length() + 16)

    least = int(values["b"].ceil()) + 1 if name == "parzen" else 1
    size = _first_reached(probe, least)
    if size is None:
        raise InputError(
            f"{name} needs more than the limit of 1e{MAX_EXPONENT} points. Ask for a larger error."
        )
    return size


def _first_reached(probe: Callable[[int], tuple[bool, fmpq]], least: int) -> int | None:
    """Every bound falls as m grows. `probe` says if one is reached, and roughly how far above it is."""
    low, high = least - 1, least
    while not probe(high)[0]:
        if high >= MAX_SIZE:
            return None
        low, high = high, min(2 * high**2, MAX_SIZE)

    seen: list[tuple[int, fmpq]] = []
    while high - low > 1:
        middle = (low + high) // 2
        if high > 4 * low > 0:
            middle = 1 << (low.bit_length() + high.bit_length() - 1) // 2
        elif len(seen) > 1 and seen[-1][1] != seen[-2][1]:
            # Halving alone would take a probe for each bit of m, and a secant takes a dozen in all.
            (before, was), (last, now) = seen[-2:]
            guess = int((last - now * (last - before) / (now - was)).floor())
            if low <= guess <= high:
                middle = min(max(guess, low + 1), high - 1)
        reached, excess = probe(middle)
        seen.append((middle, excess))
        low, high = (low, middle) if reached else (middle, high)
    return high
