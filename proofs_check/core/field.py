"""Terms as quotients of polynomials, whose unknowns are the variables and the other atoms."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import comb, gcd, lcm

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from proofs_check.core import work
from proofs_check.core.goals import require
from proofs_check.core.terms import ONE, add, exp, is_root, mul, power
from theory.language.tree import Term, number

Quotient = tuple[fmpq_mpoly, fmpq_mpoly]
_MAX_DEGREE = 1_000
_MAX_SHARED_DEGREE = 60
_MAX_TERMS = 200_000

# Unknowns are ordered by their text, so that equal polynomials are written alike in every field.
_text = lru_cache(maxsize=20_000)(repr)


def rational(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def _is_arithmetic(term: Term) -> bool:
    if term.op == "pow":
        return term.args[1].op == "num" and not is_root(term) and abs(term.args[1].value) <= _MAX_DEGREE
    return term.op in ("num", "add", "mul")


def _as_power(atom: Term) -> tuple[Term, Fraction]:
    """(base, amount), with atom == base**amount."""
    if atom.op == "exp":
        first, *rest = atom.args[0].args if atom.args[0].op == "mul" else atom.args
        if first.op == "num":
            return exp(mul(*rest)), first.value
    # A root of another atom with a family of its own, such as sqrt(sqrt(x)), is left to `Field` to relate.
    return (atom.args[0], atom.args[1].value) if is_root(atom) else (atom, Fraction(1))


def _raised(base: Term, amount: Fraction) -> Term:
    return exp(mul(number(amount), base.args[0])) if base.op == "exp" else power(base, amount)


class Field:
    """Its equations hold at points where all of `terms` have values. There, so has each term that it returns.

    Powers of one base share an unknown: with x and sqrt(x), the unknown is sqrt(x) and x is its square.
    """

    def __init__(self, terms: Iterable[Term]) -> None:
        atoms = sorted({t for term in terms for t in term.walk() if not _is_arithmetic(t)}, key=_text)
        work.spend(30 + 30 * len(atoms))
        families: dict[Term, list[Fraction]] = {}
        members: dict[Term, tuple[Term, Fraction]] = {}
        for atom in atoms:
            base, amount = _as_power(atom)
            amounts = [*families.get(base, [] if base.op == "exp" else [Fraction(1)]), amount]
            if max(map(abs, amounts)) <= _MAX_SHARED_DEGREE * _unit(amounts):
                families[base], members[atom] = amounts, (base, amount)
        roots = {base: _raised(base, _unit(amounts)) for base, amounts in families.items()}
        self.unknowns = sorted({*roots.values(), *(a for a in atoms if a not in members)}, key=_text)
        self.ring = fmpq_mpoly_ctx.get(("u", max(1, len(self.unknowns))), "lex")
        self.one = self.ring.constant(1)
        generator = dict(zip(self.unknowns, self.ring.gens(), strict=False))
        self._known: dict[Term, Quotient] = {u: (g, self.one) for u, g in generator.items()}
        for atom, (base, amount) in members.items():
            self._known[atom] = self._power(
                (generator[roots[base]], self.one), int(amount / _unit(families[base]))
            )
        # Each root g of a base that is not itself a power of g comes with the equation g**n == base.
        self.radicals = [
            (generator[root], _unit(families[base]).denominator, self.quotient(base))
            for base, root in sorted(roots.items(), key=lambda pair: -pair[0].depth)
            if is_root(root) and members.get(base, (None,))[0] != base
        ]

    def quotient(self, term: Term) -> Quotient:
        """Top and bottom, with no common factor. The bottom is not zero."""
        if term not in self._known:
            require(_is_arithmetic(term), "the atom is not in this field")
            if term.op == "num":
                result = self.ring.constant(fmpq(*term.value.as_integer_ratio())), self.one
            elif term.op == "pow":
                result = self._power(self.quotient(term.args[0]), int(term.args[1].value))
            else:
                result = self.quotient(term.args[0])
                for arg in term.args[1:]:
                    result = (_sum if term.op == "add" else _product)(result, self.quotient(arg))
            self._known[term] = result
        return self._known[term]

    def reduced(self, term: Term) -> Quotient:
        """The same, with every square of a square root written out, and so on."""
        top, bottom = self.quotient(term)
        for root, order, base in self.radicals:
            top, bottom = _product(
                self._reduce(top, root**order, base), self._power(self._reduce(bottom, root**order, base), -1)
            )
        return top, bottom

    def factors(self, term: Term) -> tuple[Fraction, list[tuple[fmpq_mpoly, int]]]:
        """A constant, and irreducible factors with their powers, which are negative for the bottom."""
        (above, tops), (below, bottoms) = map(factor, self.reduced(term))
        return rational(above / below), [*tops, *((f, -k) for f, k in bottoms)]

    def monomials(self, polynomial: fmpq_mpoly) -> Iterator[Term]:
        for powers, coefficient in polynomial.terms():
            work.spend(40)
            parts = [(*_as_power(u), int(k)) for u, k in zip(self.unknowns, powers, strict=False) if k]
            yield mul(
                number(rational(coefficient)), *(_raised(base, amount * k) for base, amount, k in parts)
            )

    def term(self, polynomial: fmpq_mpoly) -> Term:
        return add(*self.monomials(polynomial)) if not polynomial.is_one() else ONE

    def _reduce(self, polynomial: fmpq_mpoly, pattern: fmpq_mpoly, value: Quotient) -> Quotient:
        """`polynomial`, with `value` in place of the monomial `pattern`."""
        multiple, rest = divmod(polynomial, pattern)
        if multiple.is_zero():
            return rest, self.one
        return _sum((rest, self.one), _product(value, self._reduce(multiple, pattern, value)))

    def _power(self, base: Quotient, n: int) -> Quotient:
        top, bottom = base if n >= 0 else base[::-1]
        require(not bottom.is_zero(), "division by zero")
        for part in base:
            require(comb(len(part) + abs(n), abs(n)) <= 50 * _MAX_TERMS, "a power is too large to expand")
            require(part.total_degree() * abs(n) <= 10 * _MAX_DEGREE, "a power is too large to expand")
        return top ** abs(n), bottom ** abs(n)


def factor(polynomial: fmpq_mpoly) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
    work.spend(30 + len(polynomial) * (3 + int(polynomial.total_degree())))
    return polynomial.factor()


def _unit(amounts: list[Fraction]) -> Fraction:
    """The largest fraction of which every amount is a whole multiple."""
    return Fraction(gcd(*(a.numerator for a in amounts)), lcm(*(a.denominator for a in amounts)))


def _sum(left: Quotient, right: Quotient) -> Quotient:
    (a, b), (c, d) = left, right
    return cancelled(a + c, b) if b == d else cancelled(_times(a, d) + _times(c, b), _times(b, d))


def _product(left: Quotient, right: Quotient) -> Quotient:
    return cancelled(_times(left[0], right[0]), _times(left[1], right[1]))


def _times(left: fmpq_mpoly, right: fmpq_mpoly) -> fmpq_mpoly:
    require(len(left) * len(right) <= 50 * _MAX_TERMS, "a product is too large to expand")
    work.spend(3 + len(left) * len(right) / 20)
    return left * right


def cancelled(top: fmpq_mpoly, bottom: fmpq_mpoly) -> Quotient:
    if bottom.is_one():
        return top, bottom
    common = top.gcd(bottom) * bottom.leading_coefficient()
    return top / common, bottom / common
