"""Sets a formula's tree in LaTeX, in the order in which it was written."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from theory.language.tree import Term, number
from theory.typeset.boxes import Binding, Box, Piece, attach, literal, row, whole
from theory.typeset.names import script

_GLUE = 3.2  # ems left free beside a formula, for the operator or bracket that must stay with it
_NARROWEST = 9.0  # the width that is left to a formula however many operators precede it
_SCRIPT = 0.8  # an exponent's width against the same formula at full size
_SLASHED_SIZE = 9  # the largest fraction, in nodes, that takes a slash inside another fraction
_SLASHED_ARGUMENT = 5  # and as a function's argument, as in ln(4m/δ)
_BRACKETS = {"(": ("(", ")"), "|": (r"\lvert ", r"\rvert "), "{": (r"\{", r"\}")}
_RAISED = re.compile(r"(\^(\{[^{}]*\}|.)|')$")
_OPENS = ("(", r"\left(", r"\biggl(")
_CALLS = ("log", "exp", "sinh", "cosh", "tanh", "min", "max")

Made = dict[tuple[int, bool], tuple[Term, Box]]


class Printer:
    """Makes boxes no piece of which is wider than `width` ems.

    Beside the language's own nodes it knows "limit" (formula, variable, point; `name` is the side)
    and "tex", a leaf whose `name` is LaTeX. An "add" may list its signs in `name`, which keeps a long sum
    flat. `small` is set where a stacked fraction would be cramped.
    """

    def __init__(self, symbols: Mapping[str, str], width: float, made: Made | None = None) -> None:
        self.symbols, self.width, self.room = symbols, width, width - _GLUE
        self.made: Made = {} if made is None else made

    def narrowed(self, width: float) -> "Printer":
        return Printer(self.symbols, width, self.made)

    def box(self, term: Term, small: bool = False) -> Box:
        # By identity, because 0.5 and 0.50 are equal terms. Keeping the term keeps its id from being reused.
        _, box = self.made.get((id(term), small), (None, None))
        if box is None or len(box.pieces) > 1 or box.pieces[0].width > self.room - _GLUE:
            box = self.make(term, small)
            self.made[id(term), small] = term, box
        return box

    def make(self, term: Term, small: bool) -> Box:
        if term.op == "num":
            return self.number(term, small)
        if not term.args:
            return self.leaf(term)
        if (unsigned := _without_sign(term)) is not None:
            return self.attach("-", self.at_least(Binding.SLASH, unsigned, small), binding=Binding.SIGNED)
        match term.op:
            case "add" | "sub":
                return self.sum(term, small)
            case "mul":
                return self.product(term.args, small)
            case "div":
                return self.fraction(term, small)
            case "pow":
                return self.power(term.args[0], term.args[1], small)
            case "sqrt":
                return self.root(term.args[0], small)
            case "abs":
                return self.bracket(self.box(term.args[0], small), "|")
            case "min" | "max":
                return self.extremum(term, small)
            case "exp":
                return self.exponential(term.args[0], small)
            case "diff" | "limit":
                return self.operator(term, small)
        return self.call(_command(term.op), term.args[0], small)

    def attach(self, *parts: str | Box, binding: Binding = Binding.ATOM) -> Box:
        return attach([literal(p) if isinstance(p, str) else p for p in parts], self.width, binding)

    def bracket(self, box: Box, kind: str = "(", beside: float = 0.0) -> Box:
        """`box` in brackets, leaving `beside` ems on its first line for a function's name."""
        left, right = _BRACKETS[kind]
        if len(box.pieces) > 1 or box.width > self.room - 1 - beside:
            # \left and \right cannot stand on different lines.
            return self.attach(rf"\biggl{left}", box, rf"\biggr{right}")._replace(tall=True)
        if box.tall:
            return whole(rf"\left{left}{box.tex}\right{right}", box.width + 2.0, tall=True)
        return whole(f"{left}{box.tex}{right}", box.width + 1.0)

    def at_least(self, binding: Binding, term: Term, small: bool) -> Box:
        box = self.box(term, small)
        return box if box.binding >= binding else self.bracket(box)

    def leaf(self, term: Term) -> Box:
        tex = r"\pi" if term.op == "pi" else term.name if term.op == "tex" else self.symbols[term.name]
        box = literal(tex)
        if box.width > self.room and tex.startswith(r"\mathit"):
            return Box(tuple(literal(part).pieces[0] for part in re.split(r"(?<=\})(?=\\mathit)", tex)))
        return box._replace(binding=Binding.POWER) if term.op == "tex" or _RAISED.search(tex) else box

    def number(self, term: Term, small: bool) -> Box:
        value = term.value
        if value.numerator < 0:
            return self.box(Term("neg", Term("num", name=term.name.lstrip("-"), value=-value)), small)
        if not term.name and value.denominator != 1:
            return self.fraction(Term("div", number(value.numerator), number(value.denominator)), small)
        # Decimal, because str(int) refuses very long numbers.
        digits, _, exponent = (term.name or f"{Decimal(value.numerator):f}").lower().partition("e")
        if not exponent and re.fullmatch("10{7,}", digits):
            digits, exponent = "1", str(len(digits) - 1)
        digits = "0" * digits.startswith(".") + digits.rstrip(".")
        if len(digits) / 2 <= self.room:
            box = whole(digits, len(digits) / 2)
        else:
            box = Box(tuple(Piece(digits[at : at + 10], 5.0) for at in range(0, len(digits), 10)))
        if not exponent:
            return box
        scale = literal("10" + script("^", str(int(exponent))))
        if digits == "1":
            return scale._replace(binding=Binding.POWER)
        return self.attach(box, r" \times ", scale, binding=Binding.PRODUCT)

    def sum(self, term: Term, small: bool) -> Box:
        signs = term.name or ("+" if term.op == "add" else "-") * (len(term.args) - 1)
        later = [
            self.attach(f" {sign} ", self.at_least(Binding.SLASH, arg, small))
            for sign, arg in zip(signs, term.args[1:], strict=True)
        ]
        return row([self.box(term.args[0], small), *later], self.room, Binding.SUM)

    def product(self, factors: Sequence[Term], small: bool) -> Box:
        boxes: list[Box] = []
        last = None
        for place, factor in enumerate(factors, 1):
            box = self.box(factor, small)
            if box.binding < (Binding.OPEN if place == len(factors) else Binding.PRODUCT):
                box = self.bracket(box)
            binding = min(box.binding, Binding.PRODUCT)
            if last is not None:
                box = self.attach(_separator(last, boxes[-1].pieces[-1].tex, box.pieces[0].tex), box)
            boxes.append(box)
            last = factor
        return row(boxes, self.room, binding)

    def fraction(self, term: Term, small: bool) -> Box:
        top, bottom = self.box(term.args[0], True), self.box(term.args[1], True)
        width = max(top.width, bottom.width) + 0.3
        if width <= self.room and not (small and term.size <= _SLASHED_SIZE and not top.tall + bottom.tall):
            return whole(rf"\frac{{{top.tex}}}{{{bottom.tex}}}", width, Binding.POWER, tall=True)
        top = top if top.binding >= Binding.PRODUCT else self.bracket(top)
        bottom = bottom if bottom.binding >= Binding.POWER else self.bracket(bottom)
        return row([top, self.attach("/", bottom)], self.room, Binding.SLASH)

    def raised(self, base: Box, exponent: Box) -> Box:
        # TeX stops shrinking after the second level of a tower.
        width = exponent.width * (1 if "^" in exponent.tex else _SCRIPT)
        if width > self.room / 2:
            # A superscript cannot be broken.
            return self.attach(base, r" \mathbin{\hat{}} ", self.bracket(exponent), binding=Binding.SUM)
        superscript = Piece(script("^", exponent.tex), width)
        *rest, end = base.pieces
        if end.width + superscript.width > self.width:
            rest = [*literal(r"\biggl(").pieces, *base.pieces]
            (end,) = literal(r"\biggr)").pieces
        joined = Piece(end.tex + superscript.tex, end.width + superscript.width)
        return Box((*rest, joined), Binding.POWER, base.tall or exponent.tall)

    def power(self, base: Term, exponent: Term, small: bool) -> Box:
        if (
            base.op in ("log", "sinh", "cosh", "tanh")
            and exponent.op == "num"
            and exponent.value in (2, 3, 4)
        ):
            return self.call(f"{_command(base.op)}^{exponent.value}", base.args[0], small)
        return self.raised(self.at_least(Binding.ATOM, base, small), self.box(exponent, True))

    def root(self, radicand: Term, small: bool) -> Box:
        box = self.box(radicand, small)
        if box.width + 1 > self.room:
            return self.raised(self.bracket(box), literal("1/2"))
        return whole(rf"\sqrt{{{box.tex}}}", box.width + 1, Binding.POWER, box.tall)

    def exponential(self, exponent: Term, small: bool) -> Box:
        if "e" not in self.symbols:
            if exponent.op == "num" and exponent.value == 1:
                return literal("e")
            if exponent.size <= _SLASHED_SIZE:
                box = self.box(exponent, True)
                if not box.tall and box.width < min(7, self.room / 2):
                    return self.raised(literal("e"), box)
        return self.call(r"\exp", exponent, small)

    def call(self, command: str, argument: Term, small: bool) -> Box:
        box = self.box(argument, small or argument.size <= _SLASHED_ARGUMENT)
        if box.binding == Binding.ATOM and command != r"\exp" and len(box.pieces) == 1:
            return self.attach(f"{command} ", box, binding=Binding.OPEN)
        return self.applied(command, box)

    def applied(self, command: str, box: Box, kind: str = "(") -> Box:
        bracketed = self.bracket(box, kind, literal(command).width)
        tight = r"\!" * bracketed.pieces[0].tex.startswith(r"\left")
        return self.attach(command + tight, bracketed, binding=Binding.POWER)

    def extremum(self, term: Term, small: bool) -> Box:
        *boxes, last = [self.box(arg, small) for arg in term.args]
        listed = row([*[self.attach(box, ", ") for box in boxes], last], self.room - _GLUE, Binding.SUM)
        return self.applied(_command(term.op), listed, "{")

    def operator(self, term: Term, small: bool) -> Box:
        """A derivative or a limit, which acts on all that follows it."""
        formula, by, detail = term.args
        variable, value = self.box(by), self.box(detail, True)
        if term.op == "limit":
            point = f"({value.tex})" if term.name and value.binding < Binding.ATOM else value.tex
            tex = rf"\lim_{{{variable.tex} \to {point}{term.name and '^' + term.name}}} "
        else:
            d = r"\partial" if formula.variables - {by.name} else r"\mathrm{d}"
            order = script("^", value.tex) * (detail.value != 1)
            base = f"({variable.tex})" if order and variable.binding < Binding.ATOM else variable.tex
            tex = rf"\frac{{{d}{order}}}{{{d} {base}{order}}} "
        sign = whole(tex, 2 + _SCRIPT * (variable.width + value.width), tall=True)
        operand = self.narrowed(max(self.width - sign.width, _NARROWEST))
        least = Binding.OPEN if term.op == "limit" else Binding.POWER
        return self.attach(sign, operand.at_least(least, formula, small), binding=Binding.OPEN)


def _command(op: str) -> str:
    return r"\ln" if op == "log" else f"\\{op}"


def _without_sign(term: Term) -> Term | None:
    """`term` without the minus sign that it starts with, or None if there is none to take out."""
    if term.op == "neg":
        return term.args[0]
    if term.op in ("mul", "div") and (first := _without_sign(term.args[0])) is not None:
        return Term(term.op, first, *term.args[1:])
    return None


def _separator(factor: Term, before: str, after: str) -> str:
    """What goes between two factors, so that they cannot be read as one number, name or function value."""
    while factor.op == "mul":
        factor = factor.args[-1]
    if (
        after[0].isdigit()
        or (after.startswith(r"\frac") and (factor.op in ("num", "div") or before[-1].isdigit()))
        or (after.startswith(_OPENS) and factor.op in _CALLS and not before.startswith("e^"))
    ):
        return r" \cdot "
    if factor.op in ("sqrt", "div") or after.startswith(r"\mathit") or r"\mathit" in before:
        return r" \, "
    return " "
