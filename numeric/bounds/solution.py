"""v*, λ*, λ# and the bounds for one setting, to any number of digits, all of them right."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from flint import fmpq

from numeric.bounds.balls import Real, evaluate, settle
from numeric.bounds.certified import Certified, bits_for, certify
from numeric.bounds.inputs import Number, read, read_digits, shown
from numeric.bounds.minima import MINIMA, reaches, rls_tight_optimum
from numeric.bounds.roots import at_lambda_sharp, at_lambda_star, with_v
from numeric.tables import Rows, as_html, as_text
from theory.bound import stable, terms

MEANINGS = {
    "v_star": "v*, the root of eq. 10",
    "barrier": "(‖B‖ − 1)/m",
    "lambda_star": "λ*, the best λ for RLS",
    "rls": "S + A at λ*",
    "lambda_sharp": "λ#, the best λ for Parzen",
    "parzen": "2(D + S + A) at λ#",
    "D": "Parzen's gap to RLS, at λ#",
    "S": "sample error, at λ#",
    "A": "approximation error, at λ#",
    "gap_spectral": "replaces D, at λ#",
    "lambda_tight": "the best λ for rls_tight",
    "rls_tight": "replaces S + A",
    "trivial": "bound for predicting 0",
}


@dataclass(frozen=True, repr=False)
class Solution:
    """The paper's bounds for one setting. The better bounds are worked out when first asked for.

    Those assume a Gaussian kernel, so they are None unless C_k = 1.
    """

    v_star: Certified
    barrier: Certified
    lambda_star: Certified
    rls: Certified
    lambda_sharp: Certified
    parzen: Certified
    D: Certified
    S: Certified
    A: Certified
    digits: int
    _inputs: Mapping[str, fmpq] = field(hash=False)

    @property
    def lambda_tight(self) -> Certified | None:
        return self._better[0]

    @property
    def rls_tight(self) -> Certified | None:
        """A bound on the same error as `rls`, at `lambda_tight`."""
        return self._better[1]

    @property
    def gap_spectral(self) -> Certified | None:
        """A bound on the same gap as `D`, at λ#."""
        return self._better[2]

    @cached_property
    def trivial(self) -> Certified:
        """What predicting 0 is sure to achieve."""
        return _certified(lambda bits, slack: [self._trivial], self.digits)[0]

    @cached_property
    def no_better_than_trivial(self) -> tuple[str, ...]:
        """The names of the bounds that say no more than `trivial` does."""
        names = [name for name in MINIMA if getattr(self, name) is not None]
        return tuple(name for name in names if not reaches(MINIMA[name], self._inputs, self._trivial))

    @property
    def _trivial(self) -> fmpq:
        from theory.bound.better import trivial_bound

        # ‖f_ρ‖² ≤ a needs a kernel that is at most 1.
        return evaluate(trivial_bound, self._inputs) if self._inputs["C_k"] == 1 else self._inputs["M"] ** 2

    @cached_property
    def _better(self) -> Sequence[Certified | None]:
        from theory.bound.optima import stable_gap

        def compute(bits: int, slack: int) -> list[Real]:
            sharp = at_lambda_sharp(at_lambda_star(self._inputs, bits, slack), bits, slack)
            return [*rls_tight_optimum(self._inputs, bits, slack), evaluate(stable_gap, sharp)]

        return _certified(compute, self.digits) if self._inputs["C_k"] == 1 else [None] * 3

    def as_dict(self) -> dict[str, object]:
        """What `parzen bound --json` prints. Numbers other than counts are decimal strings."""
        return {
            **{name: shown(value) for name, value in self._named_inputs().items()},
            "m": int(self._inputs["m"].p),
            "digits": self.digits,
            **{name: None if (value := getattr(self, name)) is None else str(value) for name in MEANINGS},
            "no_better_than_trivial": list(self.no_better_than_trivial),
            "notes": self.notes(),
        }

    def rows(self) -> Rows:
        return [
            {"name": name, "meaning": meaning, "value": str(getattr(self, name))}
            for name, meaning in MEANINGS.items()
            if getattr(self, name) is not None
        ]

    def notes(self) -> list[str]:
        notes = [
            "Each bound on a squared error holds with probability 1 − δ.",
            "The Parzen bound is for the scaled estimator Σ yᵢk(xᵢ,·)/(1 + λ#m), not for the plain sum.",
        ]
        if self.no_better_than_trivial:
            names = ", ".join(self.no_better_than_trivial)
            notes.append(f"No better than the trivial bound, which predicting 0 achieves: {names}.")
        if self.rls_tight is None:
            notes.append("rls_tight and gap_spectral are left out: they need a Gaussian kernel, so C_k = 1.")
        return notes

    def _named_inputs(self) -> dict[str, fmpq]:
        return {"norm_b" if letter == "b" else letter: value for letter, value in self._inputs.items()}

    def _heading(self) -> str:
        return ", ".join(f"{name}={shown(value)}" for name, value in self._named_inputs().items())

    def __repr__(self) -> str:
        return "\n\n".join([wrapped([self._heading()]), as_text(self.rows()), wrapped(self.notes())])

    def _repr_html_(self) -> str:
        return as_html(self.rows(), [self._heading(), *self.notes()])


