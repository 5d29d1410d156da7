"""Tactics that differentiate: start from an end or a turning point, and follow the slope."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from proofs_check.core.balls import enclose
from proofs_check.core.calculus import Concave, End, Monotone
from proofs_check.core.goals import Goal, Rejected, domain, gap
from proofs_check.core.normal import normal
from proofs_check.core.rules import Cases, Factor
from proofs_check.core.terms import (
    ONE,
    add,
    derivative,
    div,
    is_analytic,
    log,
    mul,
    neg,
    power,
    sub,
    substitute,
)
from proofs_check.search.algebra import atoms, collect, factors, is_transcendental, solve
from proofs_check.search.plans import Offer, Plan, at_most_zero, bounds, is_inequality
from proofs_check.search.samples import (
    SIMPLE,
    fraction,
    plausible,
    possibly,
    samples,
    signs,
    values,
    vanishes,
    vanishes_at,
)
from theory.language.tree import Relation, Term, number, variable


class Form(NamedTuple):
    """The claim's gap, divided by something so that its slope in x is simpler."""

    x: str
    divisor: Term
    f: Term
    slope: Term
    cost: float

    def scaling(self, *ends: End) -> Plan:
        """Divide the claim. For a limit its logarithms are merged too, so that their growth cancels."""
        f = _merged(self.f, self.x) if any(end.open for end in ends) else self.f
        return () if self.divisor == ONE and f == self.f else (Factor(self.divisor, f),)


def _merged(f: Term, x: str) -> Term:
    """`f` with c*log(u) - c*log(v) written as c*log(u/v), and so on."""
    groups = collect(f, lambda u: u.op == "log" and x in u.variables)
    logarithms = [(m, normal(div(c, groups[0][1]), ())) for m, c in groups if m != ONE]
    if len(logarithms) < 2 or not all(m.op == "log" and ratio.op == "num" for m, ratio in logarithms):
        return f
    joint = log(mul(*(power(m.args[0], ratio) for m, ratio in logarithms)))
    return add(mul(groups[0][1], joint), *(c for m, c in groups if m == ONE))


def offers(goal: Goal) -> Iterator[Offer]:
    names = sorted(gap(goal.claim)[0].variables) if is_inequality(goal) else []
    for form in sorted((form for x in names for form in _forms(goal, x)), key=lambda form: form.cost)[:10]:
        with suppress(Rejected):
            yield from _priced(form, goal)


def _priced(form: Form, goal: Goal) -> Iterator[Offer]:
    for cost, plan, *_ in _offers(goal, form):
        yield Offer(form.cost + cost, plan, partial(_priced, form) if isinstance(plan[0], Cases) else None)


def _offers(goal: Goal, form: Form) -> Iterator[Offer]:
    if unsteady := [g for g, _ in factors(form.divisor, goal.premises)[1] if len(signs(g, goal)) > 1]:
        for g in unsteady:
            if (test := at_most_zero(g if 1 in signs(g, goal) else neg(g))) not in goal.given:
                yield Offer(3 + g.size / 5, (Cases(test),))
                return
    elif len(direction := signs(form.slope, goal) - {0}) == 1:
        yield from _monotone(goal, form, direction.pop())
        # The samples may have missed a turn close to an end.
        yield from (offer._replace(cost=4) for offer in _cuts(goal, form))
    elif direction:
        yield from _turning(goal, form)
        yield from _concave(goal, form)
        yield from _cuts(goal, form)


