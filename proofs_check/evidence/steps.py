"""Tells a replayed proof, one step for each rule that a reader needs to see."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from proofs_check.core.calculus import Concave, End, Monotone
from proofs_check.core.field import Field
from proofs_check.core.goals import FALSE, Goal, Rejected, gap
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
    Sum,
)
from proofs_check.core.terms import ONE, mul, power, substitute
from proofs_check.evidence.notation import text
from proofs_check.results import Step
from theory.language.tree import Relation, number


def tell(proof: Proof, known: Goal) -> list[Step]:
    """The goal, and then each rule with the goal that it leaves. Hypotheses in `known` are left out."""
    steps = _reductions(proof, known)
    if len(steps) == 1:
        return steps
    return [
        Step("To show" if steps[0].formula else "Look for a contradiction", steps[0].formula, steps[0].given),
        *(replace(step, formula=left.formula, given=left.given) for step, left in pairwise(steps)),
        replace(steps[-1], formula=None, given=()),
    ]


def _reductions(proof: Proof, known: Goal) -> list[Step]:
    """Each rule with the goal that it is applied to."""
    goal, rule = proof.goal, proof.rule
    new = tuple(
        text(r) for r in goal.given if r not in known.premises and r.variables and not _is_implied(r, goal)
    )
    formula = None if goal.claim == FALSE else text(goal.claim)
    if isinstance(rule, Let) or (isinstance(rule, Restate) and all(map(is_routine, proof.parts[:-1]))):
        last = proof.parts[-1]
        first, *rest = _reductions(last, last.goal if isinstance(rule, Restate) else known)
        return [replace(first, given=new or first.given), *rest]
    if isinstance(rule, Factor) and not rule.rest.variables and rule.rest.op == "num" and rule.factor == ONE:
        return [Step(f"Simplified, the two sides differ by `{text(rule.rest)}`", formula, new)]
    shown, main = list(proof.parts), None
    if isinstance(rule, Lemma) and rule.name:
        del shown[0]
    if not isinstance(rule, Cases | IntegerCases | Arithmetic | Balls):
        main = shown.pop()
    cases = shown[-2:] if isinstance(rule, Cases | IntegerCases) else []
    ends = _end_values(proof)
    inner = tuple(
        _nested(tell(part, goal)) for part in shown if part in cases or part in ends or not is_routine(part)
    )
    return [Step(_reason(proof), formula, new, inner), *(_reductions(main, goal) if main else [])]


def _is_implied(relation: Relation, goal: Goal) -> bool:
    """Whether a hypothesis only says that a term of the goal has a value."""
    return relation in goal._replace(given=tuple(r for r in goal.given if r != relation)).premises


def is_routine(proof: Proof) -> bool:
    """A side condition that one polynomial check or one evaluation settles."""
    return proof.rule in (Arithmetic(), Balls())


def _end_values(proof: Proof) -> list[Proof]:
    """The parts that check the claim where a variable starts from."""
    if not isinstance(proof.rule, Monotone | Concave):
        return []
    ends = [proof.rule.end] if isinstance(proof.rule, Monotone) else [proof.rule.low, proof.rule.high]
    there = [substitute(gap(proof.goal.claim)[0], {proof.rule.x: end.point}) for end in ends if end.point]
    return [part for part in proof.parts[:-1] if part.goal.claim.left in there and part.goal.claim.left.args]


def _nested(steps: list[Step]) -> Step:
    first, *rest = steps
    return Step(first.text, first.formula, first.given, (*first.steps, *rest))


def _reason(proof: Proof) -> str:
    match proof.rule:
        case Arithmetic(laws=laws):
            used = ", ".join(dict.fromkeys(map(_law, laws)))
            ending = "the hypotheses contradict each other" if proof.goal.claim == FALSE else "this follows"
            return f"By polynomial arithmetic, {ending}" + (
                f", using that {used}" if laws else _factored(proof.goal)
            )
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
        case Sum(parts=parts):
            return f"The two sides differ by the sum of {', '.join(f'`{text(part)}`' for part in parts)}"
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


def _factored(goal: Goal) -> str:
    """The gap as a product, where that shows its sign better."""
    f = gap(goal.claim)[0]
    with suppress(Rejected):
        field = Field([f])
        constant, factors = field.factors(f)
        product = mul(number(constant), *(power(field.term(g), k) for g, k in factors))
        if (
            f.size > 6
            and all(g.op != "add" or g.size < 25 for g in product.walk())
            and product.size <= f.size + 4
            and text(product) != text(f)
        ):
            return f": the two sides differ by `{text(product)}`"
    return ""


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
    op = ">=" if law.function == "exp" else "<="
    return f"`{value} {op} {bound}` ({'Taylor' if law.order > 1 else 'tangent'})"
