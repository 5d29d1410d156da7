"""Verdicts on the two kinds of claim that are not relations: a limit, and a unique root."""

from contextlib import suppress

from proofs_check.core.calculus import End, regular
from proofs_check.core.claims import Claim, Requirement, lower
from proofs_check.core.goals import Goal, Rejected, gap, negation, require
from proofs_check.core.limits import approach, final_sign, limit
from proofs_check.core.points import Point, Witness
from proofs_check.core.replay import Proof, Prover, establish
from proofs_check.core.terms import ZERO, derivative, mul
from proofs_check.evidence import describe
from proofs_check.results import Result, Verdict
from theory.language.tree import Relation, Term, number, variable


def _constant(written: Term, x: str, setting: Claim, prover: Prover) -> Term:
    """`written` as a term of the core, once it is known to be free of x and to have a value."""
    require(x not in written.variables, "the term moves with the variable")
    for goal in Claim((Relation(written, "==", written),), setting.given, setting.integers).domain_goals:
        establish(goal, prover)
    return lower(written, [])


def _require_setting(setting: Claim, x: str, example: Witness, prover: Prover) -> Point:
    """The hypotheses of `setting` leave x free, and they hold at `example`. Its statement is not used."""
    require(x not in setting.variables and x not in setting.integers, "the hypotheses mention the variable")
    for goal in setting.smooth:
        establish(goal, prover)
    return Point(setting, example, prover)


def has_limit(
    term: Term,
    x: str,
    point: Term | None,
    value: Term | int,
    setting: Claim,
    example: Witness,
    prover: Prover,
) -> Result:
    """Whether `term` tends to `value` as x falls to `point`, or grows without bound if that is None.

    The integers 1 and -1 stand for the two infinities. A finite value is a term.
    """
    here, context = _require_setting(setting, x, example, prover), setting.context
    require(isinstance(value, Term) or value in (1, -1), "an infinity is 1 or -1")
    target = _constant(value, x, setting, prover) if isinstance(value, Term) else value
    end, side = (None, -1) if point is None else (_constant(point, x, setting, prover), 1)
    requirements: list[Requirement] = []
    f = lower(term, requirements)
    for condition in (r.condition for r in requirements):
        g, op = gap(condition.needs)
        if x in g.variables or any(x in r.variables for r in condition.when):
            sign = final_sign(approach(g, x, end, side, context.premises), context.premises)
            require(
                not condition.when and (sign == 1 or op == "!="), "the term may have no values on the way"
            )
        else:
            for goal in condition.goals(context):
                establish(goal, prover)
    found = limit(approach(f, x, end, side, context.premises), context.premises)
    fields = describe.limit(term, x, point, value, found, setting)
    if isinstance(found, Term) and isinstance(target, Term):
        equal = Relation(found, "==", target)
        with suppress(Rejected):
            establish(context.asking(equal), prover)
            return Result(Verdict.PROVED, **fields)
        require(equal.variables <= set(example), "a variable has no value")
        here.satisfies(negation(equal))
    elif found == target:
        return Result(Verdict.PROVED, **fields)
    return Result(Verdict.REFUTED, **fields, witness=describe.witness(example))


def has_unique_root(
    term: Term, x: str, above: Term, slope: int, setting: Claim, example: Witness, prover: Prover
) -> Result:
    """Above `above`, `term` moves strictly one way (`slope` is 1 or -1) from one sign to the other."""
    _require_setting(setting, x, example, prover)
    require(slope in (1, -1), "a slope is 1 or -1")
    start, context = _constant(above, x, setting, prover), setting.context
    inside = Claim(
        (Relation(term, "==", term),),
        (*setting.given, (Relation(variable(x), ">", above),)),
        setting.integers,
    )
    f = mul(number(slope), lower(term, []))
    goals: list[Goal] = inside.domain_goals + regular(context, f, x, End(start, True), End(None, True), ())
    for point, side in ((start, 1), (None, -1)):
        # f must start below 0 and end above it.
        end = limit(approach(f, x, point, side, context.premises), context.premises)
        goals.append(
            context.asking(
                Relation(mul(number(-side), number(end) if isinstance(end, int) else end), ">", ZERO)
            )
        )
    goals.append(inside.context.asking(Relation(derivative(f, x), ">", ZERO)))
    proofs: list[Proof] = [establish(goal, prover) for goal in goals]
    return Result(Verdict.PROVED, **describe.unique_root(term, x, above, slope, setting, proofs[-1]))
