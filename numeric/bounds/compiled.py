"""Turns `theory`'s expressions into functions, for ball arithmetic or for arrays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from sympy import Expr, Max, Min, Mul, Pow, Rational, Symbol, lambdify
from sympy.printing.precedence import PRECEDENCE
from sympy.printing.str import StrPrinter

from theory.bound.stable import Balance, x

Values = Mapping[str, Any]
"""The value of each letter, under its symbol's name."""


@dataclass(frozen=True, eq=False)
class Arithmetic:
    """The functions that compiled code may call."""

    fraction: Callable[[int, int], Any]
    sqrt: Callable[[Any], Any]
    exp: Callable[[Any], Any]
    log: Callable[[Any], Any]
    larger: Callable[[Any, Any], Any]
    smaller: Callable[[Any, Any], Any]


class _Printer(StrPrinter):
    """SymPy's own printers write 1/3 as a float, and powers in a way that is slow on arrays."""

    def _print_Rational(self, number: Rational) -> str:
        return f"fraction({number.p}, {number.q})"

    def _print_Pow(self, power: Pow, rational: bool = False) -> str:
        if power.exp < 0:
            return f"(1/{self._print(Pow(power.base, -power.exp, evaluate=False))})"
        # Every exponent here is a binary fraction, so products and square roots reach it.
        base = self.parenthesize(power.base, PRECEDENCE["Pow"])
        whole, rest = divmod(power.exp, 1)
        factors = [base] * whole
        if power.exp.q.bit_count() != 1:
            raise NotImplementedError(f"cannot compile {power}")
        while rest:
            base = f"sqrt({base})"
            digit, rest = divmod(2 * rest, 1)
            factors += [base] * digit
        return f"({'*'.join(factors)})"

    def _print_Mul(self, product: Mul) -> str:
        squares = [factor for factor in product.args if factor.is_Pow and abs(factor.exp) == 2]
        if len(squares) < 2:
            return self._quotient(product.args)
        # Squaring last keeps (λ + C)²/λ² from overflowing.
        roots = [Pow(square.base, square.exp / 2, evaluate=False) for square in squares]
        others = [factor for factor in product.args if factor not in squares]
        return f"({self._quotient(roots)})**2" + (f"*{self._quotient(others)}" if others else "")

    def _quotient(self, factors: Sequence[Expr]) -> str:
        above, below = [], []
        # A ball times a rational is quicker than the other way round.
        for factor in sorted(factors, key=lambda factor: factor.is_Rational):
            if factor.is_Pow and factor.exp < 0:
                below.append(self._print(Pow(factor.base, -factor.exp, evaluate=False)))
            else:
                above.append(f"({self._print(factor)})")
        return "/".join(["*".join(above) or "1", *below])

    def _print_Add(self, total: Expr, order: None = None) -> str:
        return " + ".join(map(self._print, total.args))

    def _print_Max(self, choice: Max) -> str:
        return f"larger({self.stringify(choice.args, ', ')})"

    def _print_Min(self, choice: Min) -> str:
        return f"smaller({self.stringify(choice.args, ', ')})"


def _compile(
    arguments: Sequence[Symbol],
    result: Expr | Sequence[Expr],
    arithmetic: Arithmetic,
    steps: Sequence[tuple[Symbol, Expr]] = (),
) -> Callable[..., Any]:
    """A function of `arguments` that works out the named `steps`, and then `result`."""
    return lambdify(
        arguments,
        result,
        modules=[vars(arithmetic)],
        printer=_Printer(),
        cse=lambda whole: (steps, whole),
        use_imps=False,
        docstring_limit=0,
    )


@cache
def compiled(result: Expr | tuple[Expr, ...], arithmetic: Arithmetic) -> Callable[[Values], Any]:
    """`result` as a function of its letters' values."""
    parts = result if isinstance(result, tuple) else (result,)
    letters = sorted(set().union(*[part.free_symbols for part in parts]), key=str)
    function, names = _compile(letters, result, arithmetic), [letter.name for letter in letters]
    return lambda values: function(*map(values.__getitem__, names))


class Equation:
    """A `Balance` in one arithmetic. Each part is compiled when it is first used."""

    def __init__(self, balance: Balance, arithmetic: Arithmetic) -> None:
        self._balance, self._arithmetic = balance, arithmetic
        self._others = sorted(balance.start.free_symbols - set(balance.weights), key=str)
        self.start_inputs = [letter.name for letter in self._others]

    @cached_property
    def weights(self) -> Callable[[Values], Any]:
        return compiled(tuple(self._balance.weights.values()), self._arithmetic)

    @cached_property
    def start(self) -> Callable[..., Any]:
        """A function of the weights, and then of the `start_inputs`."""
        return _compile([*self._balance.weights, *self._others], self._balance.start, self._arithmetic)

    @cached_property
    def ratio(self) -> Callable[..., Any]:
        """A function of x and the weights, as `ratio_and_fall` is."""
        return self._of_x(self._balance.ratio)

    @cached_property
    def ratio_and_fall(self) -> Callable[..., Any]:
        return self._of_x([self._balance.ratio, self._balance.fall])

    def _of_x(self, result: Expr | Sequence[Expr]) -> Callable[..., Any]:
        return _compile([x, *self._balance.weights], result, self._arithmetic, self._balance.steps)


compiled_balance = cache(Equation)
