"""Formulas packaged for a paper: bare, as labelled equations, as macros, or as a whole document."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Literal, NamedTuple

from theory.errors import InputError
from theory.typeset.escape import escape
from theory.typeset.formula import NAME, WIDTH, Formula, Source, checked, environment, named, read
from theory.typeset.prose import Reader, to_latex

Style = Literal["bare", "equations", "macros", "standalone"]

_DIGITS = ("Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
_PREAMBLE = r"""\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,amssymb}
\allowdisplaybreaks
"""


class Item(NamedTuple):
    """A formula, the name that its label and macro are made from, and a title in LaTeX."""

    name: str
    title: str
    formula: Formula
    defines: bool = False
    """Whether the formula's first side only names the rest, as in D(λ) = ..."""


def latex_file(
    formulas: Iterable[str] | Mapping[str, Source] | None = None,
    style: Style = "standalone",
    *,
    paper: bool | None = None,
    width: float | None = WIDTH,
) -> str:
    r"""The text of a LaTeX file.

    formulas: names of the paper's formulas and formulas of your own, or a mapping from your names to what
              `latex` takes. By default, all of the paper's.
    style:    "bare" formulas, labelled "equations", "macros" to `\input`, or a "standalone" document.

    >>> print(latex_file({"risk": "1/sqrt(n)"}, "macros"), end="")
    \newcommand{\pbRisk}{\ensuremath{\frac{1}{\sqrt{n}}}}
    """
    return render(collect(formulas, paper), style, width)


def collect(formulas: Iterable[str] | Mapping[str, Source] | None, paper: bool | None) -> list[Item]:
    if formulas is None:
        from theory.bound.catalogue import CATALOGUE

        formulas = list(CATALOGUE)
    if isinstance(formulas, Mapping):
        return [Item(_valid(name), escape(name), read(source, paper)) for name, source in formulas.items()]
    texts = [formulas] if isinstance(formulas, str) else dict.fromkeys(formulas)
    return [_item(text, f"formula-{place}", paper) for place, text in enumerate(texts, 1)]


def render(items: Sequence[Item], style: Style, width: float | None) -> str:
    room = checked(width)
    # Distinct names can still make one macro, as a-b and aB do.
    for macro, uses in Counter(_macro_name(item.name) for item in items).items():
        if uses > 1:
            clash = " and ".join(item.name for item in items if _macro_name(item.name) == macro)
            raise InputError(f"the names {clash} are too alike. Rename one.")
    match style:
        case "bare":
            return "\n\n".join(item.formula.tex(room) for item in items) + "\n"
        case "equations":
            return "\n\n".join(_equation(item, room) for item in items) + "\n"
        case "macros":
            return "".join(_macro(item, room) for item in items)
        case "standalone":
            body = "\n".join(f"\\par\\noindent {item.title}:\n{_equation(item, room)}" for item in items)
            return document(body, r"\raggedright")
    raise InputError(f"there is no style {style!r}. Choose bare, equations, macros or standalone.")


def document(body: str, preamble: str, options: str = "10pt") -> str:
    return f"\\documentclass[{options}]{{article}}\n{_PREAMBLE}{preamble}\n{environment('document', body)}\n"


def _item(text: str, default_name: str, paper: bool | None) -> Item:
    if not isinstance(text, str):
        raise InputError("give SymPy expressions in a mapping, such as {'risk': expression}, to name them.")
    if NAME.fullmatch(text):
        from theory.bound.catalogue import CATALOGUE

        if formula := named(text):
            return Item(
                text,
                to_latex(Reader(guess=True).sentence(CATALOGUE[text].title)),
                formula,
                bool(CATALOGUE[text].left),
            )
        close = get_close_matches(text, CATALOGUE) or get_close_matches(text.upper(), CATALOGUE)
        raise InputError(
            f"no formula is named {text}. {'Try ' + ' or '.join(close) + ', or see' if close else 'See'} "
            "`parzen latex --list`. In a formula of your own, put spaces around a minus sign."
        )
    name, colon, source = text.rpartition(":")
    name = _valid(name.strip()) if colon else default_name
    return Item(name, escape(name), read(source, paper))


def _valid(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,59}", name):
        raise InputError(f"{name!r} cannot be a label. Use up to 60 ASCII letters, digits and hyphens.")
    return name


def _equation(item: Item, width: float) -> str:
    lines, label = item.formula.lines(width), f"\\label{{eq:{item.name}}}"
    if len(lines) == 1:
        return environment("equation", f"{lines[0]}\n{label}")
    # Unlike `aligned`, `align` can run over a page, and keeps its number beside the last row.
    return environment("align", " \\notag \\\\\n".join(lines) + f"\n{label}")


def _macro(item: Item, width: float) -> str:
    formula = item.formula
    if item.defines:
        formula = formula._replace(sides=formula.sides[1:], signs=formula.signs[1:])
    return f"\\newcommand{{\\{_macro_name(item.name)}}}{{\\ensuremath{{{formula.tex(width)}}}}}\n"


def _macro_name(name: str) -> str:
    """lemma-2 becomes pbLemmaTwo, because a macro's name has only letters."""
    words = [_DIGITS[int(word)] if word.isdigit() else word for word in re.findall(r"[A-Za-z]+|\d", name)]
    return "pb" + "".join(word[0].upper() + word[1:] for word in words)
