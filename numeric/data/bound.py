"""What the paper's bound says of a real sample."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from fractions import Fraction

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from numeric.bounds import solution
from numeric.bounds.inputs import Number, exact, read, read_digits, refusal, shown
from numeric.data.dataset import Dataset, as_labels, class_name
from numeric.data.digits import MOST_DIGITS, UNDERFLOW, agreed, relative_error
from numeric.data.gaps import Gap, gap_at, spectral_radius
from numeric.kernels.inputs import Floats, as_number, as_points, positive
from numeric.kernels.matrix import kernel_matrix
from numeric.kernels.norm import norm_b
from numeric.runs import Progress
from numeric.tables import Rows, as_html, as_text
from theory.errors import InputError

SMALLEST_LAMBDA = 1e-9
"""Below this, rounding could reach the digits shown of a gap."""

MEANINGS = {
    "norm_b": "‖B‖ = ‖K − I‖∞",
    "barrier": "(‖B‖ − 1)/m: Lemma 1 holds above this λ",
    "spectral_threshold": "the series converges exactly above this λ",
} | {name: meaning for name, meaning in solution.MEANINGS.items() if name != "barrier"}
_FROM_NORM_B = ("lambda_sharp", "parzen", "D", "S", "A", "gap_spectral")
_GAPS_LEGEND = (
    "Parzen against RLS: lemma_2 bounds coefficients, which is ‖c − ĉ‖∞. gap_spectral and D bound the "
    "squared difference of the two functions, whose mean and largest value on the sample are shown. "
    "lemma_2 and D hold only above the barrier."
)
_WITHOUT_A = (
    "λ*, λ# and Theorem 4 need a = ‖L_k^(−1/4) f_ρ‖², which depends on the true target f_ρ and on the "
    "distribution of x. No finite sample fixes it: targets that agree on every point have values of a up to "
    "∞. To see what follows from a value that you assume, give it with --a."
)


@dataclass(frozen=True, repr=False, eq=False)
class DataBound:
    """The fields of a `Solution` that the input determines, as floats. The others are None.

    Each is rounded to the digits that are known, and `decimals` has it as text.
    """

    m: int
    sigma: float
    norm_b: float
    barrier: float
    v_star: float
    decimals: Mapping[str, str]
    notes: tuple[str, ...]
    gaps: tuple[Gap, ...] = ()
    spectral_threshold: float | None = None
    lambda_star: float | None = None
    rls: float | None = None
    lambda_sharp: float | None = None
    parzen: float | None = None
    D: float | None = None
    S: float | None = None
    A: float | None = None
    gap_spectral: float | None = None
    lambda_tight: float | None = None
    rls_tight: float | None = None
    trivial: float | None = None
    no_better_than_trivial: tuple[str, ...] = ()
    assumed: Mapping[str, str] = field(default_factory=dict)
    """δ, a and the constants, as they were given."""
    data: Dataset | None = None

    def as_dict(self) -> dict[str, object]:
        """What `parzen bound FILE --json` prints."""
        return {
            "m": self.m,
            "sigma": repr(self.sigma),
            **self.assumed,
            **self.decimals,
            "no_better_than_trivial": list(self.no_better_than_trivial),
            "gaps": [asdict(gap) for gap in self.gaps],
            "notes": list(self.notes),
            **({} if self.data is None else {"data": self.data.as_dict()}),
        }

    def rows(self) -> Rows:
        return [
            {"name": name, "meaning": MEANINGS[name], "value": text} for name, text in self.decimals.items()
        ]

    def _heading(self) -> list[str]:
        given = {"m": self.m, "sigma": self.sigma, **self.assumed}
        account = [] if self.data is None else self.data.account()
        return [*account, ", ".join(f"{name} = {value}" for name, value in given.items())]

    def __repr__(self) -> str:
        parts = [solution.wrapped(self._heading()), as_text(self.rows())]
        if self.gaps:
            parts += [solution.wrapped([_GAPS_LEGEND]), as_text([asdict(gap) for gap in self.gaps])]
        return "\n\n".join([*parts, solution.wrapped(self.notes)])

    def _repr_html_(self) -> str:
        gaps = as_html([asdict(gap) for gap in self.gaps], [_GAPS_LEGEND]) if self.gaps else ""
        return as_html(self.rows(), [*self._heading(), *self.notes]) + gaps


def data_bound(
    X: ArrayLike | Dataset,
    y: ArrayLike | None = None,
    *,
    sigma: Number,
    a: Number | None = None,
    lams: Iterable[float] | None = None,
    delta: Number = "0.05",
    M: Number = 1,
    c_v: Number = 1,
    C_k: Number = 1,
    digits: int = 30,
    max_gigabytes: float = 4,
    progress: Progress | None = None,
) -> DataBound:
    """‖B‖, the barrier and the spectral threshold of the points X, under the kernel exp(−‖x − x′‖²/σ²).

    X is a matrix, in the units of `sigma`, or what `read_table` returns, which brings its own labels.
    With labels, `gaps` sets the bounds on Parzen's distance from RLS beside the truth, at each of `lams`.
    With `a`, the result also has what `solve` gives, whose other arguments these are. Whatever needs the
    m×m matrix is skipped if that would take more than `max_gigabytes`, or more than is free.
    """
    data = X if isinstance(X, Dataset) else None
    points = as_points(X.X if isinstance(X, Dataset) else X)
    y = data.y if data is not None and y is None else y
    (m, dimension), digits = points.shape, read_digits(digits)
    width = _width(sigma)
    constants = {"delta": delta, "M": M, "c_v": c_v, "C_k": C_k} | ({} if a is None else {"a": a})
    assumed = {name: shown(value) for name, value in read(**constants).items()}
    notes: list[str] = []
    targets = None if y is None else _targets(as_labels(y, m), notes)
    chosen = None if lams is None else _checked(lams, labelled=y is not None)
    room = 1e9 * positive(max_gigabytes, "max_gigabytes", or_zero=True)

    b = norm_b(points, width, progress)
    error = relative_error(b, m, dimension)
    ends = _enclosure(b, error * b, m)
    if b < UNDERFLOW and m > 1:
        notes.append(f"‖B‖ is below {UNDERFLOW:g} and counts as 0: sigma is far below the points' spacing.")
        b, ends = 0.0, (0.0, 0.0)
    most = min(digits, MOST_DIGITS)
    decimals = {"norm_b": agreed(*ends, most=most), "barrier": _threshold("barrier", m, ends, most, notes)}
    weak: tuple[str, ...] = ()
    if a is None:
        decimals["v_star"] = str(solution.v_star(m, delta, c_v, digits))
        notes.append(_WITHOUT_A)
    else:
        low, high = (solution.solve(m=m, norm_b=end, digits=digits, **constants) for end in ends)
        for name in solution.MEANINGS.keys() - {"barrier"}:
            if (value := getattr(high, name)) is not None and name in _FROM_NORM_B:
                decimals[name] = agreed(*value.enclosure, *getattr(low, name).enclosure, most=most)
            elif value is not None:
                decimals[name] = str(value)
        weak = high.no_better_than_trivial
        notes += high.notes()

    gaps: tuple[Gap, ...] = ()
    B = _whole_matrix(points, width, room, notes)
    if B is not None:
        if b == 0:
            B.fill(0)
        if radius := spectral_radius(B, b):
            around = _enclosure(radius[0], radius[1] + 2 * error * b, m)
            decimals["spectral_threshold"] = _threshold("spectral threshold", m, around, most, notes)
        else:
            notes.append(
                "The spectral threshold is left out: K's largest eigenvalues are too close together."
            )
        if targets is not None:
            chosen = chosen or _usual_lams(m, decimals)
            gaps = tuple(gap_at(lam, B, targets, ends, error) for lam in chosen)
    if y is None:
        notes.append("With labels, Lemma 2's bound and D would be set beside the gaps that occur.")

    known = {name: text for name in MEANINGS if (text := decimals.get(name)) is not None}
    return DataBound(
        m=m,
        sigma=width,
        decimals=known,
        notes=tuple(notes),
        gaps=gaps,
        no_better_than_trivial=weak,
        assumed=assumed,
        data=data,
        **{name: float(text) for name, text in known.items()},
    )


def _width(sigma: Number) -> float:
    """σ may be typed in any way that the other inputs may."""
    value = exact("sigma", sigma)
    if not 0 < (width := as_number(Fraction(int(value.p), int(value.q)))) < np.inf:
        raise refusal("sigma", "above 0, and within the range of a float", sigma)
    return width


def _enclosure(value: float, error: float, m: int) -> tuple[float, float]:
    return max(value - error, 0.0), min(value + error, m - 1.0)


def _threshold(name: str, m: int, norms: tuple[float, float], most: int, notes: list[str]) -> str:
    """Lemma 1's barrier, for a norm of B that lies between two values."""
    ends = [solution.barrier(m, Fraction(norm)).enclosure[0] for norm in norms]
    text = agreed(*ends, most=most)
    if text is None:
        notes.append(f"The {name} is within {2 * float(max(map(abs, ends))):.0e} of 0, and is shown as 0.")
    return text or "0"


