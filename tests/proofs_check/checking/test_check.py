from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import sympy

from proofs_check import Checker, check
from theory import InputError


def workers():
    children = psutil.Process().children()
    return [
        child for child in children if child.is_running() and "checking.worker" in " ".join(child.cmdline())
    ]


@pytest.fixture(scope="module")
def checker():
    with Checker(timeout=30) as shared:
        yield shared


def test_a_call_leaves_no_process_behind():
    result = check("log(1+x) <= x", given=["x > -1"], timeout=30)
    assert (result.verdict, result.statement, result.given) == ("proved", "log(1 + x) <= x", ("x > -1",))
    assert workers() == []


def test_one_hypothesis_needs_no_list(checker):
    assert checker.check("nn**2 >= nn", "nn > -5", "nn").verdict == "proved"


def test_definitions(checker):
    define = ["h(u) = u*log(u)", "gap = h(x) - x + 1"]
    assert checker.check("gap >= 0", "x > 0", define=define).verdict == "proved"
    with pytest.raises(InputError, match="Reorder"):
        checker.check("f > 0", define=["f = g + 1", "g = 2"])


def test_sympy_symbols_bring_their_assumptions(checker):
    x, n, free = sympy.Symbol("x", positive=True), sympy.Symbol("n", integer=True), sympy.Symbol("x")
    result = checker.check(sympy.log(x) <= x - 1)
    assert (result.verdict, result.given) == ("proved", ("x > 0",))
    assert checker.check(sympy.log(free) <= free - 1).verdict == "undefined"
    assert checker.check(n**2 >= n).integers == ("n",)


def test_threads_get_their_own_answers(checker):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda k: checker.check(f"x**2 + {k} >= 2*x"), range(-3, 5)))
    assert [r.verdict for r in results] == ["refuted"] * 4 + ["proved"] * 4


def test_a_tower_of_powers_is_never_worked_out(checker):
    assert checker.check("9**9**9**9 > 9**9**9**9 + 1").verdict in ("refuted", "unknown")
    assert checker.check("9**9**9 > 10**100").verdict == "proved"


def test_a_worker_that_is_stopped_costs_one_claim_only():
    with Checker(timeout=1e-4) as hurried:
        result = hurried.check("diff(exp(exp(x))*log(1 + x**2)/cosh(x), x, 12) >= 0")
        assert result.verdict == "unknown" and "time limit" in result.evidence
        assert result.open_goals[0].formula.startswith("diff(")
        hurried.timeout = 30
        assert hurried.check("x**2 >= 0").verdict == "proved"


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf"), "5"])
def test_a_bad_timeout_is_named(timeout):
    with pytest.raises(InputError, match="timeout"):
        check("x**2 >= 0", timeout=timeout)


def test_an_integer_must_be_a_variable():
    with pytest.raises(InputError, match="'m' is named as an integer"):
        check("n**2 >= n", integers=["m"])
