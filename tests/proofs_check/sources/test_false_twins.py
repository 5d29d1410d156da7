"""A claim must lose its verdict when one of its steps is made slightly false."""

from dataclasses import replace

import pytest
from flint import fmpq
from hypothesis import strategies as st

from proofs_check.results import Verdict
from proofs_check.sampling.runs import Experiment
from proofs_check.sources.argument import Argument, FailsAt, Holds, Referee
from proofs_check.sources.registry import CLAIMS

# The claim, words from one step's text, and a change to that step's formula or hypotheses.
TWINS = [
    ("rls-solution", "cross terms", "2*lam*c*h", "lam*c*h"),
    ("parzen-sign", "positive", "f > 0", "f >= 0"),
    ("lemma-1", "diagonally dominant", "lam > ", "lam >= "),
    ("lemma-1", "By induction", "(-x/d)", "(x/d)"),
    ("lemma-1-sharp", "no negative entry", "rho < abs", "rho <= abs"),
    ("barrier-below-one", "A row", "m - 1", "m + 1"),
    ("lemma-2", "the distance is", "<= y_norm*", "<= 0.99*y_norm*"),
    ("lemma-2", "the inverse has norm", "(lam*m + 1) > b", "(lam*m + 1) != b"),
    ("lemma-2", "In each row", "-Bc/d", "Bc/d"),
    ("lemma-2-tight", "(1, -1)", "c2 == -1", "c2 == 1"),
    ("signs-can-differ", "opposite signs", "fz < 0", "-fz < 0"),
    ("eq-18", "smaller λm", "lam > 0", "lam != 0"),
    ("eq-18", "within m times", "total**2 <= ", "total**2 <= 0.99*"),
    ("eq-7", "McDiarmid", "delta/2", "delta/4"),
    ("eq-7", "Along each", "M**2*mu", "1.01*M**2*mu"),
    ("eq-7", "An eigenfunction", "/16", "/17"),
    ("eq-7", "for every sample", "1/128", "1/129"),
    ("eq-7", "For larger m", "<= 3*", "<= 1*"),
    ("eq-7", "fine bound.", "<= (15*", "<= (14*"),
    ("eq-7", "Eq. 10 gives", "c_v >= 0", "c_v >= -1"),
    ("lemma-3", "split", "2*(f14 - fz)", "1.99*(f14 - fz)"),
    ("excess-risk", "is wrong", "f14*f <= 0", "f14*f <= 1"),
    ("fixed-width-inconsistent", "two points", "< 0", "> 0"),
    ("v-star-unique", "exceeds", "c_v > 0", "c_v >= 0"),
    ("v-star-unique", "Divided by v", "c_v > 0", "c_v < 0"),
    ("a-derivatives", "once", "== (", "== 0.99*("),
    ("a-derivatives", "twice", "== (", "== -("),
    ("s-derivatives", "once", "== (", "== -("),
    ("s-derivatives", "twice", "== (", "== 0.99*("),
    ("d-first-derivative", "once", "== (", "== -("),
    ("d-first-derivative", "once", "lam > 0", "lam >= 0"),
    ("d-second-derivative", "twice", "== (", "== 0.99*("),
    ("monotonicity", "D is positive", "b > 0", "b >= 0"),
    ("monotonicity", "S is positive", "lam > 0", "lam != 0"),
    ("lambda-star-unique", "runs from", "a > 0", "a >= 0"),
    ("lambda-sharp-unique", "0 < b < 1", "0 < b < 1", "0 < b < 2"),
    ("lambda-sharp-right-of-star", "already rising", "b > 0", "b >= 0"),
    ("parzen-above-rls", "At any", ">= 2*least", "> 2*least"),
    ("theorem-4-vacuous", "nearly μ_max", "64*r", "63*r"),
    ("theorem-4-vacuous", "makes up", "M >= norm_f", "4*M >= norm_f"),
    ("theorem-4-vacuous", "In both cases", ">= (2*norm_f", ">= (2.01*norm_f"),
    ("rls-tight", "round nothing", "<= (min", "<= 0.99*(min"),
    ("rls-tight", "An eigenfunction", "/16", "/17"),
    ("gap-spectral", "rises up to", "kappa <= k0", "kappa <= 1.01*k0"),
    ("gap-spectral", "An eigenvector", "- 1/(kappa", "+ 1/(kappa"),
    ("gap-spectral", "attain", "gap == ", "gap == 0.99*"),
    ("parzen-direct", "McDiarmid", "== delta", "== delta/2"),
    ("parzen-direct", "is the sum", "scale*mu <= 1", "scale*mu <= 2"),
    ("parzen-direct", "tangent", "3*z**2", "3.01*z**2"),
    ("count-binomial", "Add n", "== P*(1 - P)/n", "== P*(1 - P)"),
    ("parzen-is-density", "integrates", "V == h**d", "V == h"),
    ("parzen-bias-variance", "square of one", "0 <= phi", "-1 <= phi"),
    ("volume-schedule", "more slowly", "sqrt(n)", "n"),
    ("knn-schedule", "share", "sqrt(n)", "(n/2)"),
    ("knn-posterior", "Divide", "== k_i/k", "== k_i/n"),
    ("one-nn-voronoi", "itself", "p != q", "p >= q"),
    ("parzen-to-one-nn", "outvotes", "<= lead", "<= 2*lead"),
    ("minkowski-metric", "It is convex", "p >= 1", "p > 0"),
    ("units-matter", "Triple", "first_after >", "first >"),
]