def _forms(goal: Goal, x: str) -> Iterator[Form]:
    f = gap(goal.claim)[0]
    if not is_analytic(f, x):
        return
    divisors = [ONE]
    for unknown in (*atoms(f), variable(x)) if atoms(f) else ():
        if x in unknown.variables and unknown.op != "exp" and len(groups := collect(f, unknown.__eq__)) > 1:
            # A logarithm with a constant coefficient goes when differentiated, and so does a lone x.
            divisors += [groups[0][1], groups[-1][1]] if unknown.op == "log" else [groups[0][1]]
    exponentials = collect(f, lambda u: u.op == "exp" and x in u.variables)
    if 1 < len(exponentials) <= 4:
        divisors += [monomial for monomial, _ in exponentials] + [mul(*group) for group in exponentials]
    if len(f.variables) > 1 and atoms(f) and all(len(a.variables) == 1 for a in atoms(f)):
        # If f is a(x)*u + b(x)*v, the slope of f/a has x in one factor and the rest in another.
        shares = dict.fromkeys(
            _moving_part(goal, c, x) for _, c in collect(f, lambda u: x not in u.variables)
        )
        divisors += shares if len(shares) == 2 else []
    # A variable that is tangled in the hypotheses is hard to move.
    tangles = sum(any(x in atom.variables for atom in atoms(gap(r)[0])) for r in goal.given)
    for divisor in dict.fromkeys(_moving_part(goal, d, x) for d in divisors):
        with suppress(Rejected):
            scaled = f if divisor == ONE else normal(div(f, divisor), goal.premises)
            slope = derivative(scaled, x)
            tops = [g for g, k in factors(slope, goal.premises)[1] if k % 2 == 1 and k > 0]
            cost = max((_hardness(g, x) for g in tops), default=0) + min(tangles, 2) + 0.3 * (divisor != ONE)
            # A divisor must be shown not to vanish, which is slow if it is a sum with a logarithm in it.
            sums = (g for g, _ in factors(divisor, goal.premises)[1] if g.op == "add")
            cost += sum(any(atom.op == "log" for atom in atoms(g)) for g in sums)
            yield Form(x, divisor, scaled, slope, cost)


def _hardness(polynomial: Term, x: str) -> float:
    """Roughly, how many more steps it takes to find the sign of a factor."""
    exponentials = len(collect(polynomial, lambda u: u.op == "exp" and x in u.variables)) - 1
    logarithms = len(collect(polynomial, lambda u: u.op == "log" and x in u.variables)) > 1
    others = sum(is_transcendental(a) and x not in a.variables for a in atoms(polynomial))
    mixed = 1.5 * bool(exponentials and logarithms)
    steps = 1.5 * exponentials + 1.5 * logarithms + mixed + 0.3 * others + polynomial.size / 25
    return 0.7 * steps if len(polynomial.variables) == 1 else steps


def _moving_part(goal: Goal, divisor: Term, x: str) -> Term:
    part = mul(*(power(g, k) for g, k in factors(divisor, goal.premises)[1] if x in g.variables))
    return part if 1 in signs(part, goal) else neg(part)


def _monotone(goal: Goal, form: Form, side: int) -> Iterator[Offer]:
    edges: list[Term | None] = [*bounds(goal, form.x, side)]
    if len(both := bounds(goal, form.x, side)[:2]) == 2 and signs(sub(*both), goal) >= {1, -1}:
        yield Offer(2 + min(_cost(goal, form, z) for z in both), (Cases(Relation(both[0], ">=", both[1])),))
    # Any point further back will do as well, if the claim still holds there.
    tight = [z for z in _landmarks(goal, form) if _is_tight(goal, form, z)]
    behind = [z for z in tight if -side not in signs(sub(variable(form.x), z), goal)]
    for point in dict.fromkeys([*(edges or [None]), *behind]):
        end, strictly = _end(goal, form, point)
        rule = Monotone(form.x, end, side, _kept(goal, form.x, end, side), strictly)
        yield Offer(_cost(goal, form, point) + 0.5 * (point not in edges), (*form.scaling(end), rule))


def _cost(goal: Goal, form: Form, point: Term | None) -> float:
    """What is left to show at a starting point. Where the claim is an equality, nothing is."""
    if point is not None and _is_tight(goal, form, point):
        return -3
    return 0 if form.f.variables == {form.x} else 1 + (point.size / 4 if point else 0)


def _concave(goal: Goal, form: Form) -> Iterator[Offer]:
    lows: Sequence[Term | None] = bounds(goal, form.x, 1) or (None,)
    highs: Sequence[Term | None] = bounds(goal, form.x, -1) or (None,)
    if len(lows) == len(highs) == 1 and 1 not in signs(derivative(form.slope, form.x), goal):
        (low, strict_low), (high, strict_high) = _end(goal, form, lows[0]), _end(goal, form, highs[0])
        kept = tuple(r for r in _kept(goal, form.x, low, 1) if r in _kept(goal, form.x, high, -1))
        cost = (_cost(goal, form, lows[0]) + _cost(goal, form, highs[0])) / 2
        yield Offer(
            cost, (*form.scaling(low, high), Concave(form.x, low, high, kept, strict_low or strict_high))
        )


