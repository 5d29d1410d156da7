"""`simulate`: how often each bound holds, and how far it is from the truth, as the sample grows."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import partial

import numpy as np

from numeric.bounds.inputs import Number, read
from numeric.bounds.solution import solve, wrapped
from numeric.kernels.inputs import whole
from numeric.runs import Progress, run_all
from numeric.simulation.families import Finite
from numeric.simulation.problems import FAMILIES, Problem
from numeric.simulation.trials import Batch, Tally, fallback_lambda, run_batch
from numeric.tables import Rows, as_html, as_text
from theory.errors import InputError

SIZES = (10, 100, 1000, 10_000)
MAX_M = 10**7
MAX_FINITE_M = 10**15  # on finitely many points a sample is its counts, which floats hold exactly up to here
MAX_RUNS = 10**7
MIN_LAMBDA = 1e-10  # below this, rounding would show in the RLS solution
CONFIDENCE = 0.95
GAPS = ("D", "gap_spectral")


@dataclass(frozen=True)
class Outcome:
    """One bound at one sample size. Errors are squared L² distances, and means over the runs."""

    m: int
    bound: str
    error: float  # of the estimator that the bound speaks of
    standard_error: float | None  # of that mean
    expected: float | None  # the exact mean, where the Parzen sum has a fixed scale
    value: float | None  # of the bound
    beats_zero: bool | None  # whether the bound is below the error of predicting 0
    closest: float | None  # the largest ratio of error to bound on any run
    held: int | None
    runs: int
    held_low: float | None  # the Clopper–Pearson interval for the chance that the bound holds
    held_high: float | None
    lam: float | None
    scale: float | None


@dataclass(frozen=True, repr=False)
class Simulation:
    """An `Outcome` for each sample size and bound. `simulation["rls"]` lists those of one bound."""

    problem: Problem
    delta: float
    seed: int
    outcomes: tuple[Outcome, ...]

    def __getitem__(self, bound: str) -> list[Outcome]:
        if found := [outcome for outcome in self.outcomes if outcome.bound == bound]:
            return found
        raise KeyError(f"no bound is called {bound!r}. Choose from {', '.join(self.bounds)}.")

    @property
    def bounds(self) -> list[str]:
        return list(dict.fromkeys(outcome.bound for outcome in self.outcomes))

    def rows(self) -> Rows:
        """Every field, for a table writer or `pandas.DataFrame`."""
        return [asdict(outcome) for outcome in self.outcomes]

    def as_dict(self) -> dict[str, object]:
        """What `parzen simulate --json` prints. JSON has no infinity, so that is the string "inf"."""

        def plain(cell: object) -> object:
            return "inf" if cell == math.inf else cell

        return {
            "family": str(self.problem.family),
            "target": self.problem.target,
            "a": plain(_known(self.problem.a)),
            "zero_error": self.problem.zero_error,
            "delta": self.delta,
            "seed": self.seed,
            "rows": [{name: plain(cell) for name, cell in row.items()} for row in self.rows()],
            "notes": self.notes(),
        }

    def notes(self) -> list[str]:
        notes = [
            f"Each bound claims to hold with probability 1 − δ, for δ = {self.delta:g}. One that does not "
            "beat predicting 0 says nothing, however often it holds.",
            "D and gap_spectral bound the gap between Parzen windows and RLS, on every sample.",
        ]
        if math.isfinite(self.problem.a):
            return [
                *notes,
                "parzen_as_printed puts Theorem 4 beside the unscaled sum, for which it is false.",
            ]
        cause = "a is infinite, so the paper's bounds are too"
        if math.isnan(self.problem.a):
            cause = "a could not be decided for this target, so the paper's bounds are left blank"
        return [*notes, f"{cause}. No λ is best, and λ = 1/√m is used."]

    def summary(self) -> Rows:
        """The main columns, as they are printed."""
        return [
            {
                "m": one.m,
                "bound": one.bound,
                "error": one.error,
                "value": one.value,
                "beats 0": one.beats_zero,
                "held": None if one.held is None else f"{one.held}/{one.runs}",
                f"{CONFIDENCE:.0%} interval": _interval_text(one),
            }
            for one in self.outcomes
        ]

    def __repr__(self) -> str:
        return "\n\n".join([wrapped([repr(self.problem)]), as_text(self.summary()), wrapped(self.notes())])

    def _repr_html_(self) -> str:
        return as_html(self.summary(), [repr(self.problem), *self.notes()])


def simulate(
    problem: Problem | str = "circle",
    *,
    m: Number | Iterable[Number] = SIZES,
    repeats: int = 200,
    delta: Number = "0.05",
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Fit both methods to `repeats` samples of each size `m`, and set their true errors beside the bounds.

    `problem` is a `Problem`, or "circle", "gaussian" or "finite" for that family's example. The runs go to
    `jobs` processes (all cores by default) or to a Dask `scheduler`. The result depends on `seed` alone.
    """
    if not isinstance(problem, Problem):
        if not isinstance(problem, str) or problem not in FAMILIES:
            raise InputError(
                f"{problem!r} is not a problem. Choose from {', '.join(FAMILIES)}, or build one."
            )
        problem = FAMILIES[problem]()
    repeats, seed = whole(repeats, "repeats"), whole(seed, "seed", least=0)
    failure = float(read(delta=delta)["delta"])
    if not 0 < failure < 1:
        raise InputError("delta is too close to 0 or 1 for a float. Use one from 1e-300 to 1 − 1e-15.")
    sizes = _sizes(m, MAX_FINITE_M if isinstance(problem.family, Finite) else MAX_M)
    if repeats * len(sizes) > MAX_RUNS:
        raise InputError(f"that is more than the limit of {MAX_RUNS:,} runs. Split them over several seeds.")

    batches = [batch for size in sizes for batch in _batches(problem, size, repeats, failure)]
    task = partial(run_batch, problem, failure, seed)
    results = run_all(task, batches, jobs=jobs, scheduler=scheduler, progress=progress)
    grouped: dict[tuple[int, str], list[tuple[int, Tally]]] = {}
    for batch, result in zip(batches, results, strict=True):
        for bound, tally in result.items():
            grouped.setdefault((batch.m, bound), []).append((len(batch.runs), tally))
    outcomes = tuple(_outcome(problem, size, bound, parts) for (size, bound), parts in grouped.items())
    return Simulation(problem, failure, seed, outcomes)


