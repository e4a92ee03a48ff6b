"""Image filters and parallel algorithms as OpenGL 4.3 compute shaders, on NumPy arrays."""

from . import fft
from ._arrays import Alpha
from ._devices import Device, devices, use_device
from ._files import run_file
from ._image import Image, run, upload
from ._measure import Region, Stats, histogram, regions, stats
from ._native import VERSION
from ._pipeline import Pipeline
from ._sort import argsort, sort

__version__ = VERSION
__all__ = [
    "Alpha",
    "Device",
    "Image",
    "Pipeline",
    "Region",
    "Stats",
    "argsort",
    "devices",
    "fft",
    "histogram",
    "regions",
    "run",
    "run_file",
    "sort",
    "stats",
    "upload",
    "use_device",
]
