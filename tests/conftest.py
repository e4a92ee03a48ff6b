"""Fixtures of the Python tests, and of those on the public images."""

import json
import os
import shutil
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
def program():
    """The words that start `texelflow` in any folder. `TEXELFLOW_BIN` names one that is built."""
    if built := os.environ.get("TEXELFLOW_BIN"):
        return [os.path.abspath(shutil.which(built) or built)]
    return [
        "cargo",
        "run",
        "--quiet",
        f"--manifest-path={Path(__file__).parents[1]}/Cargo.toml",
        "--",
    ]


@pytest.fixture(scope="session")
def command(program):
    """Runs `texelflow`, and gives its output."""
    return lambda *arguments: subprocess.check_output([*program, *map(str, arguments)])


@pytest.fixture(scope="session")
def measure(command):
    """Runs `texelflow measure`, and gives its rows."""
    return lambda *arguments: json.loads(command("measure", *arguments))
