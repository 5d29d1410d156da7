"""Carries formulas between SymPy and the language's own tree, node by node."""

from collections.abc import Callable, Mapping
from fractions import Fraction

import sympy

from theory.errors import InputError
from theory.language.parser import MAX_DECIMAL_EXPONENT, MAX_DEPTH
from theory.language.tree import Relation, Term, number, variable

_FUNCTIONS = {
    "exp": sympy.exp,
    "log": sympy.log,
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
    "sinh": sympy.sinh,
    "cosh": sympy.cosh,
    "tanh": sympy.tanh,
}
_NAMES = {function: name for name, function in _FUNCTIONS.items()}
_OPERATIONS: dict[str, Callable[..., sympy.Expr]] = {
    "pi": lambda: sympy.pi,
    "add": sympy.Add,
    "mul": sympy.Mul,
    "sub": lambda left, right: left - right,
    "div": lambda left, right: left / right,
    "neg": lambda arg: -arg,
    "pow": sympy.Pow,
    "sqrt": sympy.sqrt,
    "diff": sympy.diff,
    **_FUNCTIONS,
}
_SIGNS = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<=", "nonzero": "!="}


def to_sympy(term: Term, symbols: Mapping[str, sympy.Expr] | None = None) -> sympy.Expr:
    """`term` in SymPy, which cancels as it builds. A name that is not in `symbols` is a real symbol."""
    if term.op == "num":
        return sympy.Rational(*term.value.as_integer_ratio())
    if term.op == "var":
        return (symbols or {}).get(term.name, sympy.Symbol(term.name, real=True))
    args = [to_sympy(arg, symbols) for arg in term.args]
    if term.op == "pow" and args[1].is_Rational:
        bits = max((max(abs(n.p), n.q).bit_length() for n in args[0].atoms(sympy.Rational)), default=1)
        if bits * abs(args[1]) > 10 * MAX_DECIMAL_EXPONENT:
            raise InputError(f"the power {term} is too large to work out exactly. Use a smaller exponent.")
    return _OPERATIONS[term.op](*args)


def from_sympy(expression: sympy.Expr, depth: int = 0) -> Term:
    """The tree of a SymPy expression, with quotients, differences and square roots written as such."""
    if depth > MAX_DEPTH:
        raise InputError(f"the expression is nested more than {MAX_DEPTH} deep. Split it.")

    def inner(part: sympy.Expr) -> Term:
        return from_sympy(part, depth + 1)

    if not isinstance(expression, sympy.Expr):
        raise InputError(f"expected a SymPy expression, but got {type(expression).__name__}.")
    if expression.is_Symbol:
        return variable(str(expression))
    if expression is sympy.pi:
        return Term("pi")
    if expression is sympy.E:
        return Term("exp", number(1))
    if (expression.is_Rational or expression.is_Float) and expression < 0:
        return _negated(inner(-expression))
    if expression.is_Rational:
        top, bottom = number(int(expression.p)), number(int(expression.q))
        return top if expression.is_Integer else Term("div", top, bottom)
    if expression.is_Float:
        # The decimal that was typed: a Python float's shortest form, or every digit of a longer Float.
        is_double = expression == sympy.Float(float(expression))
        digits = repr(float(expression)) if is_double else str(expression)
        return Term("num", name=digits, value=Fraction(digits))
    if expression.is_Add:
        first, *rest = sorted(expression.as_ordered_terms(), key=_is_negative)
        total = inner(first)
        for part in rest:
            if _is_negative(part):
                total = Term("sub", total, _product(part, inner, signed=False))
            else:
                total = Term("add", *(total.args if total.op == "add" else [total]), inner(part))
        return total
    if expression.is_Mul or _is_reciprocal(expression):
        return _product(expression, inner)
    if expression.is_Pow:
        return _power(expression.base, expression.exp, inner)
    if isinstance(expression, sympy.Derivative):
        term = inner(expression.expr)
        for by, order in expression.variable_count:
            if not (by.is_Symbol and order.is_Integer):
                raise InputError(f"{expression} must be of a fixed order, and by a symbol.")
            term = Term("diff", term, inner(by), inner(order))
        return term
    if expression.func is sympy.log and len(expression.args) == 2:
        return Term("div", *(Term("log", inner(arg)) for arg in expression.args))
    if expression.func in _NAMES:
        return Term(_NAMES[expression.func], *map(inner, expression.args))
    raise InputError(f"{expression} is outside the formula language. Use {', '.join(_FUNCTIONS)} or powers.")


