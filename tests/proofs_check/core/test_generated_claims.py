"""Whole claims against the oracle. PARZEN_CASES=10000 runs more of them; add -s to see the totals."""

import os
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from proofs_check.reading import read_claim
from proofs_check.results import Result, Verdict
from proofs_check.search.decide import decide
from tests.proofs_check.core import generator, oracle
from theory.language.parser import parse_term

CASES = int(os.environ.get("PARZEN_CASES", 60))
WORK = 150_000


def audit(claim, result, random):
    """Fails if the oracle contradicts the result. Returns whether it had anything definite to go on."""
    given = sum(claim.given, ())
    if result.verdict in ("proved", "vacuous"):
        count = 30 * len(claim.variables) or 1
        points = [generator.point(random, claim.variables, claim.integers, given) for _ in range(count)]
        allowed = [point for point in points if oracle.truth(given, point) == "true"]
        if result.verdict == "vacuous":
            assert not allowed
            return True
        answers = [oracle.truth(claim.statement, point) for point in allowed]
        for point, answer in zip(allowed, answers, strict=True):
            assert answer in ("true", "unsure"), point
        return "true" in answers
    try:
        point = oracle.read_point(result.witness)
    except oracle.Unsure:
        return False
    assert all(point[name].denominator == 1 for name in claim.integers)
    answers = [oracle.truth(chain, point) for chain in claim.given]
    if result.evidence.startswith("in a hypothesis"):
        # A hypothesis that has no value wherever the others hold is reported as undefined too.
        assert result.verdict == "undefined" and "false" not in answers and set(answers) != {"true"}
        return "undefined" in answers
    assert set(answers) <= {"true", "unsure"}
    answer = oracle.truth(claim.statement, point)
    assert answer in ("unsure", "false" if result.verdict == "refuted" else "undefined")
    for side, shown in result.values.items() if result.verdict == "refuted" else ():
        with suppress(oracle.Unsure):
            audit_value(oracle.value(parse_term(side), point), shown)
    return "unsure" not in (answer, *answers)


def audit_value(true, shown):
    exact, _, rounded = (part.strip() for part in shown.partition("≈"))
    if exact:
        assert oracle.agree(true, oracle.value(parse_term(exact), {})), shown
    if rounded and "[" not in rounded:
        around = oracle.iv.mpf(rounded) * oracle.iv.mpf(["0.99999999999", "1.00000000001"])
        assert oracle.agree(true, around), shown


def test_no_verdict_contradicts_the_oracle():
    totals, definite, wrong = Counter(), Counter(), []
    for seed in range(CASES):
        random = Random(seed)
        written = generator.claim(random)
        claim = read_claim(*written)
        try:
            result = decide(claim, units=WORK)
            totals[result.verdict.value] += 1
            if result.verdict != "unknown":
                definite[result.verdict.value] += audit(claim, result, random)
        except Exception as error:
            wrong.append(f"seed {seed}: {written}: {error!r:.300}")
    print(f"\nverdicts: {dict(totals)}\nof which the oracle could confirm: {dict(definite)}")
    assert not wrong, "\n".join(wrong)
    assert min(definite["proved"], definite["refuted"]) > CASES / 10 and definite["undefined"] > 0


@pytest.mark.parametrize(
    ("statement", "given", "verdict", "witness"),
    [
        ("x > 0", ["0 <= x <= 1"], "proved", None),
        ("x/x == 1", [], "proved", None),
        ("diff(abs(x), x) <= 1", [], "proved", None),
        ("x > 0", ["x >= 1", "x <= 1"], "vacuous", None),
        ("x >= 0", [], "refuted", {"x": "0"}),
        ("x > 0", ["x > 1"], "refuted", {"x": "-1"}),
        ("log(x) > 0", [], "refuted", {"x": "0"}),
        ("x**2 < 3", [], "refuted", {"x": "root(x**2 - 2, 1, 2)"}),
        ("sqrt(x) > 0", [], "undefined", {"x": "0"}),
    ],
)
def test_the_audit_catches_a_wrong_verdict(statement, given, verdict, witness):
    with pytest.raises(AssertionError):
        audit(read_claim(statement, given), Result(Verdict(verdict), statement, witness=witness), Random(0))


def test_the_audit_catches_a_wrong_digit():
    audit_value(Fraction(1, 3), "1/3 ≈ 0.333333333333")
    with pytest.raises(AssertionError):
        audit_value(Fraction(1, 3), "1/3 ≈ 0.333333333343")
