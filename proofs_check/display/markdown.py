"""Results as Markdown with typeset mathematics, for notebooks and for the report."""

import html
import re
import textwrap
from collections.abc import Iterable, Sequence

from proofs_check.display.text import printable
from proofs_check.report.blocks import Block, Detail, Display, Heading, Listing, Paragraph, Table
from proofs_check.report.claim import body, table, totals
from proofs_check.results import Result
from theory.typeset.prose import Span, Spans, plain, strong

_WIDTH = 42.0  # ems

# GitHub reads Markdown inside a formula too, so none of its punctuation may be left there.
_SAFE = {
    "\\\\": r"\cr ",
    r"\|": r"\Vert ",
    "|": r"\vert ",
    r"\{": r"\lbrace ",
    r"\}": r"\rbrace ",
    r"\#": r"\sharp ",
    r"\,": r"\thinspace ",
    r"\!": "",
    r"\_": r"\underline{\enspace}",
    "*": r"\ast ",
    "<": r"\lt ",
    ">": r"\gt ",
    "}_": "} _ ",
    "\n": " ",
}
_UNSAFE = re.compile("|".join(map(re.escape, _SAFE)))
# MathJax searches the finished page, where only an element of its own keeps these from starting a formula.
_DELIMITERS = {"$": "<span>&#36;</span>", "\\": "<span>&#92;</span>"}


def as_markdown(result: Result) -> str:
    """Every field of `result` that has something in it."""
    source = plain(f" ({result.source})") if result.source else ()
    name = [Paragraph(strong(result.id) + source)] if result.id else []
    return _blocks([*name, *body(result)])


def table_markdown(results: Sequence[Result]) -> str:
    """One row for each result, and the totals."""
    return _blocks([table(results), *totals(results)] if results else totals(results))


def write(title: str, blocks: Iterable[Block]) -> str:
    return _blocks([Heading(0, plain(title)), *blocks]) + "\n"


def _blocks(blocks: Iterable[Block], listed: bool = False) -> str:
    return "\n\n".join(_block(block, listed) for block in blocks)


def _block(block: Block, listed: bool) -> str:
    match block:
        case Heading(level, text):
            return f"{'#' * (level + 1)} {_spans(text)}"
        case Paragraph(text):
            # At the start of a line, these would begin a list or underline a heading.
            return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))", r"\1\\\2", _spans(text))
        case Display(formula):
            tex = _safe(formula.tex(_WIDTH))
            # GitHub sets no $$ inside a list.
            return rf"$\displaystyle {tex}$" if listed else f"$${tex}$$"
        case Listing(items, numbered):
            marks = [f"{number}. " if numbered else "- " for number in range(1, len(items) + 1)]
            return ("\n\n" if any(len(item) > 1 for item in items) else "\n").join(
                mark + textwrap.indent(_blocks(item, True), " " * len(mark)).lstrip()
                for mark, item in zip(marks, items, strict=True)
            )
        case Detail(title, blocks, folded):
            if not folded:
                return f"*{title}.*\n\n{_blocks(blocks, listed)}"
            return f"<details><summary>{title}</summary>\n\n{_blocks(blocks, listed)}\n\n</details>"
        case Table(header, rows):
            lines = [header, [":--"] * len(header), *[[_spans(cell) for cell in row] for row in rows]]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _spans(spans: Spans) -> str:
    return "".join(map(_span, spans)).strip()


def _span(span: Span) -> str:
    if span.kind == "math":
        return f"${_safe(''.join(span.pieces))}$"
    text = html.escape(printable(re.sub(r"\s+", " ", span.text)), quote=False)
    text = re.sub(r"[\\$`*_\[\]#|~]", lambda found: _DELIMITERS.get(found[0], f"\\{found[0]}"), text)
    if span.kind == "strong" and text.strip():
        return f"**{text.strip()}**" + " " * text.endswith(" ")
    return f"<code>{text}</code>" if span.kind == "code" else text


def _safe(tex: str) -> str:
    # A browser has the letters that pdflatex could only name.
    tex = re.sub(r"\{\[\}U\+(\w+)\{\]\}", lambda named: chr(int(named[1], 16)), tex)
    return " ".join(_UNSAFE.sub(lambda found: _SAFE[found[0]], tex).split())
