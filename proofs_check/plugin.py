"""The pytest plugin. It loads in every project, so it imports nothing more until it meets a claim file."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("parzen", "proof-checks")
    group.addoption("--proof-examples", type=int, metavar="N", help="random cases for each sampled claim")
    group.addoption("--proof-timeout", type=float, metavar="S", help="seconds for each claim in a claim file")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.lower().endswith(".claims.toml"):
        return None
    from proofs_check.checking.collection import Claims

    return Claims.from_parent(parent, path=file_path)
