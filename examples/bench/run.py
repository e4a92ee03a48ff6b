"""Times texelflow beside its peers on one card, checks every result, and prints the tables.

Each `rows_NAME.py` beside this file gives one table. `make bench` runs them all.
"""

import argparse
import importlib
import math
import re
import statistics
import sys
import tempfile
import traceback
from pathlib import Path

from harness import Bench, Row, Worker, parse_size
from tables import figure, print_line, table

GROUPS = sorted(path.stem.removeprefix("rows_") for path in Path(__file__).parent.glob("rows_*.py"))
TEXT_COLUMNS = ["Work", "Size", "Peer"]
MOST_SLOWDOWN = 1.05


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worker", type=Path, help="the built `bench` example")
    parser.add_argument("groups", nargs="*", default=GROUPS, help=f"any of {', '.join(GROUPS)}")
    parser.add_argument("-k", "--only", default="", help="a pattern for the cases to run")
    parser.add_argument("-s", "--size", action="append", type=parse_size, help="of the images")
    parser.add_argument("--no-peers", action="store_true", help="time texelflow alone")
    parser.add_argument("--against", type=Path, help="an earlier build's worker, to time as well")
    return parser.parse_args()


def measure(bench: Bench, group: str, only: str, failed: list[str]) -> list[Row]:
    """Prints a group's table. A case that fails does not cost the others their run."""
    module, rows = importlib.import_module(f"rows_{group}"), []
    textures = ["With textures, ms"] if getattr(module, "TIMES_TEXTURES", False) else []
    columns = ["Work", "Size", "texelflow, ms", *textures, "Peer", "Peer, ms", "Times as fast"]
    with table(group, columns, TEXT_COLUMNS):
        for name, case in module.cases(bench):
            try:
                for row in case() if re.search(only, name) else []:
                    rows.append(row)
                    ours = [row.ours.ms, *(row.ours.textures_ms for _ in textures)]
                    peer = [row.peer, figure(row.peer_ms), figure(row.times_as_fast, ".2f")]
                    print_line([row.work, row.size, *map(figure, ours), *peer])
            except Exception:  # noqa: BLE001
                print(f"{name}: {traceback.format_exc(limit=-2)}", file=sys.stderr)
                failed.append(name)
    if ratios := [row.times_as_fast for row in rows if row.target and row.times_as_fast > 0]:
        print(f"\nGeometric mean of {len(ratios)} rows: {statistics.geometric_mean(ratios):.2f}")
    return rows


def print_shortfalls(rows: list[Row]) -> None:
    for row in rows:
        if row.target and row.times_as_fast < row.target:
            print(f"Short: {row.work}, {row.size}: {row.times_as_fast:.2f} of {row.target:.3g}")


def print_changes(rows: list[Row]) -> None:
    print("\n| Work | Size | Earlier build, ms | This build, ms | Ratio | |")
    for row in rows:
        now, earlier = row.ours.ms, row.ours.earlier_build_ms
        if not math.isnan(earlier):
            verdict = "slower" if now > earlier * MOST_SLOWDOWN else ""
            times = [figure(earlier), figure(now), figure(now / earlier, ".3f")]
            print_line([row.work, row.size, *times, verdict])


def main() -> None:
    arguments = parse_arguments()
    failed: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(
            Worker(arguments.worker),
            Path(folder),
            earlier_build=Worker(arguments.against) if arguments.against else None,
            has_peers=not arguments.no_peers,
            sizes=arguments.size,
        )
        print(f"{bench.worker.device['renderer']}, OpenGL {bench.worker.device['version']}")
        for group in arguments.groups:
            rows = measure(bench, group, arguments.only, failed)
            print_shortfalls(rows)
            if arguments.against:
                print_changes(rows)
    if failed:
        raise SystemExit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
