"""Makes the missing pictures of docs/gallery.md from the pipelines beside them: `make gallery`."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

PAGE = Path("docs/gallery.md")
ROW = re.compile(r"^\| !\[.*\]\((gallery/.+)\) \| `(.+)` \|$", re.MULTILINE)


def main(texelflow: str) -> None:
    def run(source: Path, pipeline: str, picture: Path, *options: str) -> None:
        command = [texelflow, "run", str(source), "-o", str(picture), "-p", pipeline, *options]
        subprocess.run(command, check=True)

    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source.png")
        run(Path("assets/scene.jpg"), "resize 360", source)
        for name, cell in ROW.findall(PAGE.read_text(encoding="utf-8")):
            if not (PAGE.parent / name).exists():
                run(source, cell.replace(r"\|", "|"), PAGE.parent / name, "--quality", "75")


if __name__ == "__main__":
    main(sys.argv[1])