def _sizes(given: Number | Iterable[Number], most: int) -> list[int]:
    listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    sizes = sorted({int(read(m=size)["m"]) for size in listed})
    if not sizes:
        raise InputError("m is empty. Give at least one sample size.")
    if sizes[-1] > most:
        raise InputError(
            f"m is past the limit of {MAX_M:.0e}, or {MAX_FINITE_M:.0e} on finitely many points. Use less."
        )
    return sizes


def _batches(problem: Problem, m: int, repeats: int, delta: float) -> list[Batch]:
    """Batches of a fraction of a second each. They never depend on the workers, so neither do the sums."""
    tight = fallback_lambda(m)
    if math.isfinite(problem.a):
        best = solve(m=m, norm_b=0, a=problem.a, delta=delta, digits=17)
        tight = float(best.lambda_tight)  # type: ignore[arg-type]
        if min(tight, float(best.lambda_star)) < MIN_LAMBDA:
            raise InputError(
                f"a = {problem.a:.3g} puts the best λ below {MIN_LAMBDA:g}, where RLS is too ill-conditioned "
                "for floats. Use a smoother target or a smaller sigma."
            )
    size = len(problem.eigenvalues)
    points = size if isinstance(problem.family, Finite) else m
    step = max(1, min(1000, 2 * 10**7 // (size * (points + 20 * size))))
    return [Batch(m, range(start, min(start + step, repeats)), tight) for start in range(0, repeats, step)]


def _outcome(problem: Problem, m: int, bound: str, parts: Sequence[tuple[int, Tally]]) -> Outcome:
    counts, columns = [count for count, _ in parts], np.array([tally for _, tally in parts])
    runs, held = sum(counts), sum(tally.held for _, tally in parts)
    error, value, lam, scale, within = map(float, np.average(columns[:, :5], axis=0, weights=counts))
    between = float(np.average((columns[:, 0] - error) ** 2, weights=counts))
    is_finite = math.isfinite(value)
    low, high = _interval(held, runs) if is_finite else (None, None)
    has_fixed_scale = bound in ("parzen_as_printed", "parzen_direct", "parzen_direct_best")
    return Outcome(
        m=m,
        bound=bound,
        error=error,
        standard_error=math.sqrt((within + between) / (runs - 1)) if runs > 1 else None,
        expected=problem.expected_error(m, scale) if has_fixed_scale else None,
        value=_known(value),
        beats_zero=None if bound in GAPS or math.isnan(value) else value < problem.zero_error,
        closest=max(tally.closest for _, tally in parts) if is_finite else None,
        held=held if is_finite else None,
        runs=runs,
        held_low=low,
        held_high=high,
        lam=_known(lam),
        scale=_known(scale),
    )


def _interval(held: int, runs: int) -> tuple[float, float]:
    """Clopper and Pearson's exact interval."""
    from scipy.special import betaincinv

    tail = (1 - CONFIDENCE) / 2
    low = float(betaincinv(held, runs - held + 1, tail)) if held else 0.0
    high = float(betaincinv(held + 1, runs - held, 1 - tail)) if held < runs else 1.0
    return low, high


def _interval_text(outcome: Outcome) -> str | None:
    """Rounded outwards."""
    if outcome.held_low is None or outcome.held_high is None:
        return None
    unit = 10 ** max(3, len(str(outcome.runs)) - 1)
    return (
        f"{math.floor(outcome.held_low * unit) / unit:.8g}–{math.ceil(outcome.held_high * unit) / unit:.8g}"
    )


def _known(value: float) -> float | None:
    return None if math.isnan(value) else value
