"""A tactic that puts Taylor polynomials in place of every exp or every log, where the claim has room."""

from collections.abc import Iterator

from proofs_check.core.goals import Goal, gap
from proofs_check.core.laws import Law
from proofs_check.core.rules import Arithmetic, Sum
from proofs_check.core.terms import ONE, ZERO, add, mul, sub
from proofs_check.search.algebra import collect, exponent
from proofs_check.search.plans import Offer, is_inequality
from proofs_check.search.samples import signs
from theory.language.tree import Term


def offers(goal: Goal) -> Iterator[Offer]:
    """All share a centre: the origin, or one of the arguments. One variable alone is left to calculus."""
    f, op = gap(goal.claim)
    for function in ("exp", "log") if is_inequality(goal) and len(f.variables) > 1 else ():
        summands = _summands(f, function)
        for centre in summands if 1 < len(summands) <= 6 else ():
            others = {u: c for u, c in summands.items() if u != centre and c != ZERO}
            for lowest in (1, 2):
                found = [_loss(goal, c, Law(function, u, centre, lowest)) for u, c in others.items()]
                if not all(found) or not (losses := dict(filter(None, found))):
                    continue
                parts = [*losses, sub(f, add(*losses))]
                if -1 not in signs(parts[-1], goal):
                    parts.sort(key=lambda part: op == ">" and 0 not in signs(part, goal))
                    hints = tuple(
                        (loss, (Arithmetic((law,), expanded=True),)) for loss, law in losses.items()
                    )
                    yield Offer(0.5, (Sum(tuple(parts)),), hints=hints)
                    return


def _loss(goal: Goal, c: Term, lowest: Law) -> tuple[Term, Law] | None:
    """What a summand gives away under this law or the one of the next order, if that is never negative."""
    for law in (lowest, lowest._replace(order=lowest.order + 1)):
        if -1 not in signs(loss := mul(c, sub(law.terms[0], law.polynomial)), goal):
            return loss, law
    return None


def _summands(f: Term, function: str) -> dict[Term, Term]:
    """The coefficient of each function(u) in f, by u, where the function varies or is at its origin."""
    groups = collect(f, lambda u: u.op == function and bool(u.variables))
    if function == "exp":
        return {exponent(monomial): c for monomial, c in groups}
    return {m.args[0]: c for m, c in groups if m.op == "log"} | {ONE: ZERO}
