"""The process that decides claims. A solver that will not stop can only be ended with its process."""

import faulthandler
import pickle
import sys
from dataclasses import replace
from threading import Timer

from proofs_check.checking.checker import DEFAULT_TIMEOUT, Answer, Question
from proofs_check.core import work
from proofs_check.results import Verdict
from proofs_check.search.decide import DEFAULT_WORK, Decision, unknown
from proofs_check.search.lemmas import Use


def answer(question: Question) -> Answer:
    claim, seconds, lemmas = question
    decision = Decision(claim, [Use(name, pickle.loads(proofs), values) for name, proofs, values in lemmas])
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


def serve() -> None:
    sys.setrecursionlimit(10_000)
    # It ends with an EOFError if its parent has gone.
    while True:
        question = pickle.load(sys.stdin.buffer)
        # This watchdog is a C thread, so it ends the process whatever holds the interpreter.
        faulthandler.dump_traceback_later(question.seconds, exit=True)
        pickle.dump(answer(question), sys.stdout.buffer)
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
