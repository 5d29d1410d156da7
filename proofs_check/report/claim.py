"""One result, or a table of them, as blocks."""

import re
from collections.abc import Iterator, Mapping, Sequence

from proofs_check.display.table import counted, summary
from proofs_check.report.blocks import Block, Detail, Display, Listing, Paragraph, Table
from proofs_check.results import Result, Step, Verdict
from theory.typeset.prose import Reader, Span, Spans, joined, plain, strong

DEEPEST = 3
LONGEST = 30
"""A proof is shown to this depth, and with this many steps in each list. The rest are counted."""
_SHORT = 4  # a proof of this many steps is not folded away

OUR_WORDS = Reader(
    guess=True,
    notation={
        "fz": "f_z",
        "norm_f": r"\|f_\rho\|",
        "norm_By": r"\|By\|",
        "norm_BB": r"\|B^2\|",
        "power_norm": r"\|(B/d)^2\|",
        "c_norm": r"\|c\|",
        "y_norm": r"\|y\|",
    },
)
_VALUE = r"\w+ = [^\s,:`]+"
_POINT = re.compile(rf"(?<= at ){_VALUE}(, {_VALUE})*(?=:|$)")
_APPROXIMATELY = (*plain(" "), Span("math", pieces=(r"\approx",)), *plain(" "))


def reader_for(result: Result) -> Reader:
    """Our own sentences hold Unicode mathematics. A user's stay as they were typed."""
    if result.source is None:
        return Reader()
    from proofs_check.sources.registry import CLAIMS

    ours = CLAIMS.get(result.id or "")
    return OUR_WORDS if ours and ours.source == result.source else Reader()


def verdict(result: Result) -> Spans:
    remarks = [result.kind] if result.kind else []
    if result.expected and not result.as_expected:
        remarks.append(f"on record as {result.expected}")
    return strong(result.verdict) + (plain(f" ({'; '.join(remarks)})") if remarks else ())


def body(result: Result, facts: Mapping[str, int] | None = None, said: Sequence[str] = ()) -> Iterator[Block]:
    """Everything in `result` but its name. `facts` numbers facts, and `said` has notes, given elsewhere."""
    reader = reader_for(result)
    if statement := reader.formula(result.statement):
        yield Display(statement)
    else:
        yield Paragraph(reader.sentence(result.statement))
    hypotheses = [reader.either(given) for given in result.given]
    hypotheses += [reader.quoted(name) + plain(" an integer") for name in result.integers]
    yield from _field("Given", joined(hypotheses))
    yield from _field(
        "Verdict", verdict(result) + plain(": ") + evidence(result) if result.evidence else verdict(result)
    )
    if result.witness and not all(f"{name} = " in result.evidence for name in result.witness):
        yield from _field(
            "Counterexample", joined(_equation(reader, *pair) for pair in result.witness.items())
        )
    values = [_equation(reader, side, value) for side, value in result.values.items() if side != value]
    yield from _field("There" if result.witness else "Here", joined(values, " and "))
    yield from _field("Closest case", reader.sentence(result.closest or ""))
    if result.correction:
        yield Paragraph(strong("Correction. ") + reader.sentence(result.correction))
    for note in result.notes:
        if note not in said:
            yield Paragraph(reader.sentence(note))
    if result.open_goals:
        yield Paragraph(strong("Left to show."))
        yield _steps(reader, result.open_goals)
    if result.steps:
        holds = result.verdict in (Verdict.PROVED, Verdict.DERIVED)
        folded = not holds or _size(result.steps) > _SHORT
        yield Detail("Proof" if holds else "Checks", (_steps(reader, result.steps),), folded)
    if facts is not None:
        numbers = ", ".join(map(str, sorted(facts[fact] for fact in result.facts)))
        yield from _field(
            "Assumed, not checked", plain(numbers and f"fact{'s' * (',' in numbers)} {numbers}")
        )
    elif result.facts:
        yield Paragraph(strong("Assumed, not checked."))
        yield Listing(tuple((Paragraph(reader.sentence(fact)),) for fact in result.facts))


def evidence(result: Result) -> Spans:
    return reader_for(result).sentence(_with_point(result.evidence))


def table(results: Sequence[Result]) -> Table:
    rows = [
        (plain(r.id) if r.id else reader_for(r).either(r.statement), verdict(r), evidence(r)) for r in results
    ]
    return Table(("Claim", "Verdict", "Evidence"), tuple(rows))


def totals(results: Sequence[Result]) -> Iterator[Paragraph]:
    reader = OUR_WORDS if all(reader_for(result).guess for result in results) else Reader()
    return (Paragraph(reader.sentence(sentence)) for sentence in summary(results))


def _with_point(text: str) -> str:
    """`text` with the values in "at x = 1, y = 2" marked as formulas."""
    return _POINT.sub(lambda point: re.sub(_VALUE, r"`\g<0>`", point[0]), text)


def _field(label: str, content: Spans) -> Iterator[Paragraph]:
    if any(span.text or span.pieces for span in content):
        yield Paragraph(plain(f"{label}: ") + content + plain("."))


def _equation(reader: Reader, side: str, value: str) -> Spans:
    """`side = value`, where the value may be a root, or followed by "≈" and a decimal."""
    exact, _, decimal = (part.strip() for part in value.partition("≈"))
    approximation = _APPROXIMATELY + reader.quoted(decimal) if decimal else ()
    if not exact:
        return reader.quoted(side) + approximation
    if exact == "undefined":
        return reader.quoted(side) + plain(" is undefined")
    if root := re.fullmatch(r"root\((.+), ([^,]+), ([^,]+)\)", exact):
        equation, interval = f"{root[1]} == 0", f"{root[2]} <= {side} <= {root[3]}"
        return reader.sentence(f"`{side}` the solution of `{equation}` with `{interval}`")
    return reader.quoted(f"{side} = {exact}") + approximation


def _size(steps: Sequence[Step]) -> int:
    return sum(1 + _size(step.steps) for step in steps)


def _steps(reader: Reader, steps: Sequence[Step], depth: int = 1) -> Listing:
    items = [tuple(_step(reader, step, depth)) for step in steps[:LONGEST]]
    if steps[LONGEST:]:
        items.append((Paragraph(_omitted(steps[LONGEST:])),))
    return Listing(tuple(items), numbered=True)


def _step(reader: Reader, step: Step, depth: int) -> Iterator[Block]:
    ending = "" if step.text.endswith((".", ":")) else ":" if step.formula else "."
    yield Paragraph(reader.sentence(_with_point(step.text) + ending))
    if step.formula:
        formula = reader.formula(step.formula)
        yield Display(formula) if formula else Paragraph(reader.sentence(step.formula))
    remarks = []
    if step.given:
        remarks.append(plain("given ") + joined(map(reader.either, step.given)) + plain("."))
    inner = step.steps
    if len(inner) == 1 and not (inner[0].formula or inner[0].steps):
        remarks, inner = [*remarks, reader.sentence(inner[0].text)], ()
    elif inner and depth == DEEPEST:
        remarks, inner = [*remarks, _omitted(inner)], ()
    if remarks:
        yield Paragraph(joined(remarks, " "))
    if inner:
        yield _steps(reader, inner, depth + 1)


def _omitted(steps: Sequence[Step]) -> Spans:
    return plain(f"({counted(_size(steps), 'further step')}, left out here.)")
