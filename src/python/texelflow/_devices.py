"""Which GPU this process works on."""

from dataclasses import dataclass
from functools import cache

from . import _native

_chosen: int | None = None
opened = cache(_native.Device)


@dataclass(frozen=True)
class Device:
    number: int
    name: str
    is_software: bool


def devices() -> list[Device]:
    """The devices that give OpenGL 4.3."""
    return [Device(*each) for each in _native.Device.available()]


def use_device(number: int | None) -> None:
    """Picks one of `devices()` for all threads. With `None`, a GPU wins over software."""
    global _chosen
    _native.Device(number)
    _chosen = number


def current() -> _native.Device:
    return opened(_chosen)
