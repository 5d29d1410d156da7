"""The smallest sample at which a bound reaches a given error."""

from collections.abc import Callable
from dataclasses import dataclass

from flint import arb, fmpq

from numeric.bounds.balls import is_at_most, settle
from numeric.bounds.compiled import Values
from numeric.bounds.inputs import MAX_EXPONENT, Number, read, shown
from numeric.bounds.minima import MINIMA
from numeric.bounds.solution import wrapped
from numeric.tables import Rows, as_html, as_text
from theory.errors import InputError

MAX_SIZE = 10**MAX_EXPONENT


@dataclass(frozen=True, repr=False)
class SampleSizes:
    """The smallest m at which each bound reaches `error`. `rls_tight` is None unless C_k = 1."""

    error: str
    norm_b: str
    rls: int
    parzen: int
    rls_tight: int | None

    def as_dict(self) -> dict[str, object]:
        sizes = {name: str(size) for name, size in self._sizes().items()}
        return {"error": self.error, "sample_size": sizes, "sample_size_notes": self._notes()}

    def _sizes(self) -> dict[str, int]:
        return {name: size for name in MINIMA if (size := getattr(self, name)) is not None}

    def _rows(self) -> Rows:
        return [{"bound": name, "smallest m": f"{size:,}"} for name, size in self._sizes().items()]

    def _notes(self) -> list[str]:
        return [
            f"From these sizes on, each bound on the squared error is at most {self.error}, "
            "with probability 1 − δ.",
            f"For parzen, which is the scaled estimator, ‖B‖ is held at {self.norm_b}. On real data it grows "
            "with m, so that size is a best case.",
        ]

    def __repr__(self) -> str:
        return f"{as_text(self._rows())}\n\n{wrapped(self._notes())}"

    def _repr_html_(self) -> str:
        return as_html(self._rows(), self._notes())


def sample_sizes(
    error: Number,
    *,
    a: Number,
    norm_b: Number = 0,
    delta: Number = "0.05",
    M: Number = 1,
    c_v: Number = 1,
    C_k: Number = 1,
) -> SampleSizes:
    """The smallest m at which each bound, at its best λ, is at most the squared `error`.

    `norm_b` is held fixed as m grows. The other arguments are those of `solve`.
    """
    values = read(error=error, norm_b=norm_b, a=a, delta=delta, M=M, c_v=c_v, C_k=C_k)
    return SampleSizes(
        error=shown(values["error"]),
        norm_b=shown(values["b"]),
        rls=_smallest("rls", values),
        parzen=_smallest("parzen", values, least=int(values["b"].ceil()) + 1),
        rls_tight=_smallest("rls_tight", values) if values["C_k"] == 1 else None,
    )


def _smallest(name: str, values: Values, least: int = 1) -> int:
    def probe(m: int) -> tuple[bool, fmpq]:
        def attempt(bits: int, slack: int) -> tuple[bool, fmpq] | None:
            value = MINIMA[name]({**values, "m": fmpq(m)}, bits, slack)
            reached = is_at_most(value, values["error"])
            return None if reached is None else (reached, arb(value - values["error"]).mid().fmpq())

        return settle(attempt, m.bit_length() + 16)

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
