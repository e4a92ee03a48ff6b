"""Image filters and parallel algorithms as OpenGL 4.3 compute shaders, on NumPy arrays."""

from . import fft
from ._arrays import Alpha
from ._devices import Device, devices, use_device
from ._files import run_file
from ._image import Image, run, upload
from ._native import VERSION
from ._pipeline import Pipeline

__version__ = VERSION
__all__ = [
    "Alpha",
    "Device",
    "Image",
    "Pipeline",
    "devices",
    "fft",
    "run",
    "run_file",
    "upload",
    "use_device",
]
