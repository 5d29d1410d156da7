"""`solve`, certified, against `mpmath.findroot` on the same three roots from a start that has 6 digits."""

from collections.abc import Iterator
from functools import partial

import mpmath

import numeric
from benchmarks.harness import Row, best_time, command_time

# m, δ, b, a: an ordinary sample, a small one, a large a, and λ# a hair above the barrier.
SETTINGS = [
    ("1237", "0.05", "200", "1"),
    ("13", "0.1", "7.5", "2"),
    ("971", "0.01", "0.5", "1e6"),
    ("1000000000039", "1e-9", "3e11", "1e30"),
]


def ours(digits: int) -> list[tuple[mpmath.mpf, ...]]:
    found = [numeric.solve(m=m, delta=delta, norm_b=b, a=a, digits=digits) for m, delta, b, a in SETTINGS]
    return [(one.v_star, one.lambda_star, one.lambda_sharp) for one in found]


def findroot_roots(setting: tuple[str, ...], starts: tuple[float, ...]) -> tuple[mpmath.mpf, ...]:
    """The three roots, from the polynomials, with both of the secant's first points close."""
    m, delta, b, a = map(mpmath.mpf, setting)
    L, barrier = mpmath.log(4 * m / delta), (b - 1) / m

    def near(function: object, start: float) -> mpmath.mpf:
        return mpmath.findroot(function, (start * (1 + 1e-6), start * (1 - 1e-6)), verify=False)

    v = near(lambda v: m / 4 * v**3 - L * v - 1, starts[0])
    W = 128 * v
    star = near(lambda s: a * s**5 - W * (s * s + 1), starts[1] ** 0.5) ** 2

    def slope(clearance: mpmath.mpf) -> mpmath.mpf:
        lam, g = barrier + clearance, m * clearance
        return (a * lam**2 * mpmath.sqrt(lam) - W * (lam + 1)) * g**3 - 4 * b**2 * (g + m * lam)

    return v, star, barrier + near(slope, starts[2])


def theirs(digits: int, starts: list[tuple[float, ...]]) -> list[tuple[mpmath.mpf, ...]]:
    with mpmath.workdps(digits):
        return list(map(findroot_roots, SETTINGS, starts))


def run() -> Iterator[Row]:
    rough = [numeric.solve(m=m, delta=delta, norm_b=b, a=a) for m, delta, b, a in SETTINGS]
    starts = [tuple(map(float, (s.v_star, s.lambda_star, s.lambda_sharp - s.barrier))) for s in rough]
    for digits in (50, 1000, 10_000):
        with mpmath.workdps(digits):
            for mine, peers in zip(ours(digits), theirs(digits, starts), strict=True):
                for x, y in zip(mine, peers, strict=True):
                    if abs(x / y - 1) > mpmath.mpf(10) ** (3 - digits):
                        raise RuntimeError(f"the roots disagree at {digits} digits")
        yield Row(
            f"`solve`, {digits:,} digits",
            best_time(partial(ours, digits), repeats=30) / len(SETTINGS),
            "`mpmath.findroot`",
            best_time(partial(theirs, digits, starts), repeats=30) / len(SETTINGS),
            "2×",
            "ours also certifies the roots and rounds the bounds",
        )
    arguments = ("bound", "--m", "1000", "--norm-b", "200", "--a", "1")
    yield Row("`parzen bound`", command_time("parzen", *arguments), target="1 s")
