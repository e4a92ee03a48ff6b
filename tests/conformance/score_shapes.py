"""Counts the precision and recall of `texelflow shapes` on generated scenes, and fails below the targets.

Seeds below 1,000,000 are for tuning. The default ones are kept for the published count.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
from shape_scenes import KINDS, horse_scene, shape_scene

TARGET = 0.95
HORSE_TARGET = 0.9


def overlap(a, b):
    """Intersection over union of two boxes."""
    width, height = (
        max(0, min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i])) for i in (0, 1)
    )
    return width * height / (a[2] * a[3] + b[2] * b[3] - width * height)


def is_hit(found, truth):
    if found["kind"] != truth.kind or overlap(found["box"], truth.box) < 0.5:
        return False
    if truth.kind != "match":
        return True
    return (
        abs(found["scale"] / truth.scale - 1) < 0.05
        and abs((found["angle"] - truth.angle + 180) % 360 - 180) < 3
    )


def recognise(command, picture):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scene.png"
        cv2.imwrite(str(path), picture)
        run = subprocess.run([*command, path], capture_output=True, text=True, check=False)
    if run.returncode:
        sys.exit(run.stderr)
    return json.loads(run.stdout)


def count(command, scene):
    """The hits, false finds and misses in one scene, by kind."""
    counts, missing, extra = Counter(), list(scene.shapes), []
    for found in recognise(command, scene.picture):
        truth = next((truth for truth in missing if is_hit(found, truth)), None)
        if truth:
            missing.remove(truth)
            counts[truth.kind, "hits"] += 1
        else:
            extra.append(found)
    in_photo = recognise(command, scene.bare) if extra else []
    for found in extra:
        if not any(
            it["kind"] == found["kind"] and overlap(it["box"], found["box"]) >= 0.5
            for it in in_photo
        ):
            counts[found["kind"], "false"] += 1
    return counts + Counter((truth.kind, "missed") for truth in missing)


def report(name, counts, kinds):
    """Prints one row, and returns the lower of its precision and its recall."""
    hits, false, missed = (
        sum(counts[kind, what] for kind in kinds) for what in ("hits", "false", "missed")
    )
    precision, recall = hits / max(1, hits + false), hits / max(1, hits + missed)
    print(
        f"| {name} | {hits + missed} | {missed} | {false} | {precision:.3f} | {recall:.3f} |",
        flush=True,
    )
    return min(precision, recall)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texelflow", help="the command to test")
    parser.add_argument("images", type=Path, help="the folder of public images")
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    parser.add_argument("--scenes", type=int, default=200)
    parser.add_argument("--horses", type=int, default=40)
    parser.add_argument("--pipeline", default="in", help="filters each scene first")
    arguments = parser.parse_args()
    photos = arguments.images / "photos"

    def total(make_scene, scenes, *options):
        command = [arguments.texelflow, "shapes", "-p", arguments.pipeline, *options]
        seeds = range(arguments.first_seed, arguments.first_seed + scenes)
        with ThreadPoolExecutor(4) as pool:
            return sum(
                pool.map(lambda seed: count(command, make_scene(seed, photos)), seeds), Counter()
            )

    print("| Kind | Drawn | Missed | False | Precision | Recall |\n|---|---|---|---|---|---|")
    shapes = total(shape_scene, arguments.scenes)
    for kind in KINDS:
        report(kind, shapes, [kind])
    if report("all four", shapes, KINDS) < TARGET:
        sys.exit(f"precision or recall is below {TARGET}")
    horses = total(horse_scene, arguments.horses, "--like", photos / "horse.png")
    if horses and report("horse", horses, ["match"]) < HORSE_TARGET:
        sys.exit(f"the horse's precision or recall is below {HORSE_TARGET}")


if __name__ == "__main__":
    main()
