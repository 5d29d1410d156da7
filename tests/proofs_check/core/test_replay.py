from dataclasses import dataclass, replace

import pytest

from proofs_check.core.calculus import End, Monotone
from proofs_check.core.goals import Rejected
from proofs_check.core.replay import Proof, establish, replay, subgoals
from proofs_check.core.rules import Arithmetic
from proofs_check.core.terms import ONE, ZERO
from tests.proofs_check.core.build import goal, prover

pytestmark = pytest.mark.usefixtures("session")

TRUE, FALSE = goal("log(1 + x) <= x", "x >= 0"), goal("log(1 + x) < x", "x >= 0")
RULE = Monotone("x", End(ZERO), 1)


@dataclass(frozen=True)
class Obvious:
    def subgoals(self, goal):
        return []


class Impostor(Obvious, Arithmetic):
    pass


@pytest.fixture
def proof():
    return Proof(TRUE, RULE, tuple(map(prover, subgoals(RULE, TRUE))))


def test_a_whole_proof_replays(proof):
    assert establish(TRUE, lambda _: proof) is proof


CORRUPTIONS = {
    "no parts": lambda p: p._replace(parts=()),
    "first part dropped": lambda p: p._replace(parts=p.parts[1:]),
    "last part dropped": lambda p: p._replace(parts=p.parts[:-1]),
    "a part too many": lambda p: p._replace(parts=(*p.parts, p.parts[0])),
    "parts swapped": lambda p: p._replace(parts=p.parts[::-1]),
    "another goal": lambda p: p._replace(goal=FALSE),
    "wrong end": lambda p: p._replace(rule=replace(RULE, end=End(ONE))),
    "flipped side": lambda p: p._replace(rule=replace(RULE, side=-1)),
    "foreign rule": lambda p: Proof(TRUE, Obvious()),
    "subclass of a rule": lambda p: Proof(TRUE, Impostor()),
    "foreign rule in a part": lambda p: p._replace(parts=(*p.parts[:-1], Proof(p.parts[-1].goal, Obvious()))),
    "no proof": lambda p: None,
}


@pytest.mark.parametrize("name", CORRUPTIONS)
def test_a_corrupted_proof_is_rejected(proof, name):
    with pytest.raises(Rejected):
        establish(TRUE, lambda _: CORRUPTIONS[name](proof))


def test_a_proof_cannot_be_relabelled(proof):
    """Not even when the true goal has just been replayed, and every step of it is remembered."""
    replay(TRUE, proof)
    parts = tuple(p._replace(goal=g) for p, g in zip(proof.parts, subgoals(RULE, FALSE), strict=True))
    with pytest.raises(Rejected):
        replay(FALSE, Proof(FALSE, RULE, parts))
