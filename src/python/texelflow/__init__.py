"""Image filters and parallel algorithms as OpenGL 4.3 compute shaders, on NumPy arrays."""

from ._arrays import Alpha
from ._devices import devices, use_device
from ._image import Image, run, upload
from ._native import VERSION
from ._pipeline import Pipeline

__version__ = VERSION
__all__ = ["Alpha", "Image", "Pipeline", "devices", "run", "upload", "use_device"]
