import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real collections, which cannot be part of the project."""
    if not (folder := os.environ.get("THEMELINE_DATA")):
        pytest.skip("THEMELINE_DATA does not name a folder of real data")
    return Path(folder)
