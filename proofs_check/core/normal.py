"""A normal form, by the laws of exp, log and powers: a product of irreducible polynomials in simple atoms."""

from collections.abc import Callable
from fractions import Fraction

from flint import fmpq_mpoly, fmpz

from proofs_check.core import work
from proofs_check.core.arithmetic import follows
from proofs_check.core.field import Field, cancelled
from proofs_check.core.terms import (
    BUILD,
    ONE,
    ZERO,
    add,
    div,
    exp,
    is_root,
    is_symbolic_power,
    log,
    mul,
    neg,
    power,
    select,
)
from theory.language.tree import Relation, Term, number

Premises = tuple[Relation, ...]


@work.remembered
def normal(term: Term, premises: Premises) -> Term:
    """A term with the value of `term` wherever that has a value and the premises hold."""
    field = Field([expanded := expand(term, premises)])
    constant, factors = field.factors(expanded)
    return mul(number(constant), *(power(field.term(f), k) for f, k in factors))


@work.remembered
def expand(term: Term, premises: Premises) -> Term:
    """The same, but only the atoms are rewritten."""
    if not term.args:
        return term
    work.spend(10)
    if term.op == "select":
        test, then, otherwise = term.args
        if follows(premises, Relation(test, ">=", ZERO)):
            return expand(then, premises)
        if follows(premises, Relation(test, "<", ZERO)) or follows(
            (*premises, Relation(test, ">=", ZERO)), Relation(then, "==", otherwise)
        ):
            return expand(otherwise, premises)
        return select(*(normal(arg, premises) for arg in term.args))
    if term.op == "exp":
        return _exp(expand(term.args[0], premises))
    if term.op == "log":
        return _log(expand(term.args[0], premises), premises)
    if is_root(term):
        return _root(expand(term.args[0], premises), term.args[1].value, premises)
    if is_symbolic_power(term):
        base, exponent = term.args[0], normal(term.args[1], premises)
        if exponent.op == "num":
            return expand(power(base, exponent), premises)
        if follows(premises, Relation(base, ">", ZERO)):
            return _exp(mul(exponent, expand(log(base), premises)))
        if follows(premises, Relation(base, "==", ZERO)) and follows(premises, Relation(exponent, ">", ZERO)):
            return ZERO
        return power(normal(base, premises), exponent)
    return BUILD[term.op](*(expand(arg, premises) for arg in term.args))


def _exp(argument: Term) -> Term:
    """exp(u + v) = exp(u)*exp(v), and exp(c*log(u)) = u**c."""
    field = Field([argument])
    top, bottom = field.reduced(argument)
    # Summands with the same logarithms are kept together, so that each such group cancels on its own.
    logs = [i for i, unknown in enumerate(field.unknowns) if unknown.op == "log"]
    groups: dict[tuple[int, ...], fmpq_mpoly] = {}
    for powers, coefficient in top.terms():
        key = tuple(powers[i] for i in logs)
        groups[key] = groups.get(key, 0) + field.ring.term(coefficient, powers)
    summands: list[Term] = []
    for group in groups.values():
        common = group.gcd(bottom)
        whole, rest = divmod(group / common, bottom / common)
        summands += field.monomials(whole)
        for powers, coefficient in rest.terms():
            above, below = cancelled(field.ring.term(coefficient, powers), bottom / common)
            summands.append(div(field.term(above), field.term(below)))
    return mul(*map(_exp_of_product, summands))


def _exp_of_product(summand: Term) -> Term:
    if summand.op == "log":
        return summand.args[0]
    if summand.op == "mul" and [arg.op for arg in summand.args] == ["num", "log"]:
        return power(summand.args[1].args[0], summand.args[0])
    return exp(summand)


def _log(argument: Term, premises: Premises) -> Term:
    """The logarithm of a positive term. None of its factors is zero, so weak signs are enough."""
    positive, rest = _split(argument, lambda f: follows(premises, Relation(f, ">=", ZERO)))
    summands = [log(rest)]
    for base, amount in positive:
        if base.op == "exp":
            summands.append(mul(number(amount), base.args[0]))
        elif is_root(base):
            summands.append(mul(number(amount), base.args[1], _log(base.args[0], premises)))
        else:
            summands.append(mul(number(amount), log(base)))
    return add(*summands)


def _root(argument: Term, exponent: Fraction, premises: Premises) -> Term:
    """A fractional power of a term that is >= 0."""
    signed, rest = _split(argument, lambda f: follows(premises, Relation(f, ">=", ZERO)), moduli=True)
    if rest != ONE:
        # Where a factor is zero, the rest may have any sign.
        signed, rest = _split(argument, lambda f: follows(premises, Relation(f, ">", ZERO)))
    parts = [power(rest, exponent)]
    for base, amount in signed:
        if base.op == "exp":
            parts.append(_exp(mul(number(amount * exponent), base.args[0])))
        elif is_root(base):
            parts.append(power(base.args[0], base.args[1].value * amount * exponent))
        else:
            parts.append(power(base, amount * exponent))
    return mul(*parts)


def _split(
    term: Term, signed: Callable[[Term], bool], moduli: bool = False
) -> tuple[list[tuple[Term, int]], Term]:
    """`term` as factors that pass `signed`, with their powers, times a rest."""
    field = Field([term])
    constant, factors = field.factors(term)
    if constant == 0:
        return [], ZERO
    found = [(number(p), k) for p, k in _primes(abs(constant.numerator))]
    found += [(number(p), -k) for p, k in _primes(constant.denominator)]
    rest = [number(1 if constant > 0 else -1)]
    for polynomial, k in factors:
        f = field.term(polynomial)
        if f.op == "exp" or signed(f):
            found.append((f, k))
        elif signed(opposite := field.term(-polynomial)):
            found.append((opposite, k))
            rest.append(number(-1 if k % 2 else 1))
        elif moduli and k % 2 == 0:
            found.append((select(f, f, neg(f)), k))
        else:
            rest.append(power(f, k))
    return found, mul(*rest)


def _primes(n: int) -> list[tuple[int, int]]:
    """Factors whose product is n. A large one may be left whole, since any factors will do."""
    return [(int(p), k) for p, k in fmpz(n).factor_smooth(16, 0)] if n.bit_length() < 5_000 else [(n, 1)]
