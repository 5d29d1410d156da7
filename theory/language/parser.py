"""Reads formulas. Text is only ever matched against this grammar; none of it is run.

chain   = sum (("<" | "<=" | "==" | "!=" | ">=" | ">") sum)+
sum     = product (("+" | "-") product)*
product = signed (("*" | "/") signed)*
signed  = ("+" | "-") signed | atom [("**" | "^") signed]
atom    = number | name | name "(" sum ("," sum)* ")" | "(" sum ")"
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple, NoReturn

from theory.errors import InputError
from theory.language.tree import Relation, Term, number, variable

MAX_LENGTH = 20_000
MAX_DEPTH = 100
MAX_NODES = 50_000
MAX_DECIMAL_EXPONENT = 10_000
MAX_ORDER = 20

RELATIONS = ("<", "<=", "==", "!=", ">=", ">")
FUNCTIONS = ("exp", "log", "ln", "sqrt", "abs", "min", "max", "sinh", "cosh", "tanh", "diff")

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SPELLINGS = {"^": "**", "=": "==", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "×": "*", "·": "*"}
_SPELLINGS |= {"⩽": "<=", "⩾": ">=", "–": "-", "⋅": "*", "π": "pi", "𝜋": "pi"}
_ADVICE = {
    ("and", "&", ","): "Give each relation on its own",
    ("|", "‖"): "Write abs(x) for an absolute value",
    ("\\", "{", "$"): "This is not LaTeX. Write, for example, log(x)/x**(2*n) <= 1",
    ("<", ">"): "The relations are < <= == != >= and >",
    ("in", "∈"): "Write a range as 0 <= x <= 1",
    ("√",): "Write sqrt(x) for a root",
    ("[",): "Use round brackets",
}
_INFINITIES = ("oo", "inf", "infty", "infinity")
_TOKEN = re.compile(
    rf"""(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
       | (?P<exponent>[{_SUPERSCRIPTS}]+)
       | (?P<name>[^\W{_SUPERSCRIPTS}]+)
       | (?P<symbol>\*\*|[<>=!]=|\S)""",
    re.VERBOSE,
)


class Definition(NamedTuple):
    """`name(parameters) = body`. Other names in the body are the variables of the formula that uses it."""

    parameters: tuple[str, ...]
    body: Term


class _Token(NamedTuple):
    kind: str | None
    text: str
    start: int


def parse_term(text: str, definitions: Mapping[str, Definition] | None = None) -> Term:
    """The tree of an expression such as `log(1 + x)/x`."""
    parser = _Parser(text, definitions or {})
    term = parser.sum()
    parser.finish()
    return term


def parse_relations(text: str, definitions: Mapping[str, Definition] | None = None) -> tuple[Relation, ...]:
    """The links of a relation or a chain such as `0 < p <= 1`."""
    parser = _Parser(text, definitions or {})
    left, links = parser.sum(), []
    while parser.next.text in RELATIONS:
        op = parser.take().text
        right = parser.sum()
        links.append(Relation(left, op, right))
        left = right
    parser.finish()
    if not links:
        parser.fail("this is an expression, not a relation. Compare it with < <= == != >= or >")
    return tuple(links)


def starts_with_relation(text: str) -> bool:
    """Whether `text` goes on from an earlier side, as `<= x` does."""
    return _Parser(text, {}).next.text in RELATIONS


def parse_definition(text: str, definitions: Mapping[str, Definition]) -> tuple[str, Definition]:
    """The name and meaning of `KL(p, q) = ...`, or of `r = ...`, which has no parameters."""
    parser = _Parser(text, definitions)
    name = parser.fresh_name()
    parameters = parser.parameters
    if parser.accept("("):
        while not parameters or parser.accept(","):
            parameters.append(parser.fresh_name())
        parser.expect(")")
    parser.expect("==")
    body = parser.sum()
    parser.finish()
    if name in body.variables:
        parser.fail(f"{name} is defined by itself. Give one of the two another name", 0)
    return name, Definition(tuple(parameters), body)


class _Parser:
    def __init__(self, text: str, definitions: Mapping[str, Definition]) -> None:
        if not isinstance(text, str):
            raise InputError(f"a formula must be text, not {type(text).__name__}. Put it in quotes.")
        if len(text) > MAX_LENGTH:
            raise InputError(
                f"the formula has {len(text):,} characters; the limit is {MAX_LENGTH:,}. Split it."
            )
        self.text, self.definitions, self.nesting = text, definitions, 0
        self.parameters: list[str] = []
        found = [_Token(m.lastgroup, _SPELLINGS.get(m[0], m[0]), m.start()) for m in _TOKEN.finditer(text)]
        self.tokens = [_Token("end", "", len(text)), *reversed(found)]
        if max(accumulate((t.text == "(") - (t.text == ")") for t in found), default=0) > MAX_DEPTH:
            self.fail(f"brackets are nested more than {MAX_DEPTH} deep. Split the formula")

    @property
    def next(self) -> _Token:
        return self.tokens[-1]

    def take(self) -> _Token:
        return self.tokens.pop()

    def accept(self, text: str) -> bool:
        return self.next.text == text and bool(self.take())

    def expect(self, text: str) -> None:
        if not self.accept(text):
            self.unexpected(repr(text))

    def finish(self) -> None:
        if self.next.kind != "end":
            self.unexpected("an operator or the end")

    def fail(self, problem: str, at: int | None = None) -> NoReturn:
        at = self.next.start if at is None else at
        start, end = max(0, at - 40), at + 30
        excerpt = "…" * (start > 0) + self.text[start:end] + "…" * (end < len(self.text))
        raise InputError(f"column {at + 1} of {excerpt!r}: {problem}.")

    def unexpected(self, wanted: str) -> NoReturn:
        kind, text, _ = self.next
        advice = next((f". {remedy}" for texts, remedy in _ADVICE.items() if text in texts), "")
        if not advice and (kind in ("name", "number") or text == "("):
            advice = ". Write * for a product"
        self.fail(f"expected {wanted}, but found {text[:20]!r}{advice}" if text else f"expected {wanted}")

    def name(self, wanted: str) -> str:
        """What a reader would take for a number or a power must not pass as a variable."""
        kind, text, _ = self.next
        if kind != "name" or not text[0].isidentifier():
            self.unexpected(wanted)
        if text.lower() in _INFINITIES:
            self.fail(f"{text} is not a real number. Leave out an infinite bound, or choose another name")
        if any(unicodedata.decomposition(c).startswith(("<super>", "<fraction>")) for c in text):
            self.fail("a name cannot hold a raised letter or a fraction. Write x**n, exp(x) or 1/2")
        return self.take().text

    def fresh_name(self) -> str:
        if self.next.text in (*FUNCTIONS, "pi", *self.definitions, *self.parameters):
            self.fail(f"the name {self.next.text} is taken. Choose another")
        return self.name("a name")

    def bounded(self, term: Term) -> Term:
        if term.depth > MAX_DEPTH:
            self.fail(f"operations are nested more than {MAX_DEPTH} deep. Split the formula")
        if term.size > MAX_NODES:
            self.fail(f"with its definitions written out, this has over {MAX_NODES:,} parts. Split it")
        return term

    def sequence(self, operand: Callable[[], Term], ops: Mapping[str, str]) -> Term:
        """Operands joined from the left. A run of the first operator in `ops` makes one node."""
        joining = next(iter(ops.values()))
        run = [operand()]
        while True:
            op = ops.get(self.next.text)
            if op != joining and len(run) > 1:
                run = [self.bounded(Term(joining, *run))]
            if op is None:
                return run[0]
            self.take()
            if op == joining:
                run.append(operand())
            else:
                run = [self.bounded(Term(op, run[0], operand()))]

    def sum(self) -> Term:
        return self.sequence(self.product, {"+": "add", "-": "sub"})

    def product(self) -> Term:
        return self.sequence(self.signed, {"*": "mul", "/": "div"})

    def signed(self) -> Term:
        self.nesting += 1
        # One level of a tree may be printed as an operator and a bracket, as in x**(x**x).
        if self.nesting > 2 * MAX_DEPTH:
            self.fail(f"the formula is nested more than {MAX_DEPTH} deep. Split it")
        if self.accept("-"):
            term = Term("neg", self.signed())
        elif self.accept("+"):
            term = self.signed()
        else:
            term = self.atom()
            if self.next.kind == "exponent":
                digits = "".join(str(_SUPERSCRIPTS.index(c)) for c in self.take().text)
                term = Term("pow", term, number(int(Decimal(digits))))
            elif self.accept("**"):
                term = Term("pow", term, self.signed())
        self.nesting -= 1
        return self.bounded(term)

    def atom(self) -> Term:
        if self.next.kind == "number":
            return self.decimal()
        if self.accept("("):
            term = self.sum()
            self.expect(")")
            return term
        start, name = self.next.start, self.name("a number, a name or '('")
        definition = self.definitions.get(name)
        for free in self.parameters:
            if definition and free in definition.body.variables - {*definition.parameters}:
                self.fail(f"{name} uses the claim's own {free}. Give the parameter another name", start)
        if name in FUNCTIONS or (definition and definition.parameters):
            if not self.accept("("):
                self.fail(f"{name} is a function. Put its arguments in brackets", start)
            args = [self.sum()]
            while self.accept(","):
                args.append(self.sum())
            self.expect(")")
            return self.expand(name, args, start) if definition else self.call(name, args, start)
        if self.next.text == "(":
            self.fail(f"unknown function {name}. Use {', '.join(FUNCTIONS)}, or write {name}*(...)", start)
        return definition.body if definition else Term("pi") if name == "pi" else variable(name)

    def decimal(self) -> Term:
        _, text, start = self.take()
        _, _, exponent = text.lower().partition("e")
        if exponent and abs(float(exponent)) > MAX_DECIMAL_EXPONENT:
            self.fail(
                f"a decimal exponent is limited to ±{MAX_DECIMAL_EXPONENT:,}. Write a power of 10", start
            )
        return Term("num", name="" if text.isdigit() else text, value=Fraction(Decimal(text)))

    def call(self, name: str, args: list[Term], start: int) -> Term:
        if name == "diff":
            if len(args) not in (2, 3) or args[1].op != "var":
                self.fail("write diff(formula, variable) or diff(formula, variable, order)", start)
            order = args[2] if len(args) == 3 else number(1)
            if order.op != "num" or order.value not in range(1, MAX_ORDER + 1):
                self.fail(f"the order of a derivative is a whole number from 1 to {MAX_ORDER}", start)
            return Term("diff", args[0], args[1], order)
        if name in ("min", "max"):
            if not 2 <= len(args) <= MAX_DEPTH:
                self.fail(f"{name} takes from 2 to {MAX_DEPTH} arguments", start)
        elif len(args) != 1:
            advice = ". Write log(x)/log(b) for another base" if name in ("log", "ln") else ""
            self.fail(f"{name} takes one argument{advice}", start)
        return Term("log" if name == "ln" else name, *args)

    def expand(self, name: str, args: list[Term], start: int) -> Term:
        parameters, body = self.definitions[name]
        if len(args) != len(parameters):
            self.fail(f"{name} takes the arguments ({', '.join(parameters)})", start)
        changes = dict(zip(map(variable, parameters), args, strict=True))
        for node in body.walk():
            if node.op == "diff":
                # The variable of a derivative may be renamed, but it must stay apart from all the others.
                formula, old, _ = node.args
                new = old.replace(changes)
                others = [variable(other).replace(changes) for other in formula.variables - {old.name}]
                if new.op != "var" or any(new.name in other.variables for other in others):
                    advice = (
                        "Pass it a variable that the other arguments do not use, and fix that with `given`"
                    )
                    self.fail(f"{name} differentiates by {old.name}. {advice}", start)
        return self.bounded(body.replace(changes))
