"""Table 1 of the paper, run again and set beside the printed figures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from numeric.data.cells import counted, key, quoted
from numeric.experiments.catalogue import SOURCES
from numeric.experiments.loading import Folder, load_problems
from numeric.experiments.outcomes import METHODS, Report, Trial, figure, method_row
from numeric.experiments.paper import TABLE_1
from numeric.experiments.protocol import run_trials
from numeric.runs import Progress
from numeric.tables import Cell, Rows
from theory.errors import InputError

DEVIATIONS = 2
"""A cell agrees if our mean is within this many of the paper's deviations of the paper's mean."""
NO_IMAGES = "not reproducible: we could not find the paper's cat and dog images"


@dataclass(frozen=True, repr=False)
class Table1(Report):
    trials: Mapping[str, tuple[Trial, ...]]
    """Every split of every data set. The cat and dog row has none."""
    seed: int

    def rows(self) -> list[dict[str, Any]]:
        return [self._row(name, method) for name in self.trials for method in METHODS]

    @property
    def misses(self) -> list[tuple[str, str]]:
        """The data set and method of each cell that disagrees with the paper."""
        return [(row["dataset"], row["method"]) for row in self.rows() if row["agrees"] is False]

    def _row(self, name: str, method: str) -> dict[str, Any]:
        row: dict[str, Any] = method_row(name, method, self.trials[name])
        printed, place = TABLE_1[name], METHODS.index(method)
        mean, sd = printed.means[place], printed.deviations[place]
        distance = None if sd is None else (row["mean"] - mean) / sd
        return row | {
            "paper_mean": mean,
            "paper_sd": sd,
            "paper_lambda": printed.lam if method == "rls" else None,
            "paper_barrier": printed.barrier if method == "rls" else None,
            "deviations": distance,
            "agrees": None if distance is None else abs(round(distance, 9)) <= DEVIATIONS,
            "note": None if self.trials[name] else NO_IMAGES,
        }

    def summary(self) -> Rows:
        lines: list[dict[str, Cell]] = []
        for name in self.trials:
            cells = {method: self._row(name, method) for method in METHODS}
            for who, prefix in (("ours", ""), ("paper", "paper_")):
                line: dict[str, Cell] = {"dataset": "" if prefix else name, "source": who}
                for method, cell in cells.items():
                    mark = " *" if cell["agrees"] is False and not prefix else ""
                    line[method] = figure(cell[f"{prefix}mean"], cell[f"{prefix}sd"]) + mark
                lines.append(
                    line | {part: figure(cells["rls"][prefix + part]) for part in ("lambda", "barrier")}
                )
            if not self.trials[name]:
                lines[-2]["3nn"] = "not reproducible"
        return lines

    def notes(self) -> list[str]:
        judged = [row for row in self.rows() if row["agrees"] is not None]
        notes = []
        if judged:
            splits = counted(max(map(len, self.trials.values())), "split")
            notes.append(
                f"Test error, mean ± deviation over {splits}, seed {self.seed}. "
                f"{len(judged) - len(self.misses)} of {len(judged)} cells are within {DEVIATIONS} of the "
                "paper's deviations" + ("; * marks the rest." if self.misses else ".")
            )
            notes.append(
                "lambda and barrier are means at the settings that RLS chose. Of settings that tie, we take "
                "the smallest; the paper does not say, so these columns are not judged."
            )
        for row in judged:
            if not row["agrees"]:
                notes.append(
                    f"* {row['method']} on {row['dataset']}: {figure(row['mean'], row['sd'])} is "
                    f"{abs(row['deviations']):.1f} of the paper's deviations "
                    f"{'above' if row['deviations'] > 0 else 'below'} its "
                    f"{figure(row['paper_mean'], row['paper_sd'])}."
                )
        if self.misses:
            notes.append(
                "The paper gives neither its splits nor its grids, so both means carry sampling error, and a "
                "small printed deviation leaves little room. More --repeats show which misses persist."
            )
        return notes + [f"{name} is {NO_IMAGES}." for name, trials in self.trials.items() if not trials]

    def as_dict(self) -> dict[str, object]:
        return super().as_dict() | {"seed": self.seed}


def table1(
    names: str | Iterable[str] | None = None,
    *,
    data_dir: Folder = None,
    seed: int = 0,
    repeats: int = 10,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Table1:
    """3-NN, Parzen, RLS and an SVM on the paper's data sets, or on those named, beside its figures.

    The data come from `data_dir`, or else from OpenML, which is needed once. Iris needs neither.
    Results depend on `seed` alone, not on `jobs` (all cores by default) or on a Dask `scheduler`.
    """
    wanted = dataset_names(names)
    public = [name for name in wanted if name in SOURCES]
    trials = run_trials(load_problems(public, data_dir), seed, repeats, jobs, scheduler, progress)
    return Table1(dict.fromkeys(wanted, ()) | dict(zip(public, trials, strict=True)), int(seed))


def dataset_names(names: str | Iterable[str] | None) -> list[str]:
    given = [] if names is None else [names] if isinstance(names, str) else list(names)
    wanted = [key(str(name)).replace("_", "-") for name in given]
    for name in wanted:
        if name not in TABLE_1:
            raise InputError(f"Table 1 has no data set {quoted(name)}. Choose from {', '.join(TABLE_1)}.")
    return list(dict.fromkeys(wanted or TABLE_1))


def table1_data(name: str, data_dir: Folder = None) -> tuple[Any, Any]:
    """One of the paper's data sets as it is used there: standardised points X, and classes y of 0 and 1."""
    (known,) = dataset_names(name)
    if known not in SOURCES:
        raise InputError(f"{known} is {NO_IMAGES}. Choose from {', '.join(SOURCES)}.")
    (problem,) = load_problems([known], data_dir)
    return problem.X, problem.y
