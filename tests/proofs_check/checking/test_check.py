import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
import sympy

from proofs_check import Checker, check
from proofs_check.checking import process
from theory import InputError

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux copies its process")


# These tests force a copy although the test runner has threads.
forced = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


@pytest.fixture(params=[pytest.param("copied", marks=[linux, forced]), "fresh"])
def either_worker(request, monkeypatch):
    """The worker is a copy of the caller only if that has no other thread."""
    monkeypatch.setattr(process, "_may_be_copied", lambda: request.param == "copied")


@pytest.fixture(scope="module")
def checker():
    with Checker(timeout=30) as shared:
        yield shared


def test_a_call_leaves_no_process_behind(either_worker):
    before = psutil.Process().children(), len(psutil.Process().open_files())
    result = check("log(1+x) <= x", given=["x > -1"], timeout=30)
    assert (result.verdict, result.statement, result.given) == ("proved", "log(1 + x) <= x", ("x > -1",))
    assert (psutil.Process().children(), len(psutil.Process().open_files())) == before


def test_one_hypothesis_needs_no_list(checker):
    assert checker.check("nn**2 >= nn", "nn > -5", "nn").verdict == "proved"
    assert checker.check("x**2 >= 0", None, None, define=None).verdict == "proved"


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


def test_a_worker_that_is_stopped_costs_one_claim_only(either_worker):
    with Checker(timeout=1e-4) as hurried:
        result = hurried.check("diff(exp(exp(x))*log(1 + x**2)/cosh(x), x, 12) >= 0")
        assert result.verdict == "unknown" and "time limit" in result.evidence
        assert result.open_goals[0].formula.startswith("diff(")
        hurried.timeout = 30
        assert hurried.check("x**2 >= 0").verdict == "proved"


@linux
@forced
def test_the_time_limit_holds_whatever_the_caller_does_with_signals(monkeypatch):
    monkeypatch.setattr(process, "_may_be_copied", lambda: True)
    monkeypatch.setattr("proofs_check.checking.worker.answer", lambda _: time.sleep(60))
    old = {number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGALRM, signal.SIGCHLD)}
    try:
        start = time.monotonic()
        assert "time limit" in check("x**2 >= 0", timeout=0.05).evidence and time.monotonic() - start < 30
    finally:
        for number, handler in old.items():
            signal.signal(number, handler)


@linux
def test_a_process_is_not_copied_if_it_has_a_thread_of_any_kind():
    script = """if True:
        import _thread, time
        from proofs_check.checking.process import _may_be_copied
        assert _may_be_copied()
        _thread.start_new_thread(time.sleep, (60,))
        assert not _may_be_copied()
    """
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@linux
def test_a_worker_does_not_outlive_a_killed_caller():
    script = """if True:
        import time, proofs_check, proofs_check.checking.worker as worker
        worker.answer = lambda _: time.sleep(60)
        proofs_check.check("x > 0", timeout=60)
    """
    with psutil.Popen([sys.executable, "-c", script]) as caller:
        while not caller.children() and caller.poll() is None:
            time.sleep(0.01)
        (worker,) = caller.children()
        time.sleep(0.1)
        caller.kill()
    with suppress(psutil.NoSuchProcess):
        deadline = time.monotonic() + 20
        while worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.01)


@linux
def test_a_worker_holds_none_of_the_callers_files(either_worker):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    with Checker(timeout=30) as checker, open(reading, "rb", buffering=0) as pipe:
        checker.check("x**2 >= 0")
        os.close(writing)
        assert pipe.read() == b""


@linux
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_checker_leaves_its_parents_worker_alone():
    with Checker(timeout=30) as checker:
        checker.check("x**2 >= 0")
        child = multiprocessing.get_context("fork").Process(target=checker.close)
        child.start()
        child.join()
        assert checker.check("x**2 > 0").verdict == "refuted"


@pytest.mark.parametrize(
    ("statement", "given", "hint"),
    [
        ("e**x >= 1 + x", [], "exp(1)"),
        ("xy <= (x**2 + y**2)/2", [], "x*y"),
        ("λ > 0", ["lambda > 1"], "spelling"),
        ("x > y", ["x > 1"], None),
    ],
)
def test_a_name_that_may_be_a_slip_is_pointed_out(checker, statement, given, hint):
    notes = checker.check(statement, given).notes
    assert [hint in note for note in notes] == [True] if hint else notes == ()


def test_each_step_of_a_proof_shows_the_goal_that_it_leaves(checker):
    steps = checker.check("exp(x) >= 1 + x + x**2/2 + x**3/6 + x**5/999 + log(1 + x**6)/999", "x >= 0").steps
    slope = next(step for step in steps if "gap grows" in step.text)
    assert "log" not in slope.formula and steps[-1].formula is None


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf"), "5"])
def test_a_bad_timeout_is_named(timeout):
    with pytest.raises(InputError, match="timeout"):
        check("x**2 >= 0", timeout=timeout)


def test_an_integer_must_be_a_variable():
    with pytest.raises(InputError, match="'m' is named as an integer"):
        check("n**2 >= n", integers=["m"])