def v_star(m: Number, delta: Number = "0.05", c_v: Number = 1, digits: int = 30) -> Certified:
    """The positive root of eq. 10, (m/4)v³ − ln(4m/δ)v − c_v = 0."""
    values = read(m=m, delta=delta, c_v=c_v)
    return _certified(lambda bits, slack: [with_v(values, bits, slack)["v"]], read_digits(digits))[0]


def barrier(m: Number, norm_b: Number, digits: int = 30) -> Certified:
    """(‖B‖∞ − 1)/m, the λ above which Lemma 1 makes Parzen windows an approximation to RLS."""
    value = evaluate(terms.barrier, read(m=m, norm_b=norm_b))
    return _certified(lambda bits, slack: [value], read_digits(digits))[0]


def solve(
    *,
    m: Number,
    norm_b: Number,
    a: Number,
    delta: Number = "0.05",
    M: Number = 1,
    c_v: Number = 1,
    C_k: Number = 1,
    digits: int = 30,
) -> Solution:
    """The best bounds for RLS and for Parzen windows, which hold with probability 1 − `delta`.

    `m` is the sample size, `norm_b` is ‖K − I‖∞, `a` is ‖L_k^(−1/4) f_ρ‖² and `M` bounds |y|. `c_v` and `C_k`
    are the constants of eq. 10 and 11. A decimal means the number that was typed, as text or as a float.
    """
    values = read(m=m, norm_b=norm_b, a=a, delta=delta, M=M, c_v=c_v, C_k=C_k)
    digits = read_digits(digits)

    def compute(bits: int, slack: int) -> list[Real]:
        star = at_lambda_star(values, bits, slack)
        sharp = at_lambda_sharp(star, bits, slack)
        return [
            star["v"],
            evaluate(terms.barrier, values),
            star["lam"],
            evaluate(terms.rls_bound, star),
            sharp["lam"],
            *evaluate(stable.PARZEN_AND_TERMS, sharp),
        ]

    return Solution(*_certified(compute, digits), digits, values)  # type: ignore[call-arg]


def wrapped(paragraphs: Sequence[str]) -> str:
    return "\n".join(textwrap.fill(text, 80, break_long_words=False) for text in paragraphs)


def _certified(compute: Callable[[int, int], Sequence[Real]], digits: int) -> list[Certified]:
    def attempt(bits: int, slack: int) -> list[Certified] | None:
        numbers = []
        for value in compute(bits, slack):
            if (number := certify(value, digits)) is None:
                return None
            numbers.append(number)
        return numbers

    return settle(attempt, bits_for(digits))
