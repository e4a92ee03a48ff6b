"""Times pipelines at neighbouring radii and odd sizes, or under other tile shapes.

It checks no results. With no options it prints the sweeps in docs/performance.md. A pipeline reads
four float channels, or after `grey:`, `rgb:` or `rgba:` an 8-bit photo. To choose a tile shape:

sweep.py WORKER -p sobel -p "rgb:blur 2" -t '{}' -t '{"wide_block": [1, 8]}' -s 8191x8191
"""

import argparse
import json
import tempfile
from pathlib import Path

from harness import FULL_HD, Bench, Size, Worker, label, parse_size
from tables import figure, print_line, table


def gaussians(*radii: int) -> list[str]:
    return [f"blur sigma={radius / 3:.3g} radius={radius}" for radius in radii]


CHAIN = "contrast 1.2 | saturation 1.3 | gamma 1.25 | {} | sobel | invert"
FLOATS = [
    *gaussians(1, 2, 3, 7, 8, 16, 17, 23, 24, 25, 48, 100),
    *["invert", "sobel", "laplacian", "median 1", "median 2", "median 3", "median 4"],
    *map(CHAIN.format, gaussians(1, 2, 3)),
]
PHOTOS = [
    *(f"rgb:{text}" for text in gaussians(1, 2, 3, 7, 8, 23, 24, 25, 35, 36, 100, 900, 3000)),
    *(f"grey:median {radius}" for radius in (1, 2, 3, 4, 5, 7, 8, 15, 16, 30, 50)),
    *(f"grey:median {radius} shape=disk" for radius in (1, 2, 3, 4, 15)),
    *(f"grey:dilate {radius}" for radius in (1, 2, 7, 48, 49)),
    *(f"grey:dilate {radius} shape=disk" for radius in (2, 3, 4, 5, 6, 7, 15, 50, 200)),
    *(f"rgb:resize scale={scale} filter=area" for scale in (0.25, 0.49, 0.5)),
    *(f"rgb:resize scale={scale}" for scale in (0.1, 0.37, 0.5, 0.9)),
]
SWEEPS = {
    "sweep-photos": (PHOTOS, [(7680, 4320), (7679, 4321), FULL_HD]),
    "sweep-floats": (FLOATS, [(8192, 8192), (8191, 8193), FULL_HD]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worker", type=Path, help="the built `bench` example")
    parser.add_argument("-p", "--pipeline", action="append", help="[LAYOUT:]TEXT")
    parser.add_argument("-t", "--tuning", action="append", type=json.loads, help="JSON overrides")
    parser.add_argument("-s", "--size", action="append", type=parse_size)
    parser.add_argument("--textures", action="store_true", help="hold photos in textures")
    parser.add_argument("--passes", action="store_true", help="show the GPU's time for each pass")
    arguments = parser.parse_args()
    sweeps = {"sweep": (arguments.pipeline, [(7680, 4320)])} if arguments.pipeline else SWEEPS
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Worker(arguments.worker), Path(folder), sizes=arguments.size)
        for tuning in arguments.tuning or [{}]:
            device = bench.worker.ask("open", tuning=tuning)
            print(f"\nMilliseconds on {device['renderer']}, with {json.dumps(tuning)}")
            for name, (pipelines, usual_sizes) in sweeps.items():
                sizes, heads = bench.sizes(*usual_sizes), ["Pipeline", "Pixels"]
                with table(name, [*heads, "Passes", *map(label, sizes)], heads):
                    for pipeline in pipelines:
                        print_line(measure(bench, pipeline, sizes, arguments))


def measure(
    bench: Bench, pipeline: str, sizes: list[Size], options: argparse.Namespace
) -> list[str]:
    layout, _, text = pipeline.rpartition(":")
    sources = [bench.photo(it, layout) if layout else bench.noise(it, "float32") for it in sizes]
    task = "frames" if layout and not options.textures else "pipeline"
    replies = [bench.worker.ask(task, text=text, input=it.request()) for it in sources]
    times = [figure(reply["ms"], ".3g") for reply in replies]
    passes = [figure(ms, ".3g") for ms in replies[0]["passes_ms"]]
    shown = " + ".join(passes) if options.passes else str(len(passes))
    return [f"`{text}`", layout or "floats", shown, *times]


if __name__ == "__main__":
    main()
