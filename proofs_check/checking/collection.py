"""Claim files as pytest sees them: one test for each claim."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from proofs_check.checking.checker import DEFAULT_TIMEOUT, Checker
from proofs_check.checking.files import ClaimFile
from proofs_check.display.text import as_text, printable
from theory.errors import InputError


class Claims(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        timeout = self.config.getoption("proof_timeout")
        try:
            self.checker = Checker(DEFAULT_TIMEOUT if timeout is None else timeout)
            file = ClaimFile(self.path, self.checker)
        except InputError as error:
            raise self.CollectError(printable(str(error))) from None
        for name in file.entries:
            # An id is the user's text, and pytest prints it as it is.
            shown = printable(name).replace("\n", r"\n")
            yield OneClaim.from_parent(self, name=shown, file=file, key=name)

    def teardown(self) -> None:
        self.checker.close()


class OneClaim(pytest.Item):
    def __init__(self, *, file: ClaimFile, key: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.file, self.key = file, key

    def runtest(self) -> None:
        result = self.file.answer(self.key).result
        if not result.as_expected:
            pytest.fail(as_text(replace(result, id=None)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.file.entries[self.key].line - 1, f"claim {self.name}"
