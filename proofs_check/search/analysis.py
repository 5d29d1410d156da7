"""Decides limits and unique roots."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from proofs_check.core import analysis, work
from proofs_check.core.claims import Claim
from proofs_check.core.goals import Rejected
from proofs_check.core.points import Witness
from proofs_check.core.replay import Prover
from proofs_check.core.terms import ZERO
from proofs_check.reading import Formula, listed, read_hypotheses, read_term, with_assumptions
from proofs_check.results import Result, Verdict
from proofs_check.search.counterexample import Hunt
from proofs_check.search.decide import DEFAULT_WORK, Decision, decide, unknown
from theory.errors import InputError
from theory.language import tree
from theory.language.tree import Relation, Term

_INFINITIES = {"oo": 1, "-oo": -1}


def decide_limit(
    term: Formula, variable: object, point: Formula, value: Formula, given: Iterable[Formula] = ()
) -> Result:
    """Whether `term` tends to `value` as `variable` falls to `point`, or grows if that is "oo".

    `value` is "oo", "-oo" or a formula. The hypotheses are on the other variables.
    """
    f, x = read_term(term), str(variable)
    end = None if str(point) == "oo" else read_term(point)
    target = _INFINITIES.get(str(value)) or read_term(value)

    def attempt(setting: Claim, example: Witness, prover: Prover) -> Result:
        return analysis.has_limit(f, x, end, target, setting, example, prover)

    terms = [t for t in (f, end, target) if isinstance(t, Term)]
    setting = _setting(terms, x, end or ZERO, given, (term, point, value))
    return _decide(f"`{f}` → {value} as `{x}` → {point}", setting, [attempt])


def decide_unique_root(
    term: Formula, variable: object, above: Formula, given: Iterable[Formula] = ()
) -> Result:
    """Whether `term` has exactly one root above `above`. It must be strictly monotone there."""
    f, x, start = read_term(term), str(variable), read_term(above)
    attempts = [partial(analysis.has_unique_root, f, x, start, slope) for slope in (1, -1)]
    setting = _setting([f, start], x, start, given, (term, above))
    return _decide(f"`{f}` has exactly one root with `{x} > {start}`", setting, attempts)


def _setting(
    terms: list[Term], x: str, above: Term, given: Iterable[Formula], written: Iterable[Formula]
) -> Claim:
    """The hypotheses on the variables that stay still, while x moves somewhere above `above`."""
    stated = listed(given)
    hypotheses, integers = with_assumptions(written, stated, [])
    chains = read_hypotheses(hypotheses, None)
    if any(x in link.variables for chain in chains[: len(stated)] for link in chain):
        raise InputError(f"a hypothesis mentions {x}, the variable that moves. Leave it out.")
    if x in integers:
        raise InputError(f"{x} moves through the reals, but is declared an integer. Use a real symbol.")
    still = tuple(chain for chain in chains if x not in chain[0].variables)
    inside = (*still, (Relation(tree.variable(x), ">", above),))
    for sign in (chain for chain in chains if chain not in still):
        if decide(Claim(sign, inside)).verdict != Verdict.PROVED:
            raise InputError(f"{x} is declared to have {sign[0]}, but may move past that. Use a real symbol.")
    names = sorted({name for term in terms for name in term.variables} - {x})
    # A trivial statement that names every parameter, so that the example gives each a value.
    trivial = tuple(Relation(tree.variable(n), "==", tree.variable(n)) for n in names)
    return Claim(trivial, still, frozenset(map(str, integers)))


def _decide(
    statement: str, setting: Claim, attempts: Iterable[Callable[[Claim, Witness, Prover], Result]]
) -> Result:
    with work.session(), work.allowance(DEFAULT_WORK):
        decision = Decision(setting)
        example = decision.find_example(Hunt.quick)
        for attempt in attempts if example is not None else ():
            with suppress(Rejected):
                return attempt(setting, example or {}, decision.persistent)
    return replace(unknown(setting, "leading terms and monotonicity did not settle it"), statement=statement)