def changed(step, old, new):
    formula = "statement" if hasattr(step, "statement") else "term"
    changes = {formula: getattr(step, formula).replace(old, new)}
    if hasattr(step, "given"):
        changes["given"] = tuple(text.replace(old, new) for text in step.given)
    return replace(step, **changes)


@pytest.mark.parametrize(
    ("id", "words", "old", "new"), TWINS, ids=[f"{twin[0]}: {twin[3]}" for twin in TWINS]
)
def test_a_false_step_is_caught(id, words, old, new):
    step = next(step for step in CLAIMS[id].steps if words in step.text)
    twin = changed(step, old, new)
    assert twin != step
    # A root that is not unique is only ever not proved. Anything else must be shown to be wrong.
    wrong = {"unknown"} if hasattr(step, "above") else {"refuted", "undefined"}
    assert twin.check().verdict in wrong


def test_every_claim_with_steps_has_a_twin():
    true = {id for id, claim in CLAIMS.items() if claim.steps and claim.expected != "refuted"}
    assert true == {twin[0] for twin in TWINS}


TRUE, FALSE = Holds("True.", "x**2 >= 0"), Holds("False.", "x**2 > 0")


def sampled(statement):
    return Experiment("Integers", st.integers(1, 9), lambda n: {"n": fmpq(n)}, (statement,))


def argued(**parts):
    return Argument("claim", "Source", "A claim.", Verdict.PROVED, **parts)


@pytest.mark.parametrize(
    ("parts", "verdict"),
    [
        ({}, "unknown"),
        ({"steps": (TRUE,)}, "proved"),
        ({"steps": (TRUE, FALSE)}, "unknown"),
        ({"steps": (Holds("Vacuous.", "x > 0", ("x > 1", "x < 0")),)}, "unknown"),
        ({"facts": ("A fact.",)}, "unknown"),
        ({"steps": (TRUE,), "facts": ("A fact.",)}, "derived"),
        ({"steps": (FALSE,), "facts": ("A fact.",)}, "unknown"),
        ({"experiments": (sampled("n > 0"),)}, "tested"),
        ({"steps": (TRUE,), "facts": ("A fact.",), "experiments": (sampled("n < 9"),)}, "unknown"),
        ({"uses": (argued(steps=(TRUE,)),)}, "proved"),
        ({"uses": (argued(steps=(TRUE,), facts=("A fact.",)),), "steps": (TRUE,)}, "derived"),
        ({"uses": (argued(steps=(FALSE,)),), "steps": (TRUE,)}, "unknown"),
        ({"uses": (argued(experiments=(sampled("n > 0"),)),), "steps": (TRUE,)}, "unknown"),
        ({"counterexample": FailsAt("x > 0", (), {"x": 0})}, "refuted"),
        ({"counterexample": FailsAt("x > 0", (), {"x": 1})}, "unknown"),
        ({"counterexample": FailsAt("x > 0", ("x != 0",), {"x": 0})}, "unknown"),
        ({"counterexample": FailsAt("x > 0", (), {"x": 0}, search=TRUE)}, "unknown"),
        ({"counterexample": FailsAt("x > 0", (), {"x": 0}), "steps": (FALSE,)}, "unknown"),
    ],
)
def test_a_verdict_is_earned_and_not_read_from_the_record(parts, verdict):
    assert Referee().check(argued(**parts)).verdict == verdict


def test_a_failed_step_is_shown_with_its_counterexample():
    result = Referee().check(argued(steps=(TRUE, FALSE)))
    assert [goal.formula for goal in result.open_goals] == ["x**2 > 0"]
    assert "refuted at x = 0" in str(result)
