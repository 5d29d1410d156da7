"""`check`, and the `Checker` that keeps one worker process for many claims."""

from __future__ import annotations

import os
import pickle
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from numbers import Real
from threading import RLock
from typing import NamedTuple, Self

from proofs_check.checking.process import Worker, start
from proofs_check.core.claims import Claim
from proofs_check.reading import Formula, echo, listed, read_claim, read_definitions, with_assumptions
from proofs_check.results import Result, Step, Verdict
from theory.errors import InputError
from theory.language.tree import Term

DEFAULT_TIMEOUT = 5.0
MAX_TIMEOUT = 86_400

ProvedLemma = tuple[str, bytes, Mapping[str, Term]]
"""A name, the proofs that the worker sent back, and values for the lemma's variables."""


class Question(NamedTuple):
    claim: Claim
    seconds: float
    lemmas: Sequence[ProvedLemma]


class Answer(NamedTuple):
    result: Result
    proofs: bytes = b""


def check(
    statement: Formula,
    given: Formula | Iterable[Formula] = (),
    integers: Formula | Iterable[Formula] = (),
    *,
    define: str | Iterable[str] = (),
    timeout: float = DEFAULT_TIMEOUT,
) -> Result:
    """Decide whether `statement` holds for all real values that meet the hypotheses in `given`.

    Each is text or a SymPy relation. `integers` names the variables that are whole numbers, and `define`
    holds terms such as "KL(p, q) = ...". For many claims in a row, a `Checker` saves the start-up.
    """
    with Checker(timeout) as checker:
        return checker.check(statement, given, integers, define=define)


class Checker:
    """Decides claims in a process of its own, which lasts until the `with` block ends."""

    def __init__(self, timeout: float = DEFAULT_TIMEOUT) -> None:
        if not (isinstance(timeout, float | Real) and 0 < float(timeout) <= MAX_TIMEOUT):
            raise InputError(
                f"the timeout is {timeout!r}. Give seconds, above 0 and at most {MAX_TIMEOUT:,}."
            )
        self.timeout = float(timeout)
        # By process id, so that a forked copy of this object never takes another's answers.
        self._workers: dict[int, Worker] = {}
        self._turn = RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def check(
        self,
        statement: Formula,
        given: Formula | Iterable[Formula] = (),
        integers: Formula | Iterable[Formula] = (),
        *,
        define: str | Iterable[str] = (),
    ) -> Result:
        """The same as the function `check`."""
        hypotheses, whole = with_assumptions([statement], listed(given), listed(integers))
        return self.ask(read_claim(statement, hypotheses, whole, read_definitions(listed(define)))).result

    def ask(self, claim: Claim, lemmas: Sequence[ProvedLemma] = ()) -> Answer:
        with self._turn:
            worker = self._workers[os.getpid()] = self._workers.get(os.getpid()) or start()
            answer: Answer | None = None
            asked = time.monotonic()
            try:
                with suppress(EOFError, OSError, pickle.UnpicklingError):
                    pickle.dump(Question(claim, self.timeout, lemmas), worker.questions)
                    worker.questions.flush()
                    answer = pickle.load(worker.answers)
            finally:
                if answer is None:
                    self.close()
        if answer is None:
            fields = echo(claim)
            left = Step("Left to prove", fields["statement"], fields["given"])
            evidence = (
                f"the time limit of {self.timeout:g} s ran out"
                if time.monotonic() - asked >= self.timeout
                else "the checker's process ended early, perhaps for lack of memory"
            )
            answer = Answer(Result(Verdict.UNKNOWN, **fields, evidence=evidence, open_goals=(left,)))
        return answer

    def close(self) -> None:
        with self._turn:
            if worker := self._workers.pop(os.getpid(), None):
                worker.end()
