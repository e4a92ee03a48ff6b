"""Fixtures of the Python tests, and of those on the public images."""

import json
import os
import subprocess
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


@pytest.fixture(scope="session")
def measure():
    """Runs `texelflow measure`, and gives its rows."""
    built = os.environ.get("TEXELFLOW_BIN")
    command = [built] if built else ["cargo", "run", "--quiet", "--"]

    def rows(*arguments):
        return json.loads(subprocess.check_output([*command, "measure", *map(str, arguments)]))

    return rows
