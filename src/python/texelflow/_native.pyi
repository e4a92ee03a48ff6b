from os import PathLike
from pathlib import Path
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from ._arrays import Rows

VERSION: str

@final
class Device:
    def __new__(cls, index: int | None) -> Device: ...
    @staticmethod
    def available() -> list[tuple[int, str, bool]]: ...

@final
class Pipeline:
    def __new__(cls, text: str, inputs: list[str]) -> Pipeline: ...
    @staticmethod
    def open(path: str | PathLike[str], inputs: list[str]) -> Pipeline: ...
    def halo(self, inputs: list[str]) -> tuple[int, int]: ...
    def run(
        self,
        device: Device,
        inputs: list[tuple[str, Rows]],
        dtype: str | None,
        size: tuple[int, int] | None,
    ) -> object: ...

@final
class Image:
    def __new__(cls, device: Device, rows: Rows) -> Image: ...
    @staticmethod
    def result(
        pipeline: Pipeline,
        device: Device,
        inputs: list[tuple[str, Image]],
        dtype: str | None,
        size: tuple[int, int] | None,
    ) -> Image: ...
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
    pipeline: Pipeline, device: Device, source: Path, target: Path, quality: int | None
) -> None: ...
def list_files(
    source: Path, target: Path, extension: str | None, skip_existing: bool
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
