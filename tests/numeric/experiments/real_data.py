"""The folder of the paper's data sets, for the tests that need them."""

import os

import pytest

DATA_DIR = os.environ.get("PARZEN_DATA_DIR")
needs_real_data = pytest.mark.skipif(not DATA_DIR, reason="PARZEN_DATA_DIR does not name the UCI files")
