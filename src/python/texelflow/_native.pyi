from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._arrays import Rows

VERSION: str
_Outs: TypeAlias = list[tuple[NDArray[np.uint8], tuple[int, ...]] | None]

@final
class Device:
    def __new__(cls, index: int | None) -> Device: ...
    @property
    def index(self) -> int | None: ...
    @staticmethod
    def available() -> list[tuple[int, str, bool]]: ...

@final
class Pipeline:
    def __new__(cls, text: str, inputs: list[str]) -> Pipeline: ...
    @staticmethod
    def open(path: str | PathLike[str], inputs: list[str]) -> Pipeline: ...
    def reads_files(self) -> bool: ...
    def with_value(self, parameter: str, value: str | list[float]) -> Pipeline: ...
    def check_outputs(self, inputs: list[str], outputs: list[str]) -> None: ...
    def halo(self, inputs: list[str], name: str | None) -> tuple[int, int]: ...
    def run(
        self, device: Device, inputs: list[tuple[str, Rows]], specs: list[OutputSpec], outs: _Outs
    ) -> list[object]: ...

@final
class OutputSpec:
    def __new__(
        cls,
        name: str | None,
        dtype: str | None,
        size: tuple[int, int] | None,
        layout: str | None,
        planar: bool,
        bgr: bool,
    ) -> OutputSpec: ...

@final
class Plan:
    def __new__(cls, device: Device) -> Plan: ...
    @property
    def device(self) -> int | None: ...
    def set(self, parameter: str, value: str | list[float]) -> None: ...
    def run(
        self,
        pipeline: Pipeline,
        operands: list[tuple[str, Image | Rows]],
        specs: list[OutputSpec],
        outs: _Outs | None,
        time: float,
    ) -> list[Any]: ...

@final
class Image:
    def __new__(cls, device: Device, rows: Rows) -> Image: ...
    @property
    def device(self) -> int | None: ...
    def shape_and_dtype(self) -> tuple[list[int], str]: ...
    def download(self) -> object: ...

def fft(
    device: Device,
    source: NDArray[np.uint8],
    target: NDArray[np.uint8],
    shape: tuple[int, int, int],
    is_real: bool,
    is_inverse: bool,
) -> None: ...
def quote(text: str) -> str: ...
def run_file(
    pipeline: Pipeline,
    device: Device,
    source: Path,
    targets: list[tuple[OutputSpec, Path]],
    data: bool,
    quality: int | None,
) -> None: ...
def list_files(
    source: Path, target: Path, further: list[Path], extension: str | None, skip_existing: bool
) -> tuple[list[tuple[Path, Path]], list[str]]: ...
def sort(
    device: Device, dtype: str, keys: NDArray[np.uint8], payload: NDArray[np.uint8] | None
) -> None: ...
def stats(image: Image) -> list[list[float]]: ...
def histogram(image: Image, bins: int) -> list[list[int]]: ...
def regions(mask: Image, original: Image, min_area: int, labels: bool) -> list[tuple[Any, ...]]: ...
def corners(
    image: Image, count: int, spacing: float, min_score: float
) -> list[tuple[int, int, float]]: ...
def shapes(
    image: Image, like: Image | None, min_size: int | None, min_score: float | None
) -> list[tuple[Any, ...]]: ...
