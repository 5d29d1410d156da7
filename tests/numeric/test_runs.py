import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from threadpoolctl import threadpool_info

from numeric import runs
from numeric.runs import random_stream, run_all
from theory.errors import InputError


def draws(seed):
    def task(index):
        matrix = random_stream(seed, index).normal(size=(150, 150))
        return (matrix @ matrix).sum()

    return task


def local_cluster(workers):
    distributed = pytest.importorskip("distributed")
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=2,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


def test_results_depend_on_the_seed_and_not_on_the_workers():
    alone = run_all(draws(0), range(6), jobs=1)
    assert len(set(alone)) == 6
    assert run_all(draws(0), range(6)) == alone
    assert not set(run_all(draws(1), range(6), jobs=1)) & set(alone)


def test_a_cluster_does_the_work_and_gives_the_same_results():
    with local_cluster(1) as cluster:
        assert run_all(draws(0), range(6), scheduler=cluster.scheduler_address) == run_all(
            draws(0), range(6), jobs=1
        )
        assert cluster.workers[0].state.executed_count > 0


class NotInstalled:
    def __reduce__(self):
        return __import__, ("a_package_that_the_cluster_lacks",)


def test_a_cluster_that_cannot_load_the_work_says_so():
    with local_cluster(1) as cluster, pytest.raises(InputError, match="could not finish"):
        run_all(repr, [NotInstalled()], scheduler=cluster.scheduler_address)


def test_a_cluster_without_workers_and_one_that_is_gone_are_reported(monkeypatch):
    monkeypatch.setattr(runs, "CLUSTER_PATIENCE", 1)
    with local_cluster(0) as cluster:
        address = cluster.scheduler_address
        with pytest.raises(InputError, match="no workers"):
            run_all(abs, [1], scheduler=address)
    with pytest.raises(InputError, match="cannot reach"):
        run_all(abs, [1], scheduler=address)


def test_progress_counts_from_nothing_to_everything():
    seen = []
    assert run_all(abs, [-1, -2], jobs=1, progress=lambda *step: seen.append(step)) == [1, 2]
    assert seen == [(0, 2), (1, 2), (2, 2)]
    assert run_all(abs, []) == []


@pytest.mark.parametrize(
    "options", [{"jobs": 0}, {"jobs": 1.5}, {"scheduler": ""}, {"jobs": 1, "scheduler": ""}]
)
def test_impossible_options_are_refused(options):
    with pytest.raises(InputError):
        run_all(abs, [1], **options)


@pytest.mark.parametrize("seed", [-1, 0.5, None, "0"])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(InputError, match="seed"):
        random_stream(seed)


def test_threads_leave_the_process_as_it_was():
    before = threadpool_info(), signal.pthread_sigmask(signal.SIG_BLOCK, [])
    expected = run_all(draws(0), range(4), jobs=1)
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: run_all(draws(0), range(4), jobs=1), range(3))) == [expected] * 3
    assert (threadpool_info(), signal.pthread_sigmask(signal.SIG_BLOCK, [])) == before


INTERRUPTED = """
import signal, time
from numeric.runs import run_all
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    run_all(time.sleep, [0, 600, 600, 600], progress=lambda done, total: print(done, flush=True))
except KeyboardInterrupt:
    raise SystemExit(130)
"""


@pytest.mark.parametrize("finished", [0, 1], ids=["while workers start", "while they work"])
def test_ctrl_c_leaves_no_traceback_and_no_process(finished):
    with subprocess.Popen(
        [sys.executable, "-c", INTERRUPTED],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        assert [int(process.stdout.readline()) for _ in range(finished + 1)][-1] == finished
        time.sleep(0.15)
        children = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)  # A terminal signals the whole group.
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, "")
    _, left = psutil.wait_procs(children, timeout=2)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in left)
