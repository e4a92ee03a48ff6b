"""Fixtures of the Python tests, and of those on the public images."""

import os
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture(scope="session")
def images():
    """The folder of public images."""
    folder = os.environ.get("TEXELFLOW_IMAGES")
    assert folder, "the images are not named: run `make conformance IMAGES=DIR`"
    return Path(folder)
