import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from numeric import norm_b
from numeric.kernels.threads import borrowed_cores, map_blocks, thread_count
from tests.numeric.kernels.oracle import cloud


def test_the_allowance_of_blas_is_used_and_not_multiplied():
    both = threading.Barrier(2, timeout=30)

    def meet(block):
        both.wait()
        return thread_count()

    with threadpool_limits(2):
        assert map_blocks(meet, range(2)) == [1, 1]
    with threadpool_limits(1):
        assert set(map_blocks(lambda block: threading.get_ident(), range(9))) == {threading.get_ident()}


def test_concurrent_calls_are_right_and_leave_the_limits_alone():
    X, sigmas = cloud(1200, 4), [0.5, 1, 2, 3] * 2
    expected, before = [norm_b(X, sigma) for sigma in sigmas], threadpool_info()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda sigma: norm_b(X, sigma), sigmas)) == pytest.approx(expected, rel=1e-12)
    assert threadpool_info() == before


def test_the_limit_is_lifted_when_the_first_caller_in_is_not_the_last_out():
    inside, leave = threading.Event(), threading.Event()

    def linger():
        with borrowed_cores():
            inside.set()
            leave.wait(30)

    before, other = thread_count(), threading.Thread(target=linger)
    with borrowed_cores():
        other.start()
        inside.wait(30)
    leave.set()
    other.join()
    assert thread_count() == before


def test_an_interruption_leaves_nothing_behind():
    def interrupt(block):
        raise KeyboardInterrupt

    before = thread_count(), threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        map_blocks(abs, range(100), interrupt)
    assert (thread_count(), threading.active_count()) == before
