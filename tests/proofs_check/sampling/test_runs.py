import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from hypothesis import strategies as st

from proofs_check.sampling.runs import Experiment, run


def on_integers(*statements, given=()):
    return Experiment("Integers", st.integers(1, 90), lambda n: {"n": n}, statements, given)


def test_the_search_is_steered_to_the_bound():
    grid = Experiment("Sums", st.tuples(*[st.integers(1, 9)] * 4), lambda xs: {"n": sum(xs)}, ("n <= 36",))
    result = run(grid)
    assert (result.verdict, result.closest) == ("tested", "the bound is attained")


def test_only_cases_that_meet_the_hypotheses_count():
    result = run(on_integers("n <= 20", given=("n <= 10",)))
    assert (result.verdict, result.cases, result.closest) == ("tested", 10, "50.0% of the bound")


def test_each_statement_reports_its_nearest_link():
    result = run(on_integers("n <= 2*n <= 2000*n", "n <= 2000*n", "-n <= n", "n == n"), 5)
    assert [step.text for step in result.steps] == [
        "Held; closest: 50.0% of the bound.",
        "Held; closest: under 0.1% of the bound.",
        "Held.",
        "Held.",
    ]


def test_a_failure_of_any_statement_is_shrunk_and_confirmed():
    result = run(on_integers("n > 0", "0 < n < 40"))
    assert (result.verdict, result.statement, result.witness) == ("refuted", "0 < n < 40", {"n": "40"})


def test_no_cases_is_not_a_pass():
    assert run(on_integers("n > 0", given=("n < 0",))).verdict == "unknown"


def test_a_statement_with_no_value_is_not_a_pass():
    assert run(on_integers("1/(n - n) > 0")).verdict == "unknown"


def test_threads_agree_and_random_state_is_kept():
    before = random.getstate(), np.random.get_state()[1].tolist()
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(run, [on_integers("n <= 100")] * 3, [15] * 3)
    assert first.cases == 15 and others == [first, first]
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before
