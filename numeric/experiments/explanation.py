"""Tests of the paper's explanations for Table 1. Every figure and every finding comes from the run."""

import statistics
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from numeric.data.cells import counted
from numeric.experiments.catalogue import SOURCES
from numeric.experiments.loading import Folder, load_problems
from numeric.experiments.outcomes import METHODS, Report, Trial, figure, mean_error
from numeric.experiments.protocol import run_trials
from numeric.experiments.reproduction import NO_IMAGES, Table1, dataset_names
from numeric.kernels.inputs import whole
from numeric.runs import Progress
from numeric.tables import Cell, Rows
from theory.errors import InputError

MAX_NOISE = 10_000
"""The paper's images have 4,096 dimensions."""


@dataclass(frozen=True, repr=False)
class Explanations(Report):
    table: Table1
    noisy: Mapping[str, tuple[Trial, ...]]
    """The same splits, with `noise` irrelevant columns added."""
    noise: int

    def rows(self) -> Rows:
        return [
            {
                "dataset": name,
                "method": method,
                "mean": mean_error(self.table.trials[name], method),
                "mean_with_noise": mean_error(trials, method),
                "noise": self.noise,
            }
            for name, trials in self.noisy.items()
            for method in METHODS
        ]

    def summary(self) -> Rows:
        groups = {name: (self.table.trials[name], trials) for name, trials in self.noisy.items()}
        if len(groups) > 1:
            groups["all"] = self._pooled()
        lines: list[dict[str, Cell]] = []
        for name, pair in groups.items():
            errors = {m: " → ".join(figure(mean_error(trials, m)) for trials in pair) for m in METHODS}
            lams = " → ".join(f"{_typical_lambda(trials):.2g}" for trials in pair)
            lines.append({"dataset": name, **errors, "lambda": lams})
        return lines

    def _pooled(self) -> tuple[tuple[Trial, ...], tuple[Trial, ...]]:
        clean = tuple(trial for name in self.noisy for trial in self.table.trials[name])
        return clean, tuple(trial for trials in self.noisy.values() for trial in trials)

    def findings(self) -> dict[str, float | None]:
        """The figures behind `notes`. A correlation is across data sets, and None with fewer than three."""
        clean, noisy = self._pooled()
        under = [_excess(trial) for trial in clean if trial.lam <= trial.barrier]
        sets = [self.table.trials[name] for name in self.noisy]
        means = {method: np.array([mean_error(trials, method) for trials in sets]) for method in METHODS}
        held = np.array([statistics.fmean(trial.rls_above_barrier for trial in trials) for trials in sets])
        excess = means["parzen"] - means["rls"]
        with_noise = np.array([statistics.fmean(map(_excess, trials)) for trials in self.noisy.values()])
        return {
            "splits": len(clean),
            "splits_under_barrier": len(under),
            "parzen_worse": sum(gap > 0 for gap in under),
            "parzen_level": sum(gap == 0 for gap in under),
            "parzen_better": sum(gap < 0 for gap in under),
            "parzen_to_rls": float(np.abs(excess).mean()),
            "parzen_to_rls_above_barrier": float(np.abs(means["parzen"] - held).mean()),
            "parzen_rise": mean_error(noisy, "parzen") - mean_error(clean, "parzen"),
            "rls_rise": mean_error(noisy, "rls") - mean_error(clean, "rls"),
            "sets_where_parzen_rises_more": int(np.sum(with_noise > excess)),
            "lambda": _typical_lambda(clean),
            "lambda_with_noise": _typical_lambda(noisy),
            "correlation_3nn_parzen": _correlation(means["3nn"], means["parzen"]),
            "correlation_3nn_rls": _correlation(means["3nn"], means["rls"]),
            "correlation_of_excesses": _correlation(means["3nn"] - means["rls"], excess),
        }

    def notes(self) -> list[str]:
        found = self.findings()
        notes = [
            f"Mean test error, and the geometric mean of RLS's λ, before → after adding "
            f"{counted(self.noise, 'column')} of noise.",
            "Do irrelevant dimensions hurt Parzen more than RLS, as the paper says of its images? Noise "
            "changes Parzen's error by {parzen_rise:+.3f} and RLS's by {rls_rise:+.3f}. Parzen's rises more "
            "on {sets_where_parzen_rises_more} of {sets}.",
            "Do they force RLS to a smaller λ? It goes from {lambda:.2g} to {lambda_with_noise:.2g}.",
            "Does Parzen lose where RLS wants a λ under the barrier? It wants one in "
            "{splits_under_barrier} of {splits} splits. There Parzen is worse in {parzen_worse}, level in "
            "{parzen_level} and better in {parzen_better}.",
            "Does Parzen approximate RLS above the barrier? Their mean errors on a data set differ by "
            "{parzen_to_rls_above_barrier:.3f} on average when RLS is held above it, and by "
            "{parzen_to_rls:.3f} when it is free.",
        ]
        if None not in found.values():
            notes.append(
                "Does 3-NN follow Parzen? Across data sets their errors have correlation "
                "{correlation_3nn_parzen:.2f}, and those of 3-NN and RLS {correlation_3nn_rls:.2f}. "
                "The amounts by which 3-NN and Parzen exceed RLS have correlation "
                "{correlation_of_excesses:.2f}."
            )
        return [note.format(**found, sets=counted(len(self.noisy), "data set")) for note in notes]

    def as_dict(self) -> dict[str, object]:
        return super().as_dict() | {"findings": self.findings()}


def explain_table1(
    names: str | Iterable[str] | None = None,
    *,
    noise: int = 40,
    data_dir: Folder = None,
    seed: int = 0,
    repeats: int = 10,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Explanations:
    """Run `table1`, run it again with `noise` irrelevant columns, and test the paper's explanations."""
    if (noise := whole(noise, "noise")) > MAX_NOISE:
        raise InputError(f"{noise:,} columns of noise are past the limit. Use at most {MAX_NOISE:,}.")
    wanted = dataset_names(names)
    public = [name for name in wanted if name in SOURCES]
    if not public:
        raise InputError(f"{wanted[0]} is {NO_IMAGES}. Name another data set to add noise to.")
    problems = load_problems(public, data_dir)
    problems += [replace(problem, noise=noise) for problem in problems]
    trials = run_trials(problems, seed, repeats, jobs, scheduler, progress)
    clean, noisy = (dict(zip(public, trials[start:], strict=False)) for start in (0, len(public)))
    return Explanations(Table1(dict.fromkeys(wanted, ()) | clean, int(seed)), noisy, noise)


def _excess(trial: Trial) -> float:
    return trial.errors["parzen"] - trial.errors["rls"]


def _typical_lambda(trials: Iterable[Trial]) -> float:
    return statistics.geometric_mean(trial.lam for trial in trials)


def _correlation(one: np.ndarray, other: np.ndarray) -> float | None:
    return float(np.corrcoef(one, other)[0, 1]) if len(one) > 2 and np.ptp(one) and np.ptp(other) else None