def _whole_matrix(points: Floats, sigma: float, room: float, notes: list[str]) -> Floats | None:
    m = len(points)
    needed = 8 * m * m
    reason = f"the limit is {room / 1e9:g} GB"
    if needed <= room:
        try:
            B = kernel_matrix(points, sigma)
        except (InputError, MemoryError):
            reason = "that much memory is not free"
        else:
            np.fill_diagonal(B, 0)
            return B
    notes.append(
        f"The spectral threshold and the gaps are skipped: they need the whole {m:,} × {m:,} matrix, "
        f"which takes {needed / 1e9:.3g} GB, and {reason}. A sample of the rows would show them."
    )
    return None


def _targets(labels: pd.Series, notes: list[str]) -> Floats:
    """The labels in [−1, 1], where Lemma 2 and D apply."""
    counts = labels.value_counts().sort_index()
    if len(counts) > 2 and pd.api.types.is_float_dtype(labels) and (labels % 1 != 0).any():
        size = max(1.0, labels.abs().max())
        scaling = f", divided by {size:g} to lie in [−1, 1]" if size > 1 else ""
        notes.append(f"The labels are taken as real values{scaling}.")
        return labels.to_numpy(dtype=float) / size
    commonest = counts.idxmax()
    if len(counts) > 2:
        notes.append(f"The paper has two classes, so {class_name(commonest)} is set against all the others.")
    return np.where(labels == commonest, 1.0, -1.0)


def _checked(lams: Iterable[float], labelled: bool) -> list[float]:
    if not labelled:
        raise InputError("lams says where to measure the gaps, which need labels. Give labels too.")
    values = sorted({positive(lam, "Each of lams") for lam in np.ravel(np.array(lams, dtype=object))})
    if not values or not SMALLEST_LAMBDA <= values[0] <= values[-1] <= 1 / SMALLEST_LAMBDA:
        raise InputError(f"lams must hold values from {SMALLEST_LAMBDA:g} to {1 / SMALLEST_LAMBDA:g}.")
    return values


def _usual_lams(m: int, decimals: Mapping[str, str | None]) -> list[float]:
    """One λ well below the barrier, a few above it, and λ#."""
    unit = max(float(decimals["barrier"] or 0), 1 / m)
    lams = {float(f"{factor * unit:.2g}") for factor in (0.1, 1.2, 2, 10)}
    sharp = float(decimals.get("lambda_sharp") or 0)
    return sorted(lams | ({sharp} if SMALLEST_LAMBDA <= sharp <= 1 / SMALLEST_LAMBDA else set()))
