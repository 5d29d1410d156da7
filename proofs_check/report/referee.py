"""The report's sections, on the paper or on a user's claims."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from proofs_check.report.blocks import Block, Display, Heading, Listing, Paragraph
from proofs_check.report.claim import OUR_WORDS, body, reader_for, table, totals
from proofs_check.results import Result, Verdict
from theory.typeset.formula import named
from theory.typeset.prose import plain, strong

TITLE = "Referee's report: Finite Sample Error Bound for Parzen Windows"

_SCOPE = (
    "This report checks, claim by claim, the paper by Peng Zhang, Jing Peng and Norbert Riedel (AAAI 2005), "
    "and the lecture slides “Non-Parameter Estimation” by Xin-Shun Xu (Shandong University). Every verdict "
    "and every counterexample in it was computed when it was written. A claim whose name ends in "
    "“as-printed” is a literal reading, and comes with its correction."
)
_TRUST = (
    "A verdict rests on exact rational and polynomial arithmetic, Arb's ball arithmetic, Z3 on polynomial "
    "problems, the laws of exp and log, the rules of differentiation, and the intermediate-value, "
    "mean-value and Taylor theorems. It is not a formal proof."
)
_MEANINGS = {
    Verdict.PROVED: "True for all values that the hypotheses allow. Each step was checked by machine.",
    Verdict.DERIVED: "Its scalar steps are proved. The others are textbook facts, which are listed.",
    Verdict.TESTED: "Not proved, but it held on every generated case.",
    Verdict.REFUTED: "False, with an exact counterexample.",
    Verdict.UNDEFINED: "A term has no real value at a point that the hypotheses allow.",
    Verdict.VACUOUS: "The hypotheses contradict each other.",
    Verdict.UNKNOWN: "Not decided. It may be true or false.",
}
_LETTERS = (
    "K is the Gaussian kernel matrix of m points, B = K − I and d = 1 + λm. The RLS solution is f_z, the "
    "Parzen sum of eq. 1 is f₁ = Σ yᵢk(xᵢ,·), and that of eq. 14 is f₁₄ = f₁/d. In formulas, b stands for "
    "‖B‖∞, `a` for ‖L_k^(−1/4)f_ρ‖², and v for v*(m,δ), the positive root of eq. 10. The bound's terms are:"
)
_HEADLINES = ("signs-can-differ", "theorem-4", "theorem-4-vacuous", "rls-tight")
_SECTIONS = {"Errata": "Errata", "Paper": "What holds in the paper", "Slides": "The slides"}


def on_the_paper(results: Sequence[Result]) -> Iterator[Block]:
    from proofs_check.sources.errata import TRANSCRIPTION

    yield _say(_SCOPE)
    yield Heading(1, plain("Findings"))
    yield from totals(results)
    for result in results:
        if result.id in _HEADLINES and result.as_expected:
            yield Paragraph(strong(f"{result.id}. ") + OUR_WORDS.sentence(result.statement))
    yield Heading(1, plain("What a verdict means"))
    yield from _key(results)
    yield Heading(1, plain("Notation"))
    yield _say(_LETTERS)
    yield from (Display(formula) for name in "DSA" if (formula := named(name)))

    # The errata come first, and among them a fault of substance.
    ranked = sorted(results, key=lambda result: (_work(result) != "Errata", result.kind != "substance"))
    sections = [(_SECTIONS.get(work, work), list(group)) for work, group in groupby(ranked, _work)]
    yield Heading(1, plain("Verdicts"))
    for title, group in sections:
        yield Heading(2, plain(title))
        yield table(group)
    facts = _numbered(ranked)
    for title, group in sections:
        yield Heading(1, plain(title))
        for result in group:
            place = (result.source or "").partition(", ")[2]
            yield Heading(2, plain(f"{result.id} ({place})" if place else result.id or ""))
            yield from body(result, facts, said=[TRANSCRIPTION])
    yield from _facts(facts, ranked)


def on_claims(results: Sequence[Result]) -> Iterator[Block]:
    yield Heading(1, plain("Verdicts"))
    yield from totals(results)
    if not results:
        return
    yield table(results)
    yield from _key(results)
    yield Heading(1, plain("The claims"))
    facts = _numbered(results)
    for number, result in enumerate(results, 1):
        name = result.id or f"Claim {number}"
        yield Heading(2, plain(f"{name} ({result.source})" if result.source else name))
        yield from body(result, facts)
    yield from _facts(facts, results)


def _say(text: str) -> Paragraph:
    return Paragraph(OUR_WORDS.sentence(text))


def _work(result: Result) -> str:
    return (result.source or "").partition(",")[0]


def _key(results: Sequence[Result]) -> Iterator[Block]:
    used = {result.verdict for result in results}
    yield Listing(tuple((Paragraph(strong(v) + plain(f": {_MEANINGS[v]}")),) for v in Verdict if v in used))
    yield Paragraph(plain(_TRUST))


def _numbered(results: Sequence[Result]) -> dict[str, int]:
    facts = dict.fromkeys(fact for result in results for fact in result.facts)
    return {fact: number for number, fact in enumerate(facts, 1)}


def _facts(facts: Mapping[str, int], results: Sequence[Result]) -> Iterator[Block]:
    if facts:
        readers = {fact: reader_for(result) for result in results for fact in result.facts}
        yield Heading(1, plain("Facts assumed, not checked"))
        yield Listing(tuple((Paragraph(readers[fact].sentence(fact)),) for fact in facts), numbered=True)
