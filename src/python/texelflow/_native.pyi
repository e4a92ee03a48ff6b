from os import PathLike
from typing import final

from ._arrays import Rows

VERSION: str

@final
class Device:
    def __new__(cls, index: int | None) -> Device: ...
    @staticmethod
    def names() -> list[str | None]: ...

@final
class Pipeline:
    def __new__(cls, text: str, inputs: list[str]) -> Pipeline: ...
    @staticmethod
    def open(path: str | PathLike[str], inputs: list[str]) -> Pipeline: ...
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
