"""Runs the recipes of docs/recipes.md from the page's own text, and draws its pictures."""

import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

DOCS = Path(__file__).parents[2] / "docs"
# Each recipe's text, by the name of its picture.
RECIPES = {
    re.search(r"\(recipes/(\w+)\.jpg\)", text)[1]: text
    for text in (DOCS / "recipes.md").read_text().split("\n## ")[1:]
}
GAP = 12
LARGEST_PICTURE = (720, 200)


@dataclass
class Recipe:
    name: str
    program: list[str]

    def block(self, language):
        (code,) = re.findall(rf"```{language}\n(.*?)```", RECIPES[self.name], re.DOTALL)
        return code

    def run(self, instead=None):
        """In the current folder, with the files that the text says to save. It must not warn."""
        for name, language in re.findall(r"as `(\w+\.(\w+))`", RECIPES[self.name]):
            Path(name).write_text(self.block(language))
        script = f'texelflow() {{ {shlex.join(self.program)} "$@"; }}\n{self.block("sh")}'
        for written, wanted in (instead or {}).items():
            script = script.replace(written, wanted)
        done = subprocess.run(["bash", "-ec", script], capture_output=True, text=True, check=False)
        complaints = [line for line in done.stderr.splitlines() if "in software" not in line]
        assert done.returncode == 0 and not complaints, done.stderr

    def show(self, *panels):
        """`make recipes` draws the recipe's picture from these, side by side."""
        path = DOCS / f"recipes/{self.name}.jpg"
        if "TEXELFLOW_REWRITE" in os.environ:
            side_by_side([Image.fromarray(np.uint8(it)) for it in panels]).save(path, quality=75)
        assert path.exists(), "run `make recipes`"


def side_by_side(panels):
    size = sum(it.width + GAP for it in panels) + GAP, max(it.height for it in panels) + 2 * GAP
    sheet, left = Image.new("RGB", size, "gainsboro"), GAP
    for panel in panels:
        sheet.paste(panel, (left, (sheet.height - panel.height) // 2))
        left += panel.width + GAP
    sheet.thumbnail(LARGEST_PICTURE)
    return sheet
