"""Text with formulas in it, cut into spans that LaTeX and Markdown can each set."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from theory.errors import InputError
from theory.language.tree import Term
from theory.typeset.boxes import fill
from theory.typeset.escape import escape
from theory.typeset.formula import Formula, read
from theory.typeset.unicode import mathematics, runs

_INLINE_WIDTH = 18.0  # ems; no line, even in a table, is narrower
_BREAK = r"\penalty500{}"  # taken only where a line would otherwise overflow
_WIDEST_WORD = 14.0
_WORD = re.compile(r"[^\s-]{13,}|-{13,}")
_CHUNK = re.compile(r".{1,12}[\u0300-\u036f]*")


class Span(NamedTuple):
    """Plain text, except that `math` holds LaTeX in pieces, between which a line may break."""

    kind: Literal["text", "strong", "code", "math"]
    text: str = ""
    pieces: tuple[str, ...] = ()


Spans = tuple[Span, ...]


def plain(text: str) -> Spans:
    return (Span("text", text),)


def strong(text: str) -> Spans:
    return (Span("strong", text),)


def joined(items: Iterable[Spans], separator: str = ", ") -> Spans:
    return tuple(span for item in items for span in (*plain(separator), *item))[1:]


class Reader(NamedTuple):
    """Cuts text into spans.

    With `guess`, Unicode mathematics and single letters are set as mathematics too. That is for our own
    sentences: a user's text is only ever a formula between backticks.
    """

    guess: bool = False
    notation: Mapping[str, str] = {}

    def sentence(self, text: str) -> Spans:
        spans: list[Span] = []
        for place, part in enumerate(re.split("`([^`]+)`", text)):
            if place % 2:
                spans += self.quoted(part)
            elif self.guess:
                spans += [
                    Span("math", pieces=(mathematics(run),)) if is_math else Span("text", run)
                    for run, is_math in runs(part)
                ]
            else:
                spans.append(Span("text", part))
        return tuple(spans)

    def formula(self, text: str) -> Formula | None:
        try:
            formula = read(text, False, self.notation)
        except InputError:
            return None
        return formula._replace(sides=tuple(map(_unsplit, formula.sides))) if self.guess else formula

    def quoted(self, text: str) -> Spans:
        """`text` as a formula, or as code if it is not one."""
        formula = self.formula(text)
        return inline(formula) if formula else (Span("code", text),)

    def either(self, text: str) -> Spans:
        """A field that is a formula or a sentence."""
        formula = self.formula(text)
        return inline(formula) if formula else self.sentence(text)


def _unsplit(term: Term) -> Term:
    """√2·√x as √(2x). Our own formulas have been through SymPy, which splits them."""
    args: list[Term] = []
    for arg in map(_unsplit, term.args):
        if term.op == "mul" and args and arg.op == args[-1].op == "sqrt" and args[-1].args[0].op == "num":
            arg = Term("sqrt", Term("mul", *args.pop().args, *arg.args))
        args.append(arg)
    if term.op == "mul" and len(args) == 1:
        return args[0]
    return Term(term.op, *args) if args else term


def inline(formula: Formula) -> Spans:
    boxes = formula.boxes(formula.printer(_INLINE_WIDTH), small=True)
    first, *rest = [line.tex for line in fill([p for box in boxes for p in box.pieces], _INLINE_WIDTH)]
    style = r"\displaystyle " * any(box.tall for box in boxes)
    return (Span("math", pieces=(style + first, *rest)),)


def to_latex(spans: Spans) -> str:
    return "".join(map(_span, spans))


def _span(span: Span) -> str:
    if span.kind == "math":
        return f"${_BREAK.join(span.pieces)}$"
    chunks = _WORD.sub(_chunked, span.text.replace("\n", " ")).split("\n")
    tex = _BREAK.join(map(escape, chunks))
    return {"text": tex, "strong": rf"\textbf{{{tex}}}", "code": rf"\texttt{{{tex}}}"}[span.kind]


def _chunked(word: re.Match[str]) -> str:
    """A word that could overflow a column, such as a path, with newlines where it may break."""
    width = sum(0.6 if letter.isascii() and not letter.isupper() else 1.1 for letter in word[0])
    return "\n".join(_CHUNK.findall(word[0])) if width > _WIDEST_WORD else word[0]
