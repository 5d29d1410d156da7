"""What the experiments return."""

import statistics
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from numeric.tables import Cell, Rows, as_html, as_text

METHODS = ("3nn", "parzen", "rls", "svm")


@dataclass(frozen=True)
class Trial:
    """One split of one data set."""

    errors: Mapping[str, float]
    """Each method's misclassification rate on the test part."""
    sigmas: Mapping[str, float]
    """The σ that each method chose."""
    lam: float
    """The λ that RLS chose."""
    cost: float
    """The C that the SVM chose."""
    barrier: float
    """(‖B‖ − 1)/m on the training part, at the σ that RLS chose."""
    rls_above_barrier: float
    """The error of RLS when it may choose only a λ above the barrier."""


class Report:
    """A table with remarks, for a terminal, a notebook or a file."""

    def rows(self) -> Rows:
        """One record for each figure, with all its digits."""
        raise NotImplementedError

    def summary(self) -> Rows:
        """The table as people read it."""
        raise NotImplementedError

    def notes(self) -> list[str]:
        raise NotImplementedError

    def as_dict(self) -> dict[str, object]:
        """What the command prints with `--json`."""
        return {"rows": self.rows(), "notes": self.notes()}

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows())

    def __repr__(self) -> str:
        notes = (textwrap.fill(note, 100, break_on_hyphens=False) for note in self.notes())
        return "\n".join([as_text(self.summary()), "", *notes])

    def _repr_html_(self) -> str:
        return as_html(self.summary(), self.notes())


def mean_error(trials: Sequence[Trial], method: str) -> float:
    return statistics.fmean(trial.errors[method] for trial in trials)


def method_row(dataset: str, method: str, trials: Sequence[Trial]) -> dict[str, Cell]:
    """A method's mean error and its sample deviation. RLS also has its mean λ and barrier."""
    is_rls = method == "rls" and bool(trials)
    return {
        "dataset": dataset,
        "method": method,
        "mean": mean_error(trials, method) if trials else None,
        "sd": statistics.stdev(trial.errors[method] for trial in trials) if len(trials) > 1 else None,
        "lambda": statistics.fmean(trial.lam for trial in trials) if is_rls else None,
        "barrier": statistics.fmean(trial.barrier for trial in trials) if is_rls else None,
    }


def figure(mean: Cell, sd: Cell = None) -> str:
    """A figure to the paper's three places."""
    if mean is None:
        return "-"
    return f"{mean:.3f}" if sd is None else f"{mean:.3f} ± {sd:.3f}"
