"""Terms, goals and proofs from text, and the oracle's opinion of a goal."""

from contextlib import suppress
from random import Random

from proofs_check.core import work
from proofs_check.core.claims import lower, lower_all
from proofs_check.core.goals import Goal, Rejected
from proofs_check.core.replay import Proof, replay, subgoals
from proofs_check.search.prover import Prover
from tests.proofs_check.core import generator, oracle
from theory.language.parser import parse_relations, parse_term


def term(text):
    return lower(parse_term(text), [])


def relations(*texts):
    return tuple(link for text in texts for link in lower_all(parse_relations(text)).relations)


def relation(text):
    (link,) = relations(text)
    return link


def goal(claim, *given):
    """The variables n and k are integers."""
    found = Goal(relations(*given), relation(claim))
    return found._replace(integers=found.variables & {"n", "k"})


def prover(target):
    with work.allowance(100_000):
        return Prover().prove(target, 3)
    return None


def points(target, count, seed=0):
    random = Random(seed)
    return (generator.point(random, target.variables, target.integers, target.given) for _ in range(count))


def fails_at(target, point):
    return (
        all(oracle.truth([r], point) == "true" for r in target.given)
        and oracle.truth([target.claim], point) == "false"
    )


def is_false(target, count=1_500):
    return any(fails_at(target, point) for point in points(target, count if target.variables else 1))


def assert_proves(rule, target):
    replay(target, Proof(target, rule, tuple(map(prover, subgoals(rule, target)))))


def assert_cannot_prove(rule, target):
    """The goal is false, so the rule must be rejected or leave a subgoal that is false."""
    assert is_false(target), "this twin is not false"
    with suppress(Rejected):
        left = subgoals(rule, target)
        assert any(is_false(part, count) for count in (40, 1_500) for part in left), left


def evaluated(count, depth=3, diff=False, names=("x", "y"), each=6):
    """Seeded written terms, each with some points and its value there, which is None if it has none."""
    for seed in range(count):
        random = Random(seed)
        written = parse_term(generator.formula(random, names, random.randint(1, depth), diff))
        found = []
        for point in (generator.point(random, names) for _ in range(each)):
            with suppress(oracle.Unsure):
                try:
                    found.append((point, oracle.value(written, point)))
                except oracle.NoValue:
                    found.append((point, None))
        yield written, found


def assert_value(core_term, point, expected):
    with suppress(oracle.Unsure):
        assert oracle.agree(oracle.value(core_term, point), expected), (core_term, point)