def _end(goal: Goal, form: Form, point: Term | None) -> tuple[End, bool]:
    """The end, and whether the claim needs a strict slope because it may be an equality there."""
    strict = gap(goal.claim)[1] == ">"
    if point is None:
        return End(None, True), strict
    there = values(substitute(form.f, {form.x: point}), goal)
    poles = [c.at({form.x: point}).needs for c in domain(form.f) if c.needs.op != ">="]
    singular = any(vanishes(pole.left, goal) for pole in poles)
    return End(point, singular), strict and (singular or not all(value > 0 for value in there))


def _kept(goal: Goal, x: str, end: End, side: int) -> tuple[Relation, ...]:
    """The hypotheses on x that seem to stay true on the way to the end."""

    def stays(relation: Relation) -> bool:
        f, op = gap(relation)
        for sample in samples(goal)[:24]:
            here = sample.point[x]
            there = enclose(end.point, sample.point) if end.point else here - side * 1000 * (1 + abs(here))
            for share in (0.5, 0.999) if here != there else ():
                value = enclose(f, sample.point | {x: here + (there - here) * share})
                if not (possibly(value, op) or (value.is_finite() and value.contains(0))):
                    return False
        return True

    return tuple(r for r in goal.given if x in r.variables and r.op not in ("==", "!=") and stays(r))


def _landmarks(goal: Goal, form: Form) -> list[Term]:
    others = [variable(y) for y in sorted(form.f.variables - {form.x})]
    turns = solve(form.slope, form.x, goal.premises)
    return list(dict.fromkeys([*SIMPLE[:5], *others, *map(neg, others), *turns]))


def _is_tight(goal: Goal, form: Form, point: Term) -> bool:
    return vanishes_at(form.f, form.x, point, goal)


def _turning(goal: Goal, form: Form) -> Iterator[Offer]:
    """Split where the slope vanishes, best of all where it changes sign once and for all."""
    x = variable(form.x)
    for point in _landmarks(goal, form):
        if vanishes_at(form.slope, form.x, point, goal) and signs(sub(x, point), goal) >= {1, -1}:
            only = len(signs(mul(sub(x, point), form.slope), goal) - {0}) == 1
            undefined = [c.needs for c in domain(point) if not plausible(goal.asking(c.needs))]
            test = undefined[0] if undefined else Relation(x, ">=", point)
            cost = _cost(goal, form, point) + 0.5 + 2 * (not only) + 3 * bool(undefined)
            yield Offer(cost + (point.size / 8 if not point.variables else 0), (Cases(test),))


def _cuts(goal: Goal, form: Form) -> Iterator[Offer]:
    """Cut off a stretch at a difficult end, short enough for the slope to keep one sign on it."""
    x = form.x
    if form.f.variables != {x}:
        return
    track = sorted(
        (fraction(sample.point[x]), bool(slope > 0))
        for sample, slope in zip(samples(goal), values(form.slope, goal), strict=True)
        if slope > 0 or slope < 0
    )
    for side in (1, -1):
        edge = next(iter(bounds(goal, x, side)), None)
        there = {x: values(edge, goal)[0]} if edge else None
        if there is None or not enclose(gap(goal.claim)[0], there) > 0:
            rising = track[::side][0][1]
            run = [at for at, _ in takewhile(lambda point: point[1] == rising, track[::side])]  # noqa: B023
            low, high = sorted((run[max(len(run) - 12, 0)], run[-1 - len(run) // 12]))
            if low < high:
                yield Offer(2, (Cases(Relation(variable(x), ">=", number(_simplest_between(low, high)))),))


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator strictly between two numbers."""
    whole = low // 1
    if whole + 1 < high:
        return Fraction(min(max(0, whole + 1), -(-high // 1) - 1))
    if low == whole:
        return whole + Fraction(1, 1 // (high - whole) + 1)
    return whole + 1 / _simplest_between(1 / (high - whole), 1 / (low - whole))
