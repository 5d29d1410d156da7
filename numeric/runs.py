"""Many independent runs, on this machine's cores or on a Dask cluster, with the same results on either."""

import signal
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import partial
from inspect import GEN_CLOSED, getgeneratorstate
from multiprocessing import resource_tracker
from typing import Any, TypeVar

import numpy as np
from joblib import Parallel, cpu_count, delayed

from numeric.kernels.inputs import whole
from numeric.kernels.threads import borrowed_cores
from theory.errors import InputError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

Progress = Callable[[int, int], None]
"""Called with how much work is done, and how much there is in all."""

CLUSTER_PATIENCE = 10
"""Seconds to wait for a scheduler to answer, and then for its first worker."""


def random_stream(seed: int, *key: int) -> np.random.Generator:
    """The random numbers of the run that `key` names. Streams with different keys are independent."""
    return np.random.default_rng(np.random.SeedSequence(whole(seed, "seed", least=0), spawn_key=key))


def run_all(
    task: Callable[[Item], Outcome],
    items: Iterable[Item],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> list[Outcome]:
    """`[task(item) for item in items]`, spread over `jobs` processes or a Dask `scheduler`'s workers.

    `jobs` defaults to all cores, and 1 stays in this process. A task that draws its random numbers from
    `random_stream` gives the same bits wherever it runs on like hardware. Each task costs a few
    milliseconds to hand out, so let one item stand for many small repeats.
    """
    work = list(items)
    if jobs is not None and scheduler is not None:
        raise InputError("a cluster decides how many workers there are. Give jobs or a scheduler, not both.")
    workers = cpu_count() if jobs is None or jobs == -1 else whole(jobs, "jobs")
    workers = max(1, min(workers, cpu_count(), len(work)))
    calls = (partial(_run, task, item) for item in work)
    report = progress or (lambda done, total: None)
    outcomes: list[Outcome] = []
    with ExitStack() as stack:
        report(0, len(work))
        if scheduler is None:
            with _interrupts_held():
                stream = Parallel(workers, return_as="generator")(delayed(call)() for call in calls)
                stack.callback(_abandon, stream)
        else:
            stream = _on_cluster(stack.enter_context(_client(scheduler)), calls)
        for outcome in stream:
            outcomes.append(outcome)
            report(len(outcomes), len(work))
    return outcomes


def _abandon(stream: Generator[object, None, None]) -> None:
    """Stop whatever still runs. joblib would warn that results go unused, which is the intent."""
    if getgeneratorstate(stream) != GEN_CLOSED:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            stream.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers started in this block never see Ctrl-C, so only the caller reacts, and it ends them."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would lift the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(task: Callable[[Item], Outcome], item: Item) -> Outcome:
    """One task on one BLAS thread, since the number of threads changes how sums are rounded."""
    with borrowed_cores(wait=True):
        return task(item)


@contextmanager
def _client(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(
            "a scheduler needs Dask. In the project's folder, run: pip install '.[cluster]'"
        ) from error
    remedy = "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
    if not address.strip():
        raise InputError(f"the scheduler's address is empty. {remedy}")
    try:
        client = Client(address, timeout=CLUSTER_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}. {remedy}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_PATIENCE)
        except TimeoutError as error:
            raise InputError(f"the scheduler has no workers. Start one: dask worker {address}") from error
        yield client


def _on_cluster(client: Any, calls: Iterable[Callable[[], Outcome]]) -> Iterator[Outcome]:
    """joblib's own Dask backend waits for ever if a task cannot be loaded there, or its worker is lost."""
    from distributed import KilledWorker

    ahead = 100 + 8 * sum(client.nthreads().values())
    pending: deque[Any] = deque()
    try:
        for call in calls:
            pending.append(client.submit(call, pure=False))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except (ImportError, RuntimeError, CancelledError, KilledWorker) as error:
        raise InputError(
            f"the cluster could not finish the work ({type(error).__name__}: {error}). Check that its "
            "scheduler and workers are running, with enough memory and this version of parzen-bounds."
        ) from error
