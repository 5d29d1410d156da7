"""Tactics that differentiate: start from an end or a turning point, and follow the slope."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from proofs_check.core.balls import enclose
from proofs_check.core.calculus import Concave, End, Monotone
from proofs_check.core.goals import Goal, Rejected, domain, gap
from proofs_check.core.normal import normal
from proofs_check.core.rules import Cases, Factor
from proofs_check.core.terms import (
    ONE,
    derivative,
    div,
    is_analytic,
    mul,
    neg,
    power,
    sub,
    substitute,
)
from proofs_check.search.algebra import atoms, collect, factors, is_transcendental, solve
from proofs_check.search.plans import Plan, at_most_zero, bounds, is_inequality
from proofs_check.search.samples import (
    SIMPLE,
    fraction,
    plausible,
    possibly,
    samples,
    signs,
    values,
    vanishes,
)
from theory.language.tree import Relation, Term, number, variable


class Form(NamedTuple):
    """The claim's gap, divided by something so that its slope in x is simpler."""

    x: str
    divisor: Term
    f: Term
    slope: Term
    cost: tuple[int, ...]


def plans(goal: Goal) -> Iterator[Plan]:
    if not is_inequality(goal):
        return
    forms = sorted(
        (form for x in sorted(gap(goal.claim)[0].variables) for form in _forms(goal, x)), key=lambda f: f.cost
    )
    later: list[Iterator[Plan]] = []
    for form in forms[:8]:
        seen = signs(form.divisor, goal)
        if seen != {1}:
            split = [g for g, _ in factors(form.divisor, goal.premises)[1] if len(signs(g, goal)) > 1]
            tests = [at_most_zero(g if 1 in signs(g, goal) else neg(g)) for g in split]
            later.append(iter([(Cases(test),) for test in tests[:1] if test not in goal.given]))
            continue
        scaling: Plan = () if form.divisor == ONE else (Factor(form.divisor, form.f),)
        direction = signs(form.slope, goal) - {0}
        if len(direction) == 1:
            yield from _monotone(goal, form, direction.pop(), scaling)
        elif direction:
            yield from _turning(goal, form)
            yield from _concave(goal, form, scaling)
            later.append(_cuts(goal, form))
    for postponed in later:
        yield from postponed


def _forms(goal: Goal, x: str) -> Iterator[Form]:
    f = gap(goal.claim)[0]
    if not is_analytic(f, x):
        return
    divisors = [ONE]
    for unknown in (*atoms(f), variable(x)):
        if x in unknown.variables:
            groups = collect(f, unknown.__eq__)
            # A logarithm with a constant coefficient goes when differentiated, and so does a lone x.
            divisors += [groups[0][1]] if len(groups) > 1 and unknown.op != "exp" else []
    exponentials = collect(f, lambda u: u.op == "exp" and x in u.variables)
    if 1 < len(exponentials) <= 4:
        divisors += [m for m, _ in exponentials] + [mul(*group) for group in exponentials]
    for divisor in dict.fromkeys(_moving_part(goal, d, x) for d in divisors):
        with suppress(Rejected):
            scaled = f if divisor == ONE else normal(div(f, divisor), goal.premises)
            slope = derivative(scaled, x)
            tops = [g for g, k in factors(slope, goal.premises)[1] if k % 2 == 1 and k > 0 and g.op != "exp"]
            hard = [[a for a in atoms(g) if is_transcendental(a)] for g in tops]
            moving = max((sum(x in a.variables for a in found) for found in hard), default=0)
            cost = (
                moving,
                max(map(len, hard), default=0),
                max((g.size for g in tops), default=0),
                divisor.size,
            )
            yield Form(x, divisor, scaled, slope, cost)


def _moving_part(goal: Goal, divisor: Term, x: str) -> Term:
    part = mul(*(power(g, k) for g, k in factors(divisor, goal.premises)[1] if x in g.variables))
    return part if 1 in signs(part, goal) else neg(part)


def _monotone(goal: Goal, form: Form, side: int, scaling: Plan) -> Iterator[Plan]:
    edges = bounds(goal, form.x, side)
    if len(edges) > 1:
        test = Relation(edges[0], ">=", edges[1])
        if test not in goal.given and signs(sub(*edges[:2]), goal) >= {1, -1}:
            yield (Cases(test),)
    # Any point further back will do as well, if the claim still holds there.
    behind = [z for z in _landmarks(goal, form) if -side not in signs(sub(variable(form.x), z), goal)]
    for point in dict.fromkeys([*(edges or [None]), *(z for z in behind if _is_tight(goal, form, z))]):
        end, strictly = _end(goal, form, point)
        yield (*scaling, Monotone(form.x, end, side, _kept(goal, form.x, end, side), strictly))


