"""Moves that make a goal simpler and lose nothing."""

from collections.abc import Iterator

from proofs_check.core.arithmetic import follows
from proofs_check.core.field import Field
from proofs_check.core.goals import Goal, gap
from proofs_check.core.normal import expand, normal
from proofs_check.core.rules import Cases, Eliminate, Factor, IntegerCases, Restate
from proofs_check.core.terms import ONE, ZERO, div, is_integer, is_symbolic_power, mul, neg, power, sub
from proofs_check.search.algebra import atoms, boundaries, factors, is_transcendental, parts, solve
from proofs_check.search.plans import Plan, at_most_zero, bounds
from proofs_check.search.samples import essential, plainness, plausible, samples, signs, vanishes
from theory.language.tree import Relation, Term, number, variable


def pin(goal: Goal) -> Iterator[Plan]:
    """Substitute a variable that the hypotheses fix, best of all as an equation gives it."""
    solved = {side.name for r in goal.given if r.op == "==" for side in r[::2] if side.op == "var"}
    fixed = [(x, z) for x in sorted(goal.variables) for z in boundaries(goal, x)] if samples(goal) else []
    for x, value in sorted(
        fixed, key=lambda p: (p[0] in goal.integers, p[0] not in solved, _irregularity(p[1]))
    ):
        if goal.claim != Relation(variable(x), "==", value) and vanishes(sub(variable(x), value), goal):
            yield (Eliminate(x, value),)


def clean(goal: Goal) -> Iterator[Plan]:
    """Make each hypothesis as plain as the plainer ones allow, and drop those that add nothing."""
    kept: tuple[Relation, ...] = ()
    for relation in essential(goal.premises):
        plain = _plain(relation, kept)
        better = plainness(plain) < plainness(relation) or plain.variables < relation.variables
        kept += (plain if better and (atoms(plain.left) or follows(goal.premises, plain)) else relation,)
    if goal.claim in kept:
        return  # It would have to be proved first.
    lighter = Goal(kept, goal.claim).premises
    if samples(goal) and any(r not in lighter and plainness(r) > (0, 7) for r in goal.given):
        yield (Restate(kept),)


def _plain(relation: Relation, known: tuple[Relation, ...]) -> Relation:
    """The relation without the factors whose signs are known."""
    f, op = gap(relation)
    constant, found = factors(f, known)
    rest = [number((constant.value > 0) - (constant.value < 0))]
    for g, k in found:
        if follows(known, Relation(g, "<", ZERO)):
            rest.append(number((-1) ** (k % 2)))
        elif not follows(known, Relation(g, ">", ZERO)):
            rest.append(power(g, k))
    return Relation(_tidy(mul(*rest)), op, ZERO)


def _irregularity(term: Term) -> tuple[int, int]:
    return sum(part.op in ("pow", "log", "exp") for part in term.walk()), term.size


def tighten(goal: Goal) -> Iterator[Plan]:
    """An integer that is more than 0 is at least 1."""
    for f, op in map(gap, goal.given):
        split = Relation(f, ">=", ONE) in goal.given or Relation(f, "<=", ZERO) in goal.given
        if op in (">", "!=") and f.variables and is_integer(f, goal.integers) and not split:
            yield (IntegerCases(f, 0),)


def unfold(goal: Goal) -> Iterator[Plan]:
    """Split on an abs, min or max, or on whether the base of a symbolic power is zero."""
    forks = (part for part in parts(goal) if part.op == "select" or is_symbolic_power(part))
    for part in sorted(forks, key=lambda part: (_has_select(part.args[0]), len(atoms(part.args[0])))):
        if part.op == "select" and _has_select(expand(part, goal.premises)):
            tests = Relation(part.args[0], ">=", ZERO), Relation(part.args[0], "<", ZERO)
            # A sign that never changes is easier to prove than the other case is to rule out.
            if len(seen := signs(part.args[0], goal) - {0}) == 1 and atoms(part.args[0]):
                sign = tests[0] if 1 in seen else at_most_zero(part.args[0])
                if sign not in goal.given:
                    yield (Restate((*goal.given, sign)),)
        elif is_symbolic_power(part) and 0 in signs(part.args[0], goal):
            tests = at_most_zero(part.args[0]), Relation(part.args[0], ">", ZERO)
        else:
            continue
        if not set(tests) & set(goal.given):
            yield (Cases(tests[0]),)
    plain = [
        Relation(expand(r.left, goal.premises), r.op, expand(r.right, goal.premises))
        if _has_select(r.left) or _has_select(r.right)
        else r
        for r in goal.given
    ]
    if not set(plain) <= set(goal.given) and not any(_has_select(side) for r in plain for side in r[::2]):
        yield (Restate(tuple(plain)),)


