import pytest

from proofs_check.core import work


@pytest.fixture
def session():
    """A fresh memory for the core, at its usual precision."""
    with work.session():
        yield
