"""Times texelflow beside its peers on one NVIDIA card, checks every result, and prints the table.

Each `rows_NAME.py` beside this file gives some of the rows. `make bench` runs them all.
"""

import argparse
import importlib
import tempfile
import traceback
from pathlib import Path

from harness import Bench, Row

GROUPS = sorted(path.stem.removeprefix("rows_") for path in Path(__file__).parent.glob("rows_*.py"))
SIZES = [(8192, 8192), (1920, 1080)]
HEADER = """\
| Work | Size | texelflow, ms | Peer | Peer, ms | Times as fast | Target |
|---|---|--:|---|--:|--:|---|"""


def line(row: Row) -> str:
    ratio = row.peer_ms / row.ours_ms
    verdict = f"{row.target:.3g}, {'met' if ratio >= row.target else 'short'}" if row.target else ""
    cells = [row.work, row.size, f"{row.ours_ms:.4g}", row.peer, f"{row.peer_ms:.4g}"]
    return f"| {' | '.join(cells)} | {ratio:.2f} | {verdict} |"


def print_rows(bench: Bench, group: str) -> bool:
    """Whether the group ran. One that fails does not cost the others their run."""
    try:
        for row in importlib.import_module(f"rows_{group}").rows(bench):
            print(line(row), flush=True)
    except Exception:  # noqa: BLE001
        traceback.print_exc()
        return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worker", type=Path, help="the built `bench` example")
    parser.add_argument("groups", nargs="*", default=GROUPS, help=f"any of {', '.join(GROUPS)}")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.worker.resolve(), Path(folder), SIZES)
        print(f"{bench.device['renderer']}, OpenGL {bench.device['version']}\n\n{HEADER}")
        failed = [group for group in arguments.groups if not print_rows(bench, group)]
    if failed:
        raise SystemExit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
