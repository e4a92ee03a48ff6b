"""Which GPU this process works on."""

from . import _native

_chosen: int | None = None


def devices() -> dict[int, str]:
    """The name of each device that gives OpenGL 4.3, by its index."""
    return {index: name for index, name in enumerate(_native.Device.names()) if name}


def use_device(index: int | None) -> None:
    """Picks one of `devices()` for all threads. With `None`, a GPU wins over software."""
    global _chosen
    _native.Device(index)
    _chosen = index


def current() -> _native.Device:
    return _native.Device(_chosen)


def common(indices: set[int | None]) -> _native.Device:
    """The device of operands that are on these devices, or the chosen one if there are none."""
    if len(indices) > 1:
        raise ValueError("the operands are on different devices")
    return _native.Device(next(iter(indices), _chosen))
