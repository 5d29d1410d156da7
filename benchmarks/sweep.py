"""`sweep` against SciPy's vectorised bracketing solver, on the same three roots."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy.optimize.elementwise import find_root

import numeric
from benchmarks.harness import Row, best_time

SIZE = 10**6
Array = np.ndarray


def ours(m: Array, delta: Array, b: Array, a: Array) -> tuple[Array, ...]:
    found = numeric.sweep(m=m, delta=delta, norm_b=b, a=a)
    return found.v_star, found.lambda_star, found.lambda_sharp


def theirs(m: Array, delta: Array, b: Array, a: Array, tuned: bool) -> tuple[Array, ...]:
    """Each root by its logarithm, in one bracket that suits every setting.

    An equation is `left - right` as the paper has it or, if `tuned`, `log(left/right)`, nearly a line.
    """

    def cubic(v: Array, m: Array, L: Array) -> tuple[Array, Array]:
        return m / 4 * v**3, L * v + 1

    def rls(lam: Array, a: Array, v: Array) -> tuple[Array, Array]:
        return a * lam**2.5, 128 * v * (lam + 1)

    def parzen(distance: Array, m: Array, b: Array, a: Array, v: Array) -> tuple[Array, Array]:
        lam, g = np.maximum(b - 1, 0) / m + distance, np.maximum(1 - b, 0) + m * distance
        return a * lam**2.5, 128 * v * (lam + 1) + 4 * b**2 * (g + m * lam) / g**3

    def root(sides: Callable[..., tuple[Array, Array]], *args: Array) -> Array:
        def function(x: Array, *args: Array) -> Array:
            left, right = sides(np.exp(x), *args)
            return np.log(left / right) if tuned else left - right

        return np.exp(find_root(function, (-75.0, 75.0), args=args, tolerances={"xatol": 1e-13}).x)

    v = root(cubic, m, np.log(4 * m) - np.log(delta))
    return v, root(rls, a, v), np.maximum(b - 1, 0) / m + root(parzen, m, b, a, v)


def run() -> Iterator[Row]:
    random = np.random.default_rng(0)
    for title, (sizes, failures, norms) in {"usual": (9, 6, 3), "extreme": (30, 300, 30)}.items():
        m = np.floor(10 ** random.uniform(0, sizes, SIZE))
        delta, a = 10 ** -random.uniform(0.1, failures, SIZE), 10 ** random.uniform(-norms, norms, SIZE)
        setting = (m, delta, (m - 1) * random.random(SIZE), a)
        tracemalloc.start()
        mine = ours(*setting)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        seconds = best_time(partial(ours, *setting))
        for tuned, form in ((False, "as printed"), (True, "in logarithms")):
            start = time.perf_counter()
            answers = theirs(*setting, tuned)
            taken = time.perf_counter() - start
            np.testing.assert_allclose(mine, answers, rtol=1e-12)
            yield Row(
                f"`sweep`, 10⁶ {title} settings",
                seconds,
                f"SciPy `find_root`, equations {form}",
                taken,
                "20×, 300 MB",
                f"{peak / 1e6:.0f} MB at the peak",
            )
