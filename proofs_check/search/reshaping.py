"""Tactics that restate a claim: a change of variable, or a monotone function of both sides."""

from collections.abc import Iterator
from itertools import combinations, count, permutations

from proofs_check.core.field import Field
from proofs_check.core.goals import Goal, Rejected, gap, put
from proofs_check.core.normal import normal
from proofs_check.core.rules import Cases, Compare, Eliminate, Let
from proofs_check.core.terms import ONE, ZERO, add, div, exp, is_root, mul, neg, sub, substitute
from proofs_check.search.algebra import atoms, collect, exponent, factors, is_transcendental, solve
from proofs_check.search.plans import Offer, Plan, at_most_zero, is_inequality
from proofs_check.search.samples import signs, values
from theory.language.tree import Relation, Term, variable


def substitutions(goal: Goal) -> Iterator[Plan]:
    """Name a combination of variables, where that leaves the claim with fewer of them."""
    f = gap(goal.claim)[0]
    taken = goal.variables | goal.integers
    name = next(n for i in count() for letter in "uwz" if (n := letter + str(i or "")) not in taken)
    if len(f.variables) > 1 and _is_unmixed(f):
        # Where naming the exponentials leaves a polynomial, do so.
        for growth in (u for u in _unknowns(f) if u.op == "exp" and len(u.variables) == 1):
            for inverse in solve(sub(growth, variable(name)), x := min(growth.variables))[:1]:
                yield Let(name, growth), Eliminate(x, inverse)
                return
    for value in _combinations(f)[:14] if len(f.variables) > 1 else ():
        inverses = [
            (x, z)
            for x in sorted(value.variables)
            for z in solve(sub(value, variable(name)), x)
            if all(
                v.contains(0) and v.is_finite()
                for v in values(sub(substitute(z, {name: value}), variable(x)), goal)
            )
        ]
        if inverses and all(v.is_finite() for v in values(value, goal)):
            x, inverse = min(inverses, key=lambda pair: (len(atoms(pair[1])), pair[0] in goal.integers))
            if _width(f, goal, x, inverse) < len(f.variables):
                yield Let(name, value), Eliminate(x, inverse)
                return


def _combinations(f: Term) -> list[Term]:
    found = []
    exponents = [exponent(monomial) for monomial, _ in collect(f, lambda u: u.op == "exp")]
    arguments = [atom.args[0] for atom in atoms(f)]
    for argument in (*arguments, *exponents):
        monomials = [m for m, _ in collect(argument, lambda u: bool(u.variables))]
        found += (
            [argument] if argument.op != "add" else [div(a, b) for a, b in combinations(monomials[:3], 2)]
        )
    pairs = list(combinations(map(variable, sorted(f.variables)), 2))
    found += [div(a, b) for a, b in pairs] + [
        sub(a, b) for a, b in pairs if any(t.op == "exp" for t in f.walk())
    ]
    found += [div(b, a) for a, b in pairs] + exponents
    plain = (normal(term, ()) for term in dict.fromkeys(found) if len(term.variables) > 1)
    return list(
        dict.fromkeys(t for t in plain if len(t.variables) > 1 and not any(map(is_transcendental, atoms(t))))
    )


def _width(f: Term, goal: Goal, x: str, inverse: Term) -> int:
    """How many variables the widest factor of f has after the substitution."""
    premises = tuple(put(relation, {x: inverse}) for relation in goal.premises)
    try:
        found = factors(substitute(f, {x: inverse}), premises)[1]
    except Rejected:
        return len(f.variables)
    return max((len(g.variables) for g, k in found if k > 0 and g.op != "exp"), default=0)


def comparisons(goal: Goal) -> Iterator[Offer]:
    """Take logarithms, exponentiate or raise to a power. That is cheap where it removes a kind of atom."""
    if not is_inequality(goal):
        return
    f = gap(goal.claim)[0]
    exponentials = collect(f, lambda u: u.op == "exp" and bool(u.variables))
    for group in sorted(exponentials, key=lambda g: -g[0].size)[: min(len(exponentials) - 1, 2)]:
        rest = add(*(mul(*g) for g in exponentials if g != group))
        yield from _isolate(
            goal, mul(*group), rest, "log", -2 if len(exponentials) == 2 else 1.5 * len(exponentials) - 1
        )
    logarithms = [m for m, _ in collect(f, lambda u: u.op == "log" and bool(u.variables))]
    if logarithms != [ONE] and all(m == ONE or m.op == "log" for m in logarithms) and f.size < 120:
        tops = [g for g, k in factors(sub(exp(f), ONE), goal.premises)[1] if k > 0]
        nested = any(is_transcendental(u) for m in logarithms for u in atoms(m)[:-1])
        if all(map(_is_unmixed, tops)) or (nested and all(len(atoms(g)) < len(atoms(f)) for g in tops)):
            yield Offer(-2, (Compare(f, ZERO, "exp"),))
    roots = [u for u in atoms(f) if is_root(u) and u.args[0].op != "var"]
    for root in sorted(roots, key=lambda u: -u.size)[:2]:
        groups = collect(f, lambda u: is_root(u) and u.args[0] == root.args[0])  # noqa: B023
        if len(groups) == 2:
            hard = [u for u in atoms(f) if is_transcendental(u)]
            covers = any(u in atoms(root) for u in hard) and not any(root in atoms(u) for u in hard)
            cost = -2 if covers else 4 if hard else -0.5
            yield from _isolate(goal, mul(*groups[0]), mul(*groups[1]), root.args[1].value.denominator, cost)


def _isolate(goal: Goal, one: Term, other: Term, function: str | int, cost: float) -> Iterator[Offer]:
    """Compare the positive one of two summands with the size of the negative one."""
    if function == "log" and any(
        collect(t, lambda u: u.op == "log" and bool(u.variables))[0][0] != ONE
        for t in (one, other)
        if t != ZERO
    ):
        cost += 6
    for above, below in permutations((one, other)):
        top, bottom = signs(above, goal), signs(below, goal)
        if top == {1} or (top == {0, 1} and function != "log"):
            if bottom == {-1} or (bottom == {0, -1} and function != "log"):
                yield Offer(cost, (Compare(above, neg(below), function),))
            elif -1 in bottom:
                yield Offer(
                    cost + 2, (Cases(Relation(below, ">=", ZERO)), Compare(above, neg(below), function))
                )
            return
    for summand in (one, other):
        if len(signs(summand, goal)) > 1 and at_most_zero(summand) not in goal.given:
            yield Offer(cost + 6, (Cases(at_most_zero(summand)),))
            return


def _is_unmixed(polynomial: Term) -> bool:
    """Whether its unknowns are unrelated, and taking logarithms would not just undo the step."""
    if len(collect(polynomial, lambda u: u.op == "exp" and bool(u.variables))) == 2:
        return False
    return not any(
        is_transcendental(u) and u.variables & v.variables for u, v in permutations(_unknowns(polynomial), 2)
    )


def _unknowns(polynomial: Term) -> list[Term]:
    """The unknowns that vary and stand outside every exp, log and root."""
    return [u for u in Field([polynomial]).unknowns if u.variables and len(collect(polynomial, u.__eq__)) > 1]
