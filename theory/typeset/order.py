"""Lays out a SymPy expression as a mathematician would write it.

SymPy keeps no order of its own, splits radicals and multiplies numbers into brackets. This undoes that.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from math import gcd

import sympy
from sympy import Add, Expr, Mul, Rational, S

from theory.errors import InputError
from theory.language.parser import FUNCTIONS, MAX_DEPTH
from theory.language.symbolic import from_sympy
from theory.language.tree import Term, number, variable
from theory.typeset.names import symbol

Factor = tuple[Expr, Rational]
"""A base and its rational exponent."""

_PAPER_LETTERS = ("M", "C_k", "b", "lam", "m")
_PAPER_UNKNOWNS = ("lam", "s", "v")
_PAPER_LAST = ("v", "a")  # the paper puts v* and ‖L_k^(−1/4) f_ρ‖² after everything else, fractions too


class Arranger:
    """Turns SymPy expressions into trees. `paper` orders the paper's letters as the paper does."""

    def __init__(self, notation: Mapping[str, str], paper: bool) -> None:
        self.notation, self.paper = notation, paper
        self.done: dict[Expr, Term] = {}
        self.depth = 0
        # A polynomial has the same few powers in every term.
        self.power, self.rank = cache(self._power), cache(self._rank)

    def term(self, expression: Expr) -> Term:
        if expression not in self.done:
            self.depth += 1
            if self.depth > MAX_DEPTH:
                raise InputError(f"the expression is nested more than {MAX_DEPTH} deep. Split it.")
            self.done[expression] = self.convert(expression)
            self.depth -= 1
        return self.done[expression]

    def convert(self, expression: Expr) -> Term:
        if expression.is_Symbol:
            return variable(expression.name)
        if expression.is_Add:
            return self.sum(expression)
        if expression.is_Pow and not expression.exp.is_Rational:
            return Term("pow", *map(self.term, expression.args))
        if expression.is_Mul or expression.is_Pow or expression.is_Rational:
            return self.product(*_split(expression))
        if expression.is_Float or expression in (S.Pi, S.Exp1):
            return from_sympy(expression)
        if expression is S.NegativeInfinity:
            return Term("neg", self.term(S.Infinity))
        if isinstance(expression, sympy.Limit):
            side = str(expression.args[3]) if expression.args[2].is_finite is not False else ""
            return Term("limit", *map(self.term, expression.args[:3]), name=side.replace("+-", ""))
        name = type(expression).__name__.lower()
        known = name in FUNCTIONS and not isinstance(expression, sympy.core.function.AppliedUndef)
        if known and (name != "log" or len(expression.args) == 1):
            return Term(name, *map(self.term, expression.args))
        # Sums, integrals and special functions are outside the language, and SymPy prints them well.
        names = {s: self.notation.get(s.name) or symbol(s.name) for s in expression.atoms(sympy.Symbol)}
        tex = sympy.latex(expression, ln_notation=True, symbol_names=names)
        return Term(
            "tex", name=tex if expression.is_Atom or expression.is_Function else rf"\left({tex}\right)"
        )

    def sum(self, expression: Add) -> Term:
        parts = [_split(part) for part in expression.args]
        names = {letter.name for letter in expression.free_symbols} if self.paper else set()
        unknown = next((name for name in _PAPER_UNKNOWNS if name in names), None)
        # A bound on the error lists D, then S, then A.
        is_bound = names >= {"lam", *_PAPER_LAST}

        def place(part: tuple[Expr, list[Factor]]) -> tuple[object, ...]:
            coefficient, factors = part
            last = sorted(self.lateness(base) for base, _ in factors)[-1:] if is_bound else []
            degree = sum([_degree(base, unknown) * exponent.p / exponent.q for base, exponent in factors])
            spelling = sorted(
                [(self.rank(base), -abs(exponent.p / exponent.q)) for base, exponent in factors]
            )
            return self.paper and _is_negative(coefficient), last, -degree, spelling

        common = _common_factor(expression) if is_bound else 1
        parts = sorted([(c / common if common > 1 else c, f) for c, f in parts], key=place)
        # 1 − x, not −x + 1.
        first = next((at for at, (c, _) in enumerate(parts) if not _is_negative(c)), 0)
        terms, signs = [self.product(*parts.pop(first))], ""
        for coefficient, factors in parts:
            signs += "-" if _is_negative(coefficient) else "+"
            terms.append(self.product(-coefficient if signs[-1] == "-" else coefficient, factors))
        total = Term("add", *terms, name=signs)
        return Term("mul", number(common), total) if common > 1 else total

    def product(self, coefficient: Expr, factors: Sequence[Factor]) -> Term:
        plain = []
        for base, exponent in factors:
            if base.is_Add and exponent.q == 1 and abs(exponent.p) == 1:
                common = _common_factor(base) if exponent.p < 0 else 1
                if all(_is_negative(part.as_coeff_Mul()[0]) for part in base.args):
                    common = -common
                if common != 1:
                    coefficient, base = coefficient * S(common) ** exponent, base / common
            plain.append((base, exponent))
        if _is_negative(coefficient):
            return Term("neg", self.product(-coefficient, plain))
        coefficient, plain, radical_above, radical_below = self.gather_radicals(coefficient, plain)

        above: list[Term] = []
        below: list[Term] = []
        after: list[Term] = []
        if coefficient.is_Rational:
            above += [number(coefficient.p)] * (coefficient.p != 1)
            below += [number(coefficient.q)] * (coefficient.q != 1)
        else:
            above.append(self.term(coefficient))
        for base, exponent in sorted(plain, key=lambda f: (f[1].q == 2, self.rank(f[0]))):
            side = below if exponent.p < 0 else after if self.lateness(base) else above
            side.append(self.power(base, -exponent if exponent.p < 0 else exponent))
        above, below = above + radical_above, below + radical_below
        return _times([Term("div", _times(above), _times(below)), *after] if below else above + after)

    def gather_radicals(
        self, coefficient: Expr, factors: list[Factor]
    ) -> tuple[Expr, list[Factor], list[Term], list[Term]]:
        """The coefficient and factors left when the square roots are one, and that root above or below."""
        roots = [(base, exponent) for base, exponent in factors if exponent.q == 2 and abs(exponent.p) == 1]
        if len(roots) < 2:
            return coefficient, factors, [], []
        # √x·√y is √(xy) only if one of them is known not to be negative.
        doubtful = [exponent for base, exponent in roots if not (self.paper or base.is_nonnegative)]
        if doubtful not in ([], [S.Half]):
            return coefficient, factors, [], []
        inner_coefficient, inner = S.One, []
        for base, exponent in roots:
            number_part, parts = _split(base)
            inner_coefficient *= number_part**exponent.p
            inner += [(part, power * exponent.p) for part, power in parts]
        if coefficient.is_Rational and inner_coefficient.is_Rational:
            # SymPy writes 1/√2 as √2/2.
            moved = gcd(coefficient.q, inner_coefficient.p)
            coefficient, inner_coefficient = coefficient * moved, inner_coefficient / moved**2
        others = [factor for factor in factors if factor not in roots]
        if not doubtful and (1 / inner_coefficient).is_Integer and all(power < 0 for _, power in inner):
            radicand = self.product(1 / inner_coefficient, [(base, -power) for base, power in inner])
            return coefficient, others, [], [Term("sqrt", radicand)]
        return coefficient, others, [Term("sqrt", self.product(inner_coefficient, inner))], []

    def _power(self, base: Expr, exponent: Rational) -> Term:
        if exponent is S.One:
            return self.term(base)
        if exponent is S.Half:
            return Term("sqrt", self.term(base))
        return Term("pow", self.term(base), self.term(exponent))

    def lateness(self, base: Expr) -> int:
        late = self.paper and base.is_Symbol and base.name in _PAPER_LAST
        return 1 + _PAPER_LAST.index(base.name) if late else 0

    def _rank(self, base: Expr) -> tuple[int, int, str]:
        """Constants, then Latin letters, Greek letters, brackets and functions."""
        if not base.is_Symbol:
            term = self.term(base)
            return 0 if base.is_Atom else 4 if base.is_Add else 5, term.size, term.op
        if self.paper and base.name in _PAPER_LETTERS:
            return 1, _PAPER_LETTERS.index(base.name), ""
        return 3 if symbol(base.name).startswith("\\") else 2, self.lateness(base), base.name


