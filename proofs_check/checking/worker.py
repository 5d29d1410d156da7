"""The process that decides claims. A solver that will not stop can only be ended with its process."""

import faulthandler
import os
import pickle
import signal
import sys
from dataclasses import replace
from queue import SimpleQueue
from threading import Thread, Timer
from typing import IO, NoReturn

from proofs_check.checking.checker import DEFAULT_TIMEOUT, Answer, Question
from proofs_check.core import work
from proofs_check.core.goals import Goal
from proofs_check.core.replay import Proof
from proofs_check.results import Verdict
from proofs_check.search.decide import DEFAULT_WORK, Decision, unknown
from proofs_check.search.lemmas import Use


def answer(question: Question) -> Answer:
    claim, seconds, lemmas = question
    known: dict[Goal, Proof] = {}
    uses = [
        Use(name, [_shared(proof, known) for proof in pickle.loads(proofs)], values)
        for name, proofs, values in lemmas
    ]
    decision = Decision(claim, uses)
    with work.session():
        # On a slow machine the search is told to stop a little early, so that it can say where it got to.
        alarm = Timer(0.9 * seconds, work.current().exhaust)
        alarm.start()
        try:
            result = decision.within(DEFAULT_WORK * seconds / DEFAULT_TIMEOUT)
        except Exception as error:  # One claim must not cost the rest.
            result = unknown(claim, f"the checker failed, with {type(error).__name__}: {error}")
        finally:
            late = work.current().stopped
            alarm.cancel()
    if late and result.verdict == Verdict.UNKNOWN:
        result = replace(result, evidence=f"the time limit of {seconds:g} s ran out")
    proofs = (
        [decision.prover.proofs[goal] for goal in claim.goals] if result.verdict == Verdict.PROVED else []
    )
    return Answer(result, pickle.dumps(proofs))


def _shared(proof: Proof, known: dict[Goal, Proof]) -> Proof:
    """Lemmas that rest on the same lemma each bring a copy of its proof. Keep one, or they would multiply."""
    if proof.goal not in known:
        known[proof.goal] = proof._replace(parts=tuple([_shared(part, known) for part in proof.parts]))
    return known[proof.goal]


def serve(questions: IO[bytes], answers: IO[bytes]) -> NoReturn:
    sys.setrecursionlimit(10_000)
    inbox: SimpleQueue[Question] = SimpleQueue()
    Thread(target=_listen, args=(questions, inbox)).start()
    try:
        while True:
            question = inbox.get()
            _end_in(question.seconds)
            reply = pickle.dumps(answer(question))
            _end_in(0)
            answers.write(reply)
            answers.flush()
    finally:
        os._exit(1)


def _listen(questions: IO[bytes], inbox: SimpleQueue[Question]) -> NoReturn:
    """The pipe closes if the parent is killed. Then this process ends too, even in the middle of a claim."""
    try:
        while True:
            inbox.put(pickle.load(questions))
    finally:
        os._exit(1)


def _end_in(seconds: float) -> None:
    """Have this process ended then, whatever holds the interpreter. 0 calls that off."""
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    serve(sys.stdin.buffer, sys.stdout.buffer)
