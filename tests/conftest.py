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
def command():
    """Runs `texelflow`, and gives its output."""
    built = os.environ.get("TEXELFLOW_BIN")
    program = [built] if built else ["cargo", "run", "--quiet", "--"]
    return lambda *arguments: subprocess.check_output([*program, *map(str, arguments)])


@pytest.fixture(scope="session")
def measure(command):
    """Runs `texelflow measure`, and gives its rows."""
    return lambda *arguments: json.loads(command("measure", *arguments))