def _split(expression: Expr) -> tuple[Expr, list[Factor]]:
    """The number in a product, and its other factors."""
    coefficient, factors = S.One, []
    for part in Mul.make_args(expression):
        # Only an unevaluated product has a second number, which then stays a factor.
        if (part.is_Rational or part.is_Float) and coefficient is S.One:
            coefficient = part
        else:
            factors.append(part.args if part.is_Pow and part.exp.is_Rational else (part, S.One))
    return coefficient, factors


def _is_negative(coefficient: Expr) -> bool:
    return bool(coefficient.p < 0 if coefficient.is_Rational else coefficient < 0)


def _common_factor(total: Add) -> int:
    coefficients = [part.as_coeff_Mul()[0] for part in total.args]
    return gcd(*[c.p for c in coefficients]) or 1 if all(c.is_Integer for c in coefficients) else 1


def _degree(expression: Expr, unknown: str | None) -> float:
    """The power at which `expression` grows with `unknown`, or with all its letters together."""
    if expression.is_Symbol:
        return unknown in (None, expression.name)
    if expression.is_Add or expression.is_Mul:
        degrees = [_degree(part, unknown) for part in expression.args]
        return max(degrees) if expression.is_Add else sum(degrees)
    if expression.is_Pow and expression.exp.is_Rational:
        return _degree(expression.base, unknown) * expression.exp.p / expression.exp.q
    return 0


def _times(factors: Sequence[Term]) -> Term:
    return Term("mul", *factors) if len(factors) > 1 else factors[0] if factors else number(1)
