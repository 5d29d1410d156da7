"""Points that meet a goal's hypotheses. They steer the search, and are where counterexamples start."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import NamedTuple

from flint import arb

from proofs_check.core import work
from proofs_check.core.arithmetic import follows
from proofs_check.core.balls import OPERATIONS, certainly, covers, enclose
from proofs_check.core.goals import COMPARE, Goal, gap, negation
from proofs_check.core.normal import normal
from proofs_check.core.terms import ZERO, neg
from proofs_check.evidence.values import value_of
from proofs_check.search.algebra import atoms, solve
from theory.language.tree import Relation, Term, number, variable

SIMPLE = [
    number(Fraction(n))
    for n in [
        "1",
        "0",
        "2",
        "-1",
        "1/2",
        "3",
        "-2",
        "-1/2",
        "1/3",
        "1/4",
        "4",
        "3/4",
        "2/3",
        "5",
        "3/2",
        "-3",
        "10",
        "1/10",
        "9/10",
    ]
]
_BRACKETS = [
    number(Fraction(n)) for n in (-1000, -10, -2, -1, 0, "1/1000", "1/10", "1/2", 1, 2, 10, 1000, 10**9)
]

Choice = Term | arb
"""A formula in the earlier variables, or an exact binary number."""


class Sample(NamedTuple):
    choices: dict[str, Choice]
    point: dict[str, arb]

    @property
    def witness(self) -> dict[str, Term]:
        return {x: c if isinstance(c, Term) else number(fraction(c)) for x, c in self.choices.items()}

    @property
    def is_simple(self) -> bool:
        return all(isinstance(choice, Term) for choice in self.choices.values())


class _Slot(NamedTuple):
    name: str
    tests: list[tuple[Term, str]]
    """The hypotheses that can be tested once this variable has its value."""
    edges: list[Term]
    pinned: Term | None
    """The equation, as a term that must vanish, which fixes this variable."""


def fraction(value: arb) -> Fraction:
    mantissa, exponent = value.mid().man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def possibly(value: arb, op: str) -> bool:
    """Whether `value op 0` looks true. A tie in rounding counts as an equality."""
    return certainly(value, op) or ("=" in op and op != "!=" and value.contains(0) and value.rad() < 1e-15)


class Space:
    """Gives variables values one after another, each within the hypotheses on it and the earlier ones."""

    def __init__(self, given: Sequence[Relation], names: Sequence[str], integers: frozenset[str]) -> None:
        self.integers = integers
        self.slots: list[_Slot] = []
        tests = [(f, op) for f, op in map(gap, given) if op != "==" or normal(f, ()) != ZERO]
        left = list(names)
        while left:
            last = min(reversed(left), key=lambda x: self._awkwardness(x, tests))
            own = [(f, op) for f, op in tests if last in f.variables]
            pinned = next((f for f, op in own if op == "=="), None)
            edges = [z for f in ([pinned] if pinned else [f for f, _ in own]) for z in solve(f, last)]
            self.slots.insert(0, _Slot(last, own, list(dict.fromkeys(edges)), pinned))
            tests = [test for test in tests if test not in own]
            left.remove(last)
        self.possible = all(possibly(enclose(f, {}), op) for f, op in tests)

    def _awkwardness(self, x: str, tests: list[tuple[Term, str]]) -> tuple[bool, int, int, bool]:
        """The last variable had best be given by an equation, or have every hypothesis solved for it."""
        own = [(f, op, solve(f, x)) for f, op in tests if x in f.variables]
        gives = [min(z.size for z in zeros) if zeros else 1000 for _, op, zeros in own if op == "=="]
        unsolved = sum(not zeros for _, _, zeros in own)
        plain = any(op == "==" and variable(x) in (f, *f.args, *map(neg, f.args)) for f, op, _ in own)
        return len(gives) != 1 or x in self.integers, unsolved, not plain, x in self.integers

    def place(self, choices: Mapping[str, Choice]) -> Sample | None:
        """The point that `choices` describe, if the hypotheses hold there."""
        sample = Sample({}, {})
        fits = self.possible and all(self._put(slot, choices[slot.name], sample) for slot in self.slots)
        return sample if fits else None

    def draw(
        self, random: Random, reach: float, hints: Mapping[str, list[Term]], like: Sample | None = None
    ) -> Sample | None:
        """A random point. `reach` 0 keeps to simple values; otherwise magnitudes go up to 10**±reach."""
        sample = Sample({}, {})
        for slot in self.slots:
            known = [h for h in hints.get(slot.name, ()) if h.variables <= sample.point.keys()]
            options = self._options(slot, sample, random, reach, known)
            if like and random.random() < 0.6 and self._put(slot, like.choices[slot.name], sample):
                continue
            if not any(self._put(slot, option, sample) for option in options):
                return None
        return sample if self.possible else None

    def _options(
        self, slot: _Slot, sample: Sample, random: Random, reach: float, hints: list[Term]
    ) -> Iterator[Choice]:
        if slot.pinned:
            yield from random.sample(slot.edges, len(slot.edges))
            brackets = [Term("root", slot.pinned, *ends) for ends in pairwise(_BRACKETS)]
            yield from random.sample(brackets, len(brackets)) if not slot.edges else SIMPLE[:5]
            return
        marks = [mark for edge in slot.edges if (mark := enclose(edge, sample.point)).is_finite()]
        special = slot.edges + hints + [variable(x) for x in sample.point if x != slot.name]
        for attempt in range(14):
            kind = random.random() * (1 if reach or attempt > 9 else 0.2)
            if kind < 0.07 and special:
                yield random.choice(special)
            elif kind < 0.2:
                yield SIMPLE[int(len(SIMPLE) * random.random() ** 2)]
            elif kind < 0.5 and len(marks) > 1:
                low, high = random.sample(marks, 2)
                yield self._rounded(slot, low + (high - low) * random.random())
            else:
                near = enclose(random.choice(hints), sample.point) if hints and kind > 0.9 else None
                centre = near or (random.choice(marks) if marks and kind < 0.85 else arb(0))
                scale = abs(centre) if centre != 0 and random.random() < 0.3 else 1
                step = scale * arb(10) ** ((reach or 1) * random.uniform(-1, 1))
                yield self._rounded(slot, centre + step * random.choice((1, -1)))

    def _rounded(self, slot: _Slot, value: arb) -> arb:
        return (value.mid().floor() if slot.name in self.integers else value).mid()

    def _put(self, slot: _Slot, choice: Choice, sample: Sample) -> bool:
        work.spend(8)
        value = value_of(slot.name, choice, sample.point) if isinstance(choice, Term) else choice
        if not (value.abs_upper() < _LARGEST and (value.contains(0) or value.abs_lower() * _LARGEST > 1)):
            return False
        sample.choices[slot.name], sample.point[slot.name] = choice, value
        if slot.name in self.integers and not value.is_integer():
            return False
        return all(possibly(enclose(f, sample.point), op) for f, op in slot.tests)


# Python reads whole numbers of up to 4,300 digits, so every witness stays readable.
_LARGEST = arb(2) ** 13_000


@work.remembered
def _drawn(given: tuple[Relation, ...], names: tuple[str, ...], integers: frozenset[str]) -> "_Table":
    space, random = Space(given, names, integers), Random(0)
    found: dict[object, Sample] = {}
    count = 1 if not names else 70 if len(names) == 1 else 48
    for attempt in range(5 * count):
        like = random.choice(list(found.values())) if found and attempt > 2 * len(found) + 5 else None
        if sample := space.draw(random, (0, 1, 2, 0.5, 1, 5)[attempt % 6], {}, like):
            found[tuple(value.mid().man_exp() for value in sample.point.values())] = sample
        if len(found) == count or (attempt > 40 and not found and len(names) < 3):
            break
    return _Table(list(found.values()))


@work.remembered
def essential(premises: tuple[Relation, ...]) -> tuple[Relation, ...]:
    """The premises, plainest first, without those that follow from plainer ones."""
    kept: tuple[Relation, ...] = ()
    for relation in sorted(premises, key=plainness):
        # `follows` takes its terms to have values, and those conditions are plainer than the terms.
        kept += () if follows(kept, relation) else (relation,)
    return kept


def plainness(relation: Relation) -> tuple[int, int, bool]:
    left, op, right = relation
    return len(atoms(left)) + len(atoms(right)), left.size + right.size + 3 * (op == "!="), op in ("<=", ">=")


class _Table:
    """Some samples, and the values at all of them of each term that was asked about."""

    def __init__(self, found: list[Sample]) -> None:
        self.samples = found
        self.columns: dict[Term, list[arb]] = {}

    def column(self, term: Term) -> list[arb]:
        if term not in self.columns:
            work.spend(5 + len(self.samples) * len(term.args) / 4)
            if term.op == "var":
                self.columns[term] = [sample.point[term.name] for sample in self.samples]
            elif term.args:
                self.columns[term] = list(map(OPERATIONS[term.op], *map(self.column, term.args)))
            else:
                self.columns[term] = [enclose(term, {})] * len(self.samples)
        return self.columns[term]


@work.remembered
def _table(goal: Goal) -> _Table:
    return _drawn(essential(goal.premises), tuple(sorted(goal.variables)), goal.integers)


def samples(goal: Goal) -> list[Sample]:
    """The same few dozen points for every goal with these premises."""
    return _table(goal).samples


def values(term: Term, goal: Goal) -> list[arb]:
    work.spend(20)
    return _table(goal).column(term)


def signs(term: Term, goal: Goal) -> set[int]:
    """The signs that `term` is seen to take. A zero counts only where it is exact, or at a simple point."""
    seen = set()
    for sample, value in zip(samples(goal), values(term, goal), strict=True):
        if value > 0 or value < 0:
            seen.add(1 if value > 0 else -1)
        elif value.is_zero() or (sample.is_simple and possibly(value, "==")):
            seen.add(0)
    return seen


def vanishes(term: Term, goal: Goal) -> bool:
    """Whether `term` looks like 0 throughout."""
    found = values(term, goal)
    return not any(value > 0 or value < 0 for value in found) and 2 * sum(v.is_finite() for v in found) > len(
        found
    )


@work.remembered
def vanishes_at(term: Term, x: str, point: Term, goal: Goal) -> bool:
    """Whether `term` looks like 0 throughout when x is `point`. A few samples are enough to tell."""
    finite = 0
    for sample, there in list(zip(samples(goal), values(point, goal), strict=True))[:10]:
        value = enclose(term, sample.point | {x: there})
        if value > 0 or value < 0:
            return False
        finite += value.rad() < 1e-10
    return finite > 0


@work.remembered
def plausible(goal: Goal) -> bool:
    """False if the claim is seen to fail."""
    if not goal.variables:
        return not covers(goal._replace(claim=negation(goal.claim)), {}, 1)
    f, op = gap(goal.claim)
    return all(COMPARE[op](sign, 0) for sign in signs(f, goal))
