"""The answers of `texelflow check` are the references'."""

import json
from pathlib import Path

from check_answers import answers
from numpy.testing import assert_allclose


def test_the_stored_answers_are_current():
    lines = (Path(__file__).parents[2] / "assets/answers.jsonl").read_text().splitlines()
    for stored, fresh in zip(map(json.loads, lines), answers(), strict=True):
        room = fresh["tolerance"] * fresh["count"] ** 0.5
        assert_allclose(stored.pop("sums"), fresh.pop("sums"), 0, room, err_msg=fresh["name"])
        assert stored == fresh, "run `make answers`"
