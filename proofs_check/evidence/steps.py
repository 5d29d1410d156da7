"""Tells a replayed proof, one step for each rule that a reader needs to see."""

from proofs_check.core.calculus import Concave, End, Monotone
from proofs_check.core.goals import FALSE, Goal
from proofs_check.core.laws import Law
from proofs_check.core.replay import Proof
from proofs_check.core.rules import (
    Arithmetic,
    Balls,
    Cases,
    Compare,
    Eliminate,
    Factor,
    IntegerCases,
    Lemma,
    Let,
    Restate,
)
from proofs_check.core.terms import ONE
from proofs_check.evidence.notation import text
from proofs_check.results import Step


def tell(proof: Proof, known: Goal) -> list[Step]:
    """Steps that each reduce their formula to the next. Hypotheses that `known` already has are left out."""
    goal, rule = proof.goal, proof.rule
    if isinstance(rule, Let) or (isinstance(rule, Restate) and set(rule.given) <= set(goal.premises)):
        return tell(proof.parts[-1], known)
    formula = None if goal.claim == FALSE else text(goal.claim)
    new = tuple(text(r) for r in goal.given if r not in known.premises and r.variables)
    if isinstance(rule, Cases | IntegerCases):
        shown, rest = [p for p in proof.parts[:-2] if not is_routine(p)] + list(proof.parts[-2:]), []
    elif isinstance(rule, Arithmetic | Balls):
        shown, rest = [p for p in proof.parts if not is_routine(p)], []
    else:
        *sides, main = proof.parts[isinstance(rule, Lemma) and bool(rule.name) :]
        at_end = isinstance(rule, Monotone | Concave)
        shown = [p for p in sides if not is_routine(p) or (at_end and _is_end_value(p, rule.x))]  # type: ignore[attr-defined]
        rest = tell(main, goal)
    inner = tuple(_nested(tell(part, goal)) for part in shown)
    return [Step(_reason(proof), formula, new, inner), *rest]


def is_routine(proof: Proof) -> bool:
    """A side condition that one polynomial check or one evaluation settles."""
    return proof.rule in (Arithmetic(), Balls())


def _is_end_value(proof: Proof, x: str) -> bool:
    return (
        not any(name.startswith(x) for name in proof.goal.claim.variables) and proof.goal.claim.left.size > 1
    )


def _nested(steps: list[Step]) -> Step:
    first, *rest = steps
    return Step(first.text, first.formula, first.given, (*first.steps, *rest))


def _reason(proof: Proof) -> str:
    match proof.rule:
        case Arithmetic(laws=laws):
            used = ", ".join(dict.fromkeys(map(_law, laws)))
            ending = "the hypotheses contradict each other" if proof.goal.claim == FALSE else "this follows"
            return f"By polynomial arithmetic, {ending}" + (f", using that {used}" if laws else "")
        case Balls(box=box):
            ranges = ", ".join(f"`{low} <= {x} <= {high}`" for x, low, high in box)
            return f"Ball arithmetic covers {ranges}" if box else "Evaluate it exactly, or in ball arithmetic"
        case Cases(test=test):
            return f"Split on whether `{text(test)}`"
        case IntegerCases(term=term, cut=cut):
            return f"The integer `{text(term)}` is at most {cut} or at least {cut + 1}"
        case Restate(given=given):
            facts = [f"`{text(r)}`" for r in given if r not in proof.goal.premises]
            return f"First, {' and '.join(facts)}"
        case Eliminate(name=name, value=value):
            return f"Substitute `{name} == {text(value)}`"
        case Factor(factor=factor):
            gathered = "Move everything to one side"
            return (
                f"{gathered} and simplify" if factor == ONE else f"{gathered} and take out `{text(factor)}`"
            )
        case Compare(left=left, right=right, function=function):
            action = {"log": "Take logarithms of", "exp": "Exponentiate"}.get(str(function))
            pair = f"`{text(left)}` and `{text(right)}`"
            return f"{action} {pair}" if action else f"Raise {pair} to the power {function}"
        case Lemma(lemma=lemma, name=name):
            return f"Use {name or 'the contrapositive'}" + ("" if name else f", `{text(lemma.claim)}`")
        case Monotone(x=x, end=end, side=side):
            return f"It holds {_end(x, end, side)}, so show that the gap grows as `{x}` moves away"
        case Concave(x=x, low=low, high=high):
            return f"It holds {_end(x, low, 1)} and {_end(x, high, -1)}, so show that the gap is concave"
    raise NotImplementedError(proof.rule)


def _end(x: str, end: End, side: int) -> str:
    if end.point is None:
        return f"as `{x}` → {'−' if side == 1 else ''}∞"
    return f"as `{x}` → `{text(end.point)}`" if end.open else f"at `{x} == {text(end.point)}`"


def _law(law: Law) -> str:
    if law.order == 0:
        return f"{law.function} increases"
    value, bound = text(law.terms[0]), text(law.polynomial)
    if law.order % 2 == 0:
        return f"`{value}` crosses `{bound}` only at `{text(law.u)} == {text(law.centre)}` (Taylor)"
    return f"`{value} {'>=' if law.function == 'exp' else '<='} {bound}` ({'Taylor' if law.order > 1 else 'tangent'})"
