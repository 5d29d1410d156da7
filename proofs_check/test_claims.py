"""One test for each claim of the sources. An erratum passes by being refuted.

`--proof-examples N` sets the number of generated cases for each sampled statement.
"""

import pytest

from proofs_check.sources.argument import Referee
from proofs_check.sources.registry import CLAIMS, number_of_examples


@pytest.fixture(scope="module")
def referee(pytestconfig):
    return Referee(number_of_examples(pytestconfig.getoption("proof_examples", None)))


@pytest.mark.parametrize("claim", CLAIMS.values(), ids=lambda claim: f"{claim.id} is {claim.expected}")
def test_claim(claim, referee):
    result = referee.check(claim)
    if not result.as_expected:
        pytest.fail(str(result), pytrace=False)
