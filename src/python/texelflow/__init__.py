"""Image filters and parallel algorithms as OpenGL 4.3 compute shaders, on NumPy arrays."""

from . import _native, fft
from ._arrays import Alpha
from ._devices import Device, devices, use_device
from ._files import run_file
from ._image import Image, upload
from ._measure import Corner, Region, Stats, corners, histogram, regions, stats
from ._options import Layout
from ._pipeline import Pipeline, quote
from ._run import Plan, run
from ._shapes import Shape, shapes
from ._sort import argsort, sort

__version__ = _native.VERSION
__all__ = [
    "Alpha",
    "Corner",
    "Device",
    "Image",
    "Layout",
    "Pipeline",
    "Plan",
    "Region",
    "Shape",
    "Stats",
    "argsort",
    "corners",
    "devices",
    "fft",
    "histogram",
    "quote",
    "regions",
    "run",
    "run_file",
    "shapes",
    "sort",
    "stats",
    "upload",
    "use_device",
]
