"""The pytest plugin. It loads in every project, so it imports nothing heavy until it is needed."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("parzen").addoption(
        "--proof-examples", type=int, metavar="N", help="random cases for each sampled claim, for a deep run"
    )
