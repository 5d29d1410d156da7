"""Looks for a point at which a goal fails, and then for the simplest one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import islice, product
from random import Random

import z3
from flint import arb, ctx

from numeric.precision import arb_precision
from proofs_check.core import arithmetic
from proofs_check.core.balls import enclose
from proofs_check.core.goals import Goal, Rejected, gap, negation
from proofs_check.core.points import Witness
from proofs_check.core.rules import Arithmetic
from proofs_check.core.terms import ZERO, add, derivative, is_root, mul, power
from proofs_check.evidence.values import realise
from proofs_check.search.algebra import solve
from proofs_check.search.samples import SIMPLE, Choice, Sample, Space, fraction, possibly
from theory.language.tree import Term, number, variable


class Hunt:
    """The search for one goal's counterexamples. `names` are all the variables that need values."""

    def __init__(self, goal: Goal, names: tuple[str, ...]) -> None:
        self.goal, self.names = goal, names
        self.space = Space(goal.premises, names, goal.integers)
        self.f, self.op = gap(goal.claim)
        self.failure = gap(negation(goal.claim))
        self.random = Random(0)
        self.seen: list[Sample] = []

    def quick(self) -> Iterator[Witness]:
        """A few simple points, and then more at random and Z3's model, unless Z3 sees that there is none."""
        yield from self._among(self._draws(self.space, 10, (0, 1), {}))
        with suppress(Rejected):
            if arithmetic.contradictory(Arithmetic().clauses(self.goal), arithmetic.QUICK):
                return
        yield from self._among(self._draws(self.space, 60, (0, 1, 0, 2, 6), {}))
        yield from self._from_solver(arithmetic.QUICK)

    def thorough(self) -> Iterator[Witness]:
        """Points where parts of the claim vanish or turn, far-off points, and descent from near misses."""
        hints = {x: self._hints(x) for x in self.names}
        for turn in range(min(len(self.names), 4)):
            # A hint for a variable needs the others first, so each takes a turn at being last.
            space = Space(self.goal.premises, self.names[turn:] + self.names[:turn], self.goal.integers)
            self.space, self.seen = space, []
            count = 700 // min(len(self.names), 4)
            yield from self._among(self._draws(space, count, (0, 1, 2, 0, 4, 12, 1, 60, 3, 3800), hints))
            if self.op != "==":
                yield from self._among(self._descents(turn))
        yield from self._from_solver(10 * arithmetic.QUICK)

    def _hints(self, x: str) -> list[Term]:
        sums = [t for t in self.f.walk() if t.op == "add" and t.size < 30]
        found = [z for g in (*sums, self.f, derivative(self.f, x)) for z in solve(g, x, self.goal.premises)]
        return list(dict.fromkeys(found))

    def _draws(
        self, space: Space, count: int, reaches: tuple[int, ...], hints: dict[str, list[Term]]
    ) -> Iterator[Sample]:
        for i in range(count if self.names else 1):
            like = self.random.choice(self.seen) if self.seen and i > 3 * len(self.seen) else None
            if sample := space.draw(self.random, reaches[i % len(reaches)], hints, like):
                self.seen.append(sample)
                yield sample

    def _among(self, found: Iterator[Sample]) -> Iterator[Witness]:
        """Clear failures first. Ties may be equalities, which only the core can tell."""
        ties = []
        for sample in found:
            if self._fails(sample):
                yield self._simplest(sample, self._fails)
                yield sample.witness
            elif self._ties(sample):
                ties.append(sample)
        for sample in sorted(ties, key=_complexity)[:3]:
            if self._still_ties(sample):
                yield self._simplest(sample, self._still_ties)

    def _fails(self, sample: Sample) -> bool:
        value = enclose(self.failure[0], sample.point)
        return bool(value > 0 or (self.op == "==" and value < 0)) and self.op != "!="

    def _ties(self, sample: Sample) -> bool:
        value = enclose(self.f, sample.point)
        return value.is_finite() and value.contains(0) and (self.op in (">", "!=") or not self.names)

    def _still_ties(self, sample: Sample) -> bool:
        if not self._ties(sample):
            return False
        with arb_precision(1024):
            value = enclose(self.f, realise(sample.witness))
            return not self.names or (possibly(value, "==") and value.rad() * 2**700 < 1)

    def _descents(self, turn: int) -> Iterator[Sample]:
        left, _, right = self.goal.claim

        def relative(sample: Sample) -> arb:
            return enclose(self.f, sample.point) / (
                abs(enclose(left, sample.point)) + abs(enclose(right, sample.point))
            )

        def absolute(sample: Sample) -> arb:
            return enclose(self.f, sample.point)

        starts = 8 // min(len(self.names), 4)
        for score in (relative, absolute):
            # Points of equality draw every descent to them, so the starts are spread through the ranking.
            ranked = sorted((s for s in self.seen if score(s) > 0), key=lambda s: score(s).mid())
            for i in range(starts if ranked else 0):
                yield self._descend(ranked[int(len(ranked) * 0.7 * ((i + turn / 4) / starts) ** 1.5)], score)

    def _descend(self, best: Sample, score: Callable[[Sample], arb]) -> Sample:
        """Move one variable at a time, doubling a step that helps and shrinking one that does not."""
        free = [slot.name for slot in self.space.slots if not slot.pinned]
        steps, lowest = {x: (abs(best.point[x]) / 4 + 1e-9).mid() for x in free}, score(best)
        for _ in range(45):
            for x in free:
                for step in (steps[x], -steps[x]):
                    value = best.point[x] + (step.ceil() if x in self.goal.integers else step)
                    moved = self.space.place(best.choices | {x: value.mid()})
                    if moved and (new := score(moved)) < lowest:
                        best, lowest, steps[x] = moved, new, 2 * step
                        break
                else:
                    steps[x] = (steps[x] / 4).mid()
            if lowest < 0:
                break
        return best

    def _simplest(self, best: Sample, fails: Callable[[Sample], bool]) -> Witness:
        def attempt(changes: dict[str, Choice]) -> Sample | None:
            sample = self.space.place(best.choices | changes)
            return sample if sample and fails(sample) else None

        free = [slot.name for slot in self.space.slots if not slot.pinned]
        ranks = sorted(
            islice(product(range(int(400 ** (1 / max(len(free), 2))) - 1), repeat=len(free)), 400), key=sum
        )
        grid = (attempt({x: SIMPLE[i] for x, i in zip(free, rank, strict=True)}) for rank in ranks)
        if not (found := next(filter(None, grid), None)):
            for x in 2 * free:
                simpler = (attempt({x: option}) for option in _roundings(best.point[x]))
                best = next(filter(None, simpler), best)
        return (found or best).witness

    def _from_solver(self, effort: int) -> Iterator[Witness]:
        try:
            problem, field = arithmetic.encode(Arithmetic().clauses(self.goal))
        except Rejected:
            return
        model = arithmetic.solve(problem, effort, 0)[1]
        if model is None:
            return
        witness = dict.fromkeys(self.names, ZERO)
        for unknown, name in zip(field.unknowns, field.ring.names(), strict=False):
            base, order = (unknown.args[0], 1 / unknown.args[1].value) if is_root(unknown) else (unknown, 1)
            value = _exact(model.eval(z3.Real(name, model.ctx), model_completion=True), base.name)
            if base.op == "var" and (value.op != "root" or order == 1):
                witness[base.name] = power(value, order)
        if sample := self.space.place(witness):
            pins: dict[str, Choice] = {s.name: s.edges[0] for s in self.space.slots if s.pinned and s.edges}
            yield from self._among(filter(None, (self.space.place(witness | pins), sample)))