def relations_from_sympy(statement: object) -> tuple[Relation, ...]:
    """The relations in a SymPy comparison, or in an `And` of them."""
    if isinstance(statement, sympy.And):
        return tuple(link for part in statement.args for link in relations_from_sympy(part))
    if isinstance(statement, sympy.Rel):
        return (Relation(from_sympy(statement.lhs), statement.rel_op, from_sympy(statement.rhs)),)
    if isinstance(statement, bool | sympy.logic.boolalg.BooleanAtom):
        raise InputError(
            f"the comparison was reduced to {statement} before it could be checked. "
            "Pass it as text, or build it as in sympy.Le(left, right, evaluate=False)."
        )
    raise InputError(f"expected a relation, as text or from SymPy, but got {type(statement).__name__}.")


def assumptions(statements: list[sympy.Basic]) -> tuple[list[sympy.Rel], list[str]]:
    """What the symbols were declared to be: hypotheses on their signs, and the names of the integers."""
    symbols = sorted({s for statement in statements for s in statement.free_symbols}, key=str)
    if len({str(s) for s in symbols}) < len(symbols):
        raise InputError("two different SymPy symbols have the same name. Declare each name once.")
    hypotheses = []
    for symbol in symbols:
        declared = symbol._assumptions_orig
        if unread := [k for k, v in declared.items() if not v or k not in {*_SIGNS, *_HARMLESS}]:
            raise InputError(f"the assumption {unread[0]} on {symbol} cannot be used. State it in `given`.")
        hypotheses += [
            sympy.Rel(symbol, 0, op, evaluate=False) for name, op in _SIGNS.items() if name in declared
        ]
    return hypotheses, [str(s) for s in symbols if s.is_integer]


_HARMLESS = ("real", "integer", "finite", "commutative")


def _is_negative(part: sympy.Expr) -> bool:
    return bool(part.as_coeff_Mul()[0] < 0)


def _is_reciprocal(factor: sympy.Expr) -> bool:
    return bool(factor.is_Pow and factor.exp.is_Rational and factor.exp < 0)


def _negated(term: Term) -> Term:
    """The minus sign goes on the first factor, as in -2*x/y."""
    if term.op in ("mul", "div"):
        return Term(term.op, _negated(term.args[0]), *term.args[1:])
    return Term("neg", term)


def _power(base: sympy.Expr, exponent: sympy.Expr, inner: Callable[[sympy.Expr], Term]) -> Term:
    if exponent is sympy.S.One:
        return inner(base)
    return (
        Term("sqrt", inner(base)) if exponent is sympy.S.Half else Term("pow", inner(base), inner(exponent))
    )


def _product(expression: sympy.Expr, inner: Callable[[sympy.Expr], Term], signed: bool = True) -> Term:
    coefficient, rest = expression.as_coeff_Mul()
    size = abs(coefficient)
    numbers = (size.p, size.q) if size.is_Rational else (size, 1)
    above, below = ([inner(sympy.S(n))] if n != 1 else [] for n in numbers)
    for factor in sympy.Mul.make_args(rest):
        if _is_reciprocal(factor):
            below.append(_power(factor.base, -factor.exp, inner))
        elif factor is not sympy.S.One:
            above.append(inner(factor))
    top, bottom = (Term("mul", *fs) if len(fs) > 1 else fs[0] if fs else number(1) for fs in (above, below))
    term = Term("div", top, bottom) if below else top
    return _negated(term) if signed and coefficient < 0 else term
