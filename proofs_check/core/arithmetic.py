"""Polynomial reasoning. Each atom becomes an unknown, and Z3 must find the negated claim unsatisfiable."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import z3
from flint import fmpq, fmpq_mpoly

from numeric.precision import arb_precision
from proofs_check.core import work
from proofs_check.core.balls import certainly, enclose
from proofs_check.core.field import Field, factor
from proofs_check.core.goals import Goal, gap, negation
from proofs_check.core.terms import ONE, ZERO, is_root, is_symbolic_power
from theory.language.tree import Relation, Term, number

Clause = tuple[Relation, ...]
"""At least one of these is true."""

QUICK = 20_000
_BACKSTOP_MS = 2_000


@work.remembered
def follows(premises: tuple[Relation, ...], claim: Relation) -> bool:
    """True only if `claim` holds wherever the premises do and all the terms have values."""
    f, op = gap(claim)
    if claim in premises or (not f.variables and certainly(enclose(f, {}), op)):
        return True
    # Premises on unrelated variables only slow Z3 down.
    names, count = set(claim.variables), 0
    while len(related := [r for r in premises if r.variables & names]) > count:
        names, count = names.union(*(r.variables for r in related)), len(related)
    assumed = (*Goal(tuple(related), claim).premises, negation(claim))
    return contradictory(tuple((relation,) for relation in assumed), QUICK)


def contradictory(clauses: tuple[Clause, ...], effort: int, seed: int = 0) -> bool:
    """True only if no point gives all the terms values and makes all the clauses true."""
    return solve(encode(clauses)[0], effort, seed)[0] == z3.unsat


@work.remembered
def encode(clauses: tuple[Clause, ...]) -> tuple[str, Field]:
    """The clauses in SMT-LIB. Only numbers and generated names reach the text."""
    field = Field(side for clause in clauses for left, _, right in clause for side in (left, right))
    names = field.ring.names()

    def atom(relation: Relation) -> str:
        f, op = gap(relation)
        top, bottom = field.quotient(f)
        return _sign(top, bottom, op, names)

    lines = [f"(declare-const {name} Real)" for name in names]
    for clause in (*clauses, *(fact for unknown in field.unknowns for fact in _facts(unknown))):
        lines.append(f"(assert (or {' '.join(map(atom, clause))}))")
    for root, order, (top, bottom) in field.radicals:
        lines.append(f"(assert {_sign(root**order * bottom - top, field.one, '==', names)})")
    return "\n".join(lines), field


def _facts(unknown: Term) -> Iterator[Clause]:
    """What is known of one atom, whatever its argument."""
    if unknown.op == "exp":
        yield (Relation(unknown, ">", ZERO),)
    elif unknown.op == "log":
        for op in ("<", ">"):
            yield negation(Relation(unknown.args[0], op, ONE)), Relation(unknown, op, ZERO)
        yield Relation(unknown.args[0], "!=", ONE), Relation(unknown, "==", ZERO)
    elif is_root(unknown):
        yield (Relation(unknown, ">=", ZERO),)
    elif unknown.op == "select":
        test, then, otherwise = unknown.args
        yield Relation(test, "<", ZERO), Relation(unknown, "==", then)
        yield Relation(test, ">=", ZERO), Relation(unknown, "==", otherwise)
    elif is_symbolic_power(unknown):
        base, exponent = unknown.args
        yield Relation(base, "<=", ZERO), Relation(unknown, ">", ZERO)
        yield Relation(base, "!=", ZERO), Relation(exponent, "<=", ZERO), Relation(unknown, "==", ZERO)
        yield Relation(exponent, "!=", ZERO), Relation(unknown, "==", ONE)
    if not unknown.variables:
        with arb_precision(128):
            value = enclose(unknown, {})
        with arb_precision(32):
            if value.is_finite() and value.abs_upper() < 2**200 and value.abs_lower() * 2**200 > 1:
                for op, end in ((">=", value.lower()), ("<=", value.upper())):
                    mantissa, scale = end.man_exp()
                    yield (Relation(unknown, op, number(int(mantissa) * Fraction(2) ** int(scale))),)


def _sign(top: fmpq_mpoly, bottom: fmpq_mpoly, op: str, names: Sequence[str]) -> str:
    """top/bottom op 0. The bottom is not zero, so the quotient has the sign of the product."""
    (above, tops), (below, bottoms) = factor(top), factor(bottom)
    parts = [f for f, k in tops for _ in range(2 - k % 2)] + [f for f, k in bottoms if k % 2 and ">" in op]
    product = f"(* {_number(above * below)} 1 {' '.join(_polynomial(f, names) for f in parts)})"
    comparison = f"({ {'==': '=', '!=': 'distinct'}.get(op, op) } {product} 0)"
    return f"(and {comparison} {' '.join(f'(distinct {_polynomial(f, names)} 0)' for f, _ in bottoms)})"


def _polynomial(polynomial: fmpq_mpoly, names: Sequence[str]) -> str:
    work.spend(10 * len(polynomial))
    monomials = [
        f"(* {_number(c)} 1{''.join(f' {name}' * int(k) for name, k in zip(names, powers, strict=True))})"
        for powers, c in polynomial.terms()
    ]
    return f"(+ 0 {' '.join(monomials)})"


def _number(value: fmpq) -> str:
    size = f"(/ {abs(value.p)}.0 {value.q}.0)"
    return size if value >= 0 else f"(- {size})"


@work.remembered
def _tactic() -> z3.Tactic:
    """The simplex method where it applies, since it copes with many more cases than cell decomposition."""
    context = z3.Context()
    method = z3.Cond(z3.Probe("is-qflra", context), "smt", "qfnra-nlsat", context)
    return z3.Then("simplify", method, ctx=context)


@work.remembered
def solve(problem: str, effort: int, seed: int) -> tuple[z3.CheckSatResult, z3.ModelRef | None]:
    """Z3's answer within `effort` of its own units of work, and its model if it found one."""
    solver = _tactic().solver()
    solver.set(rlimit=effort, timeout=_BACKSTOP_MS, seed=seed, shuffle_vars=seed != 0)
    solver.from_string(problem)
    before = _counted(solver)
    answer = solver.check()
    work.spend(1_000 + _counted(solver) - before)
    return answer, solver.model() if answer == z3.sat else None


def _counted(solver: z3.Solver) -> int:
    statistics = solver.statistics()
    return statistics.get_key_value("rlimit count") if "rlimit count" in statistics.keys() else 0  # noqa: SIM118
