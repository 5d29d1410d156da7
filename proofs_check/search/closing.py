"""Tactics that finish a goal in one step."""

from collections.abc import Iterator
from itertools import combinations, permutations

import z3

from proofs_check.core.arithmetic import QUICK, encode, solve
from proofs_check.core.goals import Goal, gap
from proofs_check.core.laws import Law
from proofs_check.core.normal import expand
from proofs_check.core.rules import Arithmetic, Balls, Restate
from proofs_check.core.terms import ONE, ZERO, is_symbolic_power, log, mul, substitute
from proofs_check.search.algebra import is_transcendental, parts
from proofs_check.search.plans import Plan, bounds, constant_bound
from proofs_check.search.samples import plainness, samples, signs, values
from theory.language.tree import Term

_ORIGIN = {"exp": ZERO, "log": ONE}


def quick(goal: Goal) -> Iterator[Plan]:
    if not goal.claim.variables or any(not relation.variables for relation in goal.given):
        yield (Balls(),)
    found = list(gap(goal.claim)[0].walk())
    if len(found) < 80:
        # Z3 splits cases much faster than the search does.
        forks = 0 if any(map(is_transcendental, found)) else sum(part.op == "select" for part in found)
        yield (rule := Arithmetic(effort=QUICK * max(1, forks - 2)),)
        if solve(encode(rule.clauses(goal))[0], rule.effort, rule.seed)[0] == z3.unknown:
            # It may have lost its way among hypotheses that are not needed.
            plain = (
                r for r in goal.premises if r.variables <= goal.claim.variables and plainness(r) < (0, 15)
            )
            yield Restate(tuple(plain)), rule


def slow(goal: Goal, reach: int) -> Iterator[Plan]:
    """Bisection, and Z3 with more and more facts about exp and log."""
    transcendental = any(map(is_transcendental, parts(goal)))
    if not transcendental:
        yield (Arithmetic(expanded=True),)
    yield from _bisection(goal, reach)
    arguments = _arguments(goal)
    # Z3 seldom finishes when there are many atoms, so those wait until likelier plans have failed.
    if 0 < len(arguments) <= (6 if reach >= 12 else 4) and (reach >= 12 or gap(goal.claim)[0].size < 70):
        signed = [Law(f, u, _ORIGIN[f], 0) for f, u in arguments]
        ordered = [Law(f, u, v, 0) for (f, u), (g, v) in combinations(arguments, 2) if f == g]
        tangents = [Law(f, u, _ORIGIN[f], 1) for f, u in arguments]
        reversed_ = [Law(f, _ORIGIN[f], u, 1) for f, u in arguments]
        mutual = [Law(f, u, v, 1) for (f, u), (g, v) in permutations(arguments, 2) if f == g]
        for laws in (
            _at_bounds(goal, arguments),
            signed + ordered,
            tangents,
            signed + tangents + reversed_,
            mutual,
        ):
            if laws:
                yield (Arithmetic(tuple(laws), expanded=True, effort=QUICK // 2),)
    if not transcendental and reach >= 6:
        yield from ((Arithmetic(expanded=True, effort=3 * QUICK, seed=seed),) for seed in (1, 2))
    if not transcendental and reach >= 12:
        yield (Arithmetic(effort=15 * QUICK),)


def _at_bounds(goal: Goal, arguments: list[tuple[str, Term]]) -> list[Law]:
    """Compare each exp and log of the claim with what it is where a variable is at one of its bounds."""
    laws = [
        Law(f, u, substitute(u, {x: edge}), 0)
        for f, u in arguments
        for x in sorted(u.variables & goal.claim.variables)
        for edge in (*bounds(goal, x, 1), *bounds(goal, x, -1))
        if edge != ZERO
    ]
    return [law for law in laws if all(value.is_finite() for value in values(law.terms[1], goal))][:6]


def _arguments(goal: Goal) -> list[tuple[str, Term]]:
    found = []
    for part in parts(goal):
        if is_symbolic_power(part) and expand(part, goal.premises).op != "pow":
            found += [("log", part.args[0]), ("exp", mul(part.args[1], log(part.args[0])))]
        elif part.op in _ORIGIN:
            found.append((part.op, part.args[0]))
    return [(f, u) for f, u in dict.fromkeys(found) if u.variables]


def _bisection(goal: Goal, reach: int) -> Iterator[Plan]:
    names = sorted(goal.variables if len(goal.variables) <= 3 else goal.claim.variables)
    if not 0 < len(names) <= 3 or (samples(goal) and 0 in signs(gap(goal.claim)[0], goal)):
        return
    box = tuple((x, constant_bound(goal, x, 1), constant_bound(goal, x, -1)) for x in names)
    if all(low is not None and high is not None for _, low, high in box):
        yield (Balls(box, 300 if reach < 9 else 3_000),)  # type: ignore[arg-type]