def _has_select(term: Term) -> bool:
    return any(part.op == "select" for part in term.walk())


def shed(goal: Goal) -> Iterator[Plan]:
    """Drop the hypotheses on exp and log that the others seem to imply. Unlike the rest, this may lose."""
    if _has_select(gap(goal.claim)[0]) or not goal.claim.variables:
        return
    needed = Goal((), goal.claim).premises
    hard = [r for r in goal.given if r not in needed and any(map(is_transcendental, atoms(gap(r)[0])))]
    rest = tuple(r for r in goal.premises if r not in hard)
    idle = [r for r in hard if samples(Goal(rest, r)) and plausible(Goal(rest, r))]
    if idle and samples(goal):
        yield (Restate(tuple(r for r in goal.premises if r not in idle)),)


def simplify(goal: Goal) -> Iterator[Plan]:
    """Bring the claim to normal form, and take out the factors whose signs are plain."""
    f, op = gap(goal.claim)
    constant, found = factors(f, goal.premises)
    if not found or op == "==":
        rest = mul(constant, *(power(g, k) for g, k in found if k > 0))
        if goal.claim != Relation(rest, op, ZERO) and (not found or f.size > rest.size):
            yield (Factor(mul(*(power(g, k) for g, k in found if k < 0)), rest),)
        return
    # The hardest factor stays, so that each step leaves something to do.
    found = sorted(found, key=lambda pair: (pair[1] % 2, pair[1] > 0, _difficulty(pair[0])))
    taken, kept = [number(abs(constant.value))], [number(1 if constant.value > 0 else -1)]
    for i, (g, k) in enumerate(found):
        seen = {1} if g.op == "exp" else signs(g, goal) - {0}
        last = i == len(found) - 1 and len(kept) == 1 and (k % 2 == 1 or (k > 0 and op != ">="))
        if last or (k % 2 and len(seen) != 1):
            kept.append(g)
            taken.append(power(g, k - 1))
        else:
            flip = seen == {-1} and k % 2 == 1
            taken.append(power(_tidy(neg(g)) if flip else g, k))
            kept[0] = neg(kept[0]) if flip else kept[0]
    rest = _tidy(mul(*kept)) if len(kept) == 2 else mul(*kept)
    if goal.claim != Relation(rest, op, ZERO):
        yield (Factor(mul(*taken), rest),)
        if goal.claim.right != ZERO:
            yield (Factor(ONE, normal(f, goal.premises)),)
    elif len(kept) > 2 and samples(goal):
        test = at_most_zero(min(kept[1:], key=_difficulty))
        if test not in goal.given:
            yield (Cases(test),)


def _tidy(polynomial: Term) -> Term:
    field = Field([polynomial])
    return div(*map(field.term, field.quotient(polynomial)))


def _difficulty(term: Term) -> tuple[bool, int, int]:
    return term.op != "exp", sum(t.op in ("exp", "log") and bool(t.variables) for t in term.walk()), term.size


def forget(goal: Goal) -> Iterator[Plan]:
    """Drop a variable that the claim lacks, keeping what its bounds say about the others."""
    for x in sorted(goal.variables - goal.claim.variables if samples(goal) and goal.claim.variables else ()):
        about = [r for r in goal.premises if x in r.variables]
        if any(len(r.variables) > 1 and not solve(gap(r)[0], x) for r in about):
            continue
        implied = []
        for low in bounds(goal, x, 1) if any(len(r.variables) > 1 for r in about) else ():
            for high in bounds(goal, x, -1):
                if low.variables | high.variables:
                    implied.append(Relation(low, "<=" if 0 in signs(sub(high, low), goal) else "<", high))
        kept = tuple(dict.fromkeys((*(r for r in goal.premises if r not in about and r.variables), *implied)))
        for given in (tuple(r for r in kept if r not in implied or follows(goal.premises, r)), kept):
            if plausible(goal._replace(given=given)):
                yield (Restate(given),)
                break
