"""Checks the claims of a file, each after its lemmas and its steps."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from proofs_check.checking.checker import DEFAULT_TIMEOUT, Answer, Checker, ProvedLemma
from proofs_check.checking.claim_file import Entry, read_entries
from proofs_check.core.claims import Claim
from proofs_check.display.table import Results
from proofs_check.results import Result, Step, Verdict


def check_file(
    path: str | PathLike[str],
    *,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Callable[[int, int], None] | None = None,
) -> Results:
    """The result of each claim in a TOML file. `timeout` is for each claim and for each of its steps."""
    with Checker(timeout) as checker:
        file, results = ClaimFile(Path(path), checker), []
        for name in file.entries:
            results.append(file.answer(name).result)
            if progress:
                progress(len(results), len(file.entries))
    return Results(results)


class ClaimFile:
    """Decides a claim when it is first asked for, so that any one can be checked alone."""

    def __init__(self, path: Path, checker: Checker) -> None:
        self.entries = {entry.id: entry for entry in read_entries(path)}
        self._checker = checker
        self._answers: dict[str, Answer] = {}

    def answer(self, name: str) -> Answer:
        if name not in self._answers:
            entry = self.entries[name]
            if entry.claim is None:
                answer = Answer(
                    Result(Verdict.UNKNOWN, "", evidence=f"not read: {entry.error}", error=entry.error)
                )
            else:
                answer = self._decide(entry, entry.claim)
            notes = (*entry.notes, *answer.result.notes)
            result = replace(answer.result, id=name, notes=notes, expected=entry.expected)
            self._answers[name] = answer._replace(result=result)
        return self._answers[name]

    def _decide(self, entry: Entry, claim: Claim) -> Answer:
        used = [(name, self.answer(name), values) for name, values in entry.uses]
        lemmas: list[ProvedLemma] = [
            (name, answer.proofs, values) for name, answer, values in used if _is_proved(answer)
        ]
        notes = tuple(
            f"The lemma {name} is {a.result.verdict}, so it was not used."
            for name, a, _ in used
            if not _is_proved(a)
        )
        told, failed = [], []
        for number, step in enumerate(entry.steps, 1):
            answer = self._checker.ask(step, lemmas)
            result = answer.result
            if _is_proved(answer):
                lemmas.append((f"step {number}", answer.proofs, {}))
                told.append(Step(f"Step {number}", result.statement, steps=result.steps))
            else:
                text = f"Step {number} is {result.verdict}: {result.evidence}"
                failed.append(Step(text, result.statement, steps=result.open_goals))
        result, proofs = self._checker.ask(claim, lemmas)
        result = replace(result, notes=notes + result.notes)
        if failed and result.verdict in (Verdict.PROVED, Verdict.UNKNOWN):
            # The steps are the user's argument, so a faulty one must not pass unseen.
            aside = ("The statement can be proved without it.",) if result.verdict == Verdict.PROVED else ()
            result = replace(
                result, verdict=Verdict.UNKNOWN, evidence=failed[0].text, steps=(), notes=result.notes + aside
            )
            return Answer(replace(result, open_goals=tuple(failed)))
        return Answer(
            replace(result, steps=(*told, *result.steps)) if result.verdict == Verdict.PROVED else result,
            proofs,
        )


def _is_proved(answer: Answer) -> bool:
    return answer.result.verdict == Verdict.PROVED
