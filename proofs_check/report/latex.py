"""Writes blocks as a document for pdflatex."""

from collections.abc import Iterable

from proofs_check.report.blocks import Block, Detail, Display, Heading, Listing, Paragraph, Table
from theory.typeset.documents import document
from theory.typeset.formula import environment
from theory.typeset.prose import plain, to_latex

_WIDTH = 42.0  # ems of a 16 cm line that a display may use
_INDENT = 2.5  # ems that each list takes from it

_PREAMBLE = r"""\usepackage[a4paper, textwidth=16cm, textheight=24.5cm]{geometry}
\usepackage{array,longtable}
\usepackage[hidelinks]{hyperref}
\setcounter{secnumdepth}{1}
\setlength{\parskip}{3pt plus 1pt}
\setlength{\lineskip}{3pt}
\setlength{\lineskiplimit}{2pt}
\setlength{\LTpre}{6pt}
\setlength{\extrarowheight}{1pt}
\makeatletter\@beginparpenalty=10000\makeatother
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1}}
\AtBeginDocument{%
  \setlength{\abovedisplayskip}{4pt}\setlength{\abovedisplayshortskip}{4pt}%
  \setlength{\belowdisplayskip}{4pt}\setlength{\belowdisplayshortskip}{4pt}}
\raggedright
\raggedbottom"""


def write(title: str, blocks: Iterable[Block]) -> str:
    head = environment("center", rf"\Large\bfseries {to_latex(plain(title))}")
    return document(f"{head}\n{_blocks(blocks, 0)}", _PREAMBLE, options="fleqn")


def _blocks(blocks: Iterable[Block], depth: int) -> str:
    # A display goes on from its paragraph: after a blank line, TeX would put an empty line above it.
    return "".join("\n" * (1 if isinstance(b, Display) else 2) + _block(b, depth) for b in blocks).strip()


def _block(block: Block, depth: int) -> str:
    match block:
        case Heading(level, text):
            return rf"\section{{{to_latex(text)}}}" if level == 1 else rf"\subsection*{{{to_latex(text)}}}"
        case Paragraph(text):
            return to_latex(text)
        case Display(formula):
            lines = formula.lines(_WIDTH - _INDENT * depth)
            return rf"\[ {lines[0]} \]" if len(lines) == 1 else environment("align*", " \\\\\n".join(lines))
        case Listing(items, numbered):
            body = "\n".join(rf"\item {_blocks(item, depth + 1)}" for item in items)
            return environment("enumerate" if numbered else "itemize", "\\setlength{\\itemsep}{0pt}\n" + body)
        case Detail(title, blocks, _):
            return f"\\textit{{{title}.}}\\nopagebreak\n{_blocks(blocks, depth)}"
        case Table(header, rows):
            lines = [" & ".join(map(to_latex, row)) + r" \\" for row in rows]
            head = " & ".join(header) + r" \\ \hline \endhead"
            columns = r"{@{}L{14.5em}L{9.5em}L{19em}@{}}"
            return environment("longtable", "\n".join([columns, head, *lines]))