def _concave(goal: Goal, form: Form, scaling: Plan) -> Iterator[Plan]:
    lows, highs = (bounds(goal, form.x, side) or [None] for side in (1, -1))
    if len(lows) == len(highs) == 1 and 1 not in signs(derivative(form.slope, form.x), goal):
        (low, strict_low), (high, strict_high) = _end(goal, form, lows[0]), _end(goal, form, highs[0])
        kept = tuple(r for r in _kept(goal, form.x, low, 1) if r in _kept(goal, form.x, high, -1))
        yield (*scaling, Concave(form.x, low, high, kept, strict_low or strict_high))


def _end(goal: Goal, form: Form, point: Term | None) -> tuple[End, bool]:
    """The end, and whether the claim needs a strict slope because it may be an equality there."""
    strict = gap(goal.claim)[1] == ">"
    if point is None:
        return End(None, True), strict
    there = values(substitute(form.f, {form.x: point}), goal)
    bases = [
        substitute(t.args[0], {form.x: point})
        for t in form.f.walk()
        if t.op == "log" or (t.op == "pow" and t.args[1].value < 0)
    ]
    singular = 2 * sum(v.is_finite() for v in there) < len(there) or any(vanishes(b, goal) for b in bases)
    return End(point, singular), strict and not all(value > 0 for value in there)


def _kept(goal: Goal, x: str, end: End, side: int) -> tuple[Relation, ...]:
    """The hypotheses on x that seem to stay true on the way to the end."""

    def stays(relation: Relation) -> bool:
        f, op = gap(relation)
        for sample in samples(goal)[:24]:
            here = sample.point[x]
            there = enclose(end.point, sample.point) if end.point else here - side * (1000 + 1000 * abs(here))
            for share in (0.5, 0.999) if here != there else ():
                value = enclose(f, sample.point | {x: here + (there - here) * share})
                if not (possibly(value, op) or value.contains(0)):
                    return False
        return True

    return tuple(r for r in goal.premises if x in r.variables and r.op not in ("==", "!=") and stays(r))


def _landmarks(goal: Goal, form: Form) -> list[Term]:
    others = [variable(y) for y in sorted(form.f.variables - {form.x})]
    return list(
        dict.fromkeys([*SIMPLE[:5], *others, *map(neg, others), *solve(form.slope, form.x, goal.premises)])
    )


def _is_tight(goal: Goal, form: Form, point: Term) -> bool:
    return vanishes(substitute(form.f, {form.x: point}), goal)


def _turning(goal: Goal, form: Form) -> Iterator[Plan]:
    """Split where the slope vanishes."""
    x = variable(form.x)
    for point in _landmarks(goal, form):
        if signs(sub(x, point), goal) >= {1, -1} and vanishes(substitute(form.slope, {form.x: point}), goal):
            undefined = [c.needs for c in domain(point) if not plausible(goal.asking(c.needs))]
            yield (Cases(undefined[0] if undefined else Relation(x, ">=", point)),)
            return


def _cuts(goal: Goal, form: Form) -> Iterator[Plan]:
    """Cut off a stretch at a difficult end, short enough for the slope to keep one sign on it."""
    x = form.x
    if form.f.variables != {x}:
        return
    track = sorted(
        (fraction(sample.point[x]), 1 if slope > 0 else -1)
        for sample, slope in zip(samples(goal), values(form.slope, goal), strict=True)
        if slope > 0 or slope < 0
    )
    for side in (1, -1):
        edge = next(iter(bounds(goal, x, side)), None)
        if edge is None or edge.variables or not enclose(substitute(gap(goal.claim)[0], {x: edge}), {}) > 0:
            run = list(takewhile(lambda point, way=track[::side][0][1]: point[1] == way, track[::side]))  # type: ignore[misc]
            if len(run) > 1:
                low, high = sorted((run[max(len(run) - 6, 0)][0], run[-1][0]))
                yield (Cases(Relation(variable(x), ">=", number(_simplest_between(low, high)))),)


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator strictly between two numbers."""
    whole = low // 1
    if whole + 1 < high:
        return Fraction(min(max(0, whole + 1), -(-high // 1) - 1))
    if low == whole:
        return whole + Fraction(1, 1 // (high - whole) + 1)
    return whole + 1 / _simplest_between(1 / (high - whole), 1 / (low - whole))
