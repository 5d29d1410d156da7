"""The fields of a `Result`, other than its verdict."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from proofs_check.core.arithmetic import follows
from proofs_check.core.claims import Claim, Requirement
from proofs_check.core.goals import FALSE, Goal, Rejected, gap, put
from proofs_check.core.normal import normal
from proofs_check.core.points import Point, Witness
from proofs_check.core.replay import Proof
from proofs_check.core.terms import ZERO, substitute
from proofs_check.evidence.notation import text
from proofs_check.evidence.steps import is_routine, tell
from proofs_check.evidence.values import approximate
from proofs_check.reading import echo
from proofs_check.results import Step
from theory.language.text import show, show_chain
from theory.language.tree import Term

Fields = dict[str, Any]


def witness(point: Witness) -> dict[str, str]:
    """Each value on its own, except that it may name the roots before it."""
    values: dict[str, Term] = {}
    shown = {}
    for name, value in point.items():
        if value.op == "root":
            value = Term("root", *(substitute(arg, values) for arg in value.args))
        else:
            values[name] = value = _tidy(substitute(value, values))
        shown[name] = text(value)
    return shown if len(values) < len(shown) else dict(sorted(shown.items()))


def open_goal(goal: Goal, reason: str) -> Step:
    return Step(reason, text(goal.claim), tuple(text(r) for r in goal.given if r.variables))


def proof(claim: Claim, example: Witness, domain: Sequence[Proof], links: Sequence[Proof]) -> Fields:
    steps = [step for link in links for step in tell(link, claim.context)]
    if domain:
        hard = tuple(step for part in domain if not is_routine(part) for step in tell(part, claim.context))
        needs = ", ".join(dict.fromkeys(f"`{text(part.goal.claim)}`" for part in domain))
        steps.insert(0, Step(f"Every term has a value, since {needs}", steps=hard))
    implied = [r for r in claim.context.given if r not in claim.hypotheses.relations]
    stated = Goal(tuple(r for r in claim.hypotheses.relations if Goal((), r).premises == ()), FALSE).premises
    tacit = ", ".join(f"`{text(r)}`" for r in implied if not follows(stated, r))
    notes = (f"A hypothesis is true only where it has a value, so this assumes {tacit}.",) if tacit else ()
    if claim.given and example:
        steps.insert(0, Step(f"The hypotheses can be met, as at {_at(example)}"))
    methods = dict.fromkeys(method for link in links for method in _methods(link))
    return echo(claim) | {"evidence": f"by {', '.join(methods)}", "steps": tuple(steps), "notes": notes}


def _methods(proof: Proof) -> Iterator[str]:
    rule = type(proof.rule).__name__
    if getattr(proof.rule, "laws", ()):
        yield "the laws of exp and log"
    elif rule in _METHODS:
        yield _METHODS[rule]
    for part in proof.parts[rule == "Lemma" :]:
        if not is_routine(part):
            yield from _methods(part)


_METHODS = {
    "Arithmetic": "polynomial arithmetic",
    "Balls": "ball arithmetic",
    "Cases": "cases",
    "IntegerCases": "cases",
    "Concave": "concavity",
    "Factor": "algebra",
    "Sum": "algebra",
    "Lemma": "a lemma",
    "Monotone": "monotonicity",
}


def counterexample(claim: Claim, point: Witness, link: int, here: Point) -> Fields:
    written, lowered = claim.statement[link], claim.conclusion.relations[link]
    exact = put(lowered, here.values)
    tie = _tidy(gap(exact)[0]) == ZERO
    digits = 12
    while (
        not tie and digits < 2_000 and len({approximate(side, point, digits) for side in lowered[::2]}) == 1
    ):
        digits *= 2
    values = {
        show(a): _value(b, c, point, digits)
        for a, b, c in zip(written[::2], exact[::2], lowered[::2], strict=True)
    }
    evidence = ("the sides are equal" if tie else "false") + (f" at {_at(point)}" if point else "")
    notes = _slips_of_the_pen(claim)
    return echo(claim) | {"evidence": evidence, "witness": witness(point), "values": values, "notes": notes}


def _value(exact: Term, general: Term, point: Witness, digits: int) -> str:
    simple = _tidy(exact)
    if simple.op == "num" and len(text(simple)) < 12:
        return text(simple)
    decimal = approximate(general, point, digits)
    return f"≈ {decimal}" if _is_unwieldy(simple) else f"{text(simple)} ≈ {decimal}"


def _is_unwieldy(term: Term) -> bool:
    return bool(term.variables) or any(part.op == "select" for part in term.walk()) or len(text(term)) > 60


def _tidy(term: Term) -> Term:
    with suppress(Rejected):
        return min(term, normal(term, ()), key=lambda form: form.size)
    return term


def undefined(claim: Claim, point: Witness, requirement: Requirement) -> Fields:
    term, needs = show(requirement.term), text(requirement.condition.needs)
    at = f" at {_at(point)}" if point else ""
    why = "it has no derivative there" if requirement.term.op == "diff" else f"it needs `{needs}`"
    evidence = f"`{term}` has no real value{at}: {why}"
    values, notes = {term: "undefined"}, _slips_of_the_pen(claim)
    return echo(claim) | {"evidence": evidence, "witness": witness(point), "values": values, "notes": notes}


def _slips_of_the_pen(claim: Claim) -> tuple[str, ...]:
    """Names that may have made the claim say something that its writer did not mean."""
    names, notes = set(claim.variables), []
    if "e" in names:
        notes.append("The name e is a variable like any other. Write exp(1) for Euler's number.")
    notes += [
        f"The name {name} is one variable. Write {'*'.join(name)} for a product."
        for name in claim.variables
        if len(name) > 1 and set(name) <= names
    ]
    stated, assumed = (
        {name for relation in relations for name in relation.variables}
        for relations in (claim.statement, sum(claim.given, ()))
    )
    if (free := stated - assumed) and (unused := assumed - stated):
        notes.append(
            f"No hypothesis mentions {', '.join(sorted(free))}, and the statement does not mention "
            f"{', '.join(sorted(unused))}. Check the spelling."
        )
    return tuple(notes)


def contradiction(claim: Claim, few: Claim, proof: Proof) -> Fields:
    culprits = " and ".join(f"`{show_chain(chain)}`" for chain in few.given)
    evidence = f"{culprits} {'cannot hold together' if len(few.given) > 1 else 'is never true'}"
    return echo(claim) | {"evidence": evidence, "steps": tuple(tell(proof, few.context))}


def limit(
    term: Term, x: str, point: Term | None, value: Term | int, found: Term | int, setting: Claim
) -> Fields:
    def end(item: Term | int, write: Any = show) -> str:
        return f"`{write(item)}`" if isinstance(item, Term) else "∞" if item == 1 else "−∞"

    way = f"`{x}` → ∞" if point is None else f"`{x}` falls to `{show(point)}`"
    evidence = f"its leading terms give {end(_tidy(found) if isinstance(found, Term) else found, text)}"
    statement = f"`{show(term)}` → {end(value)} as {way}"
    return echo(setting) | {
        "statement": statement,
        "evidence": evidence,
        "steps": (Step(f"In the limit, {evidence}"),),
    }


def unique_root(term: Term, x: str, above: Term, slope: int, setting: Claim, proof: Proof) -> Fields:
    way = "rises from below 0 to above it" if slope == 1 else "falls from above 0 to below it"
    steps = Step(f"By its leading terms at the two ends, it {way}"), *tell(proof, setting.context)
    statement = f"`{show(term)}` has exactly one root with `{x} > {show(above)}`"
    return echo(setting) | {"statement": statement, "evidence": f"it {way}, strictly", "steps": steps}


def _at(point: Witness) -> str:
    return ", ".join(
        f"{name} = {value if len(value) < 200 else value[:20] + '…'}"
        for name, value in witness(point).items()
    )