def _exact(value: z3.ArithRef, x: str) -> Term:
    """One of Z3's real numbers: a rational, a radical, or a root between two rationals."""
    if z3.is_rational_value(value):
        return number(
            Fraction(Decimal(value.numerator().as_string()))
            / Fraction(Decimal(value.denominator().as_string()))
        )
    f = add(*(mul(_exact(c, x), power(variable(x), k)) for k, c in enumerate(value.poly())))
    near, margin = _exact(value.approx(12), x).value, Fraction(1, 10**9)
    near = round(near / margin) * margin
    for zero in solve(f, x):
        if abs(enclose(zero, {}) - enclose(number(near), {})) < 2e-9:
            return zero
    return Term("root", f, number(near - margin), number(near + margin))


def _roundings(value: arb) -> Iterator[Term]:
    """Numbers near `value`, the simplest first."""
    yield from SIMPLE
    exact = fraction(value)
    if exact:
        magnitude = int(fraction(abs(value).mid().log() / arb(10).log()) // 1)
        sign = 1 if exact > 0 else -1
        yield from (
            number(sign * Fraction(10) ** (k * (1 if magnitude > 0 else -1)))
            for k in _growing(abs(magnitude) + 1)
        )
        for digits in range(ctx.prec // 3):
            unit = Fraction(10) ** (magnitude - digits)
            yield number(exact.limit_denominator(3 * 10 ** (digits // 2)))
            yield from (number((exact // unit + up) * unit) for up in (0, 1))


def _growing(top: int) -> list[int]:
    return [k for k in (*range(1, 20), *range(20, 100, 10), *range(100, 4000, 100)) if k < top] + [top]


def _complexity(sample: Sample) -> int:
    return sum(len(repr(value)) for value in sample.witness.values())
