"""Copies the tables that `run.py` and `sweep.py` printed into docs/performance.md."""

import argparse
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "performance.md"
MARKED = re.compile(r"<!-- table: (\S+) -->\n.*?<!-- end -->\n", re.DOTALL)


@contextmanager
def table(name: str, columns: Sequence[str], text_columns: Sequence[str]) -> Iterator[None]:
    """Prints a table's head, and the marks by which it finds its place in the page."""
    print(f"\n<!-- table: {name} -->")
    print_line(columns)
    print_line(["---" if column in text_columns else "--:" for column in columns])
    yield
    print("<!-- end -->", flush=True)


def print_line(cells: Sequence[str]) -> None:
    print("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |", flush=True)


def figure(value: float, form: str = ".4g") -> str:
    if math.isnan(value):
        return ""
    rounded = format(value, form)
    return f"{float(rounded):.0f}" if "e+" in rounded else rounded


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+", type=Path, help="what they printed")
    logs = "".join(log.read_text("utf-8") for log in parser.parse_args().logs)
    tables = {found[1]: found[0] for found in MARKED.finditer(logs)}
    page = MARKED.sub(lambda old: tables.pop(old[1], old[0]), PAGE.read_text("utf-8"))
    PAGE.write_text(page, "utf-8")
    if tables:
        raise SystemExit(f"{PAGE.name} has no place for: {', '.join(tables)}")


if __name__ == "__main__":
    main()
