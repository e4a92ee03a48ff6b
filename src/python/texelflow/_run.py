"""Running pipelines, once or on frame after frame."""

from collections.abc import Iterable, Mapping, Sequence
from threading import Lock
from typing import Any, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _devices, _native
from ._arrays import Alpha
from ._image import Image, device_of
from ._options import Layout, Options, Out, output_names
from ._pipeline import Pipeline, parsed
from ._results import Results

Inputs = Mapping[str, ArrayLike]


class Keywords(TypedDict, total=False):
    """Those of `run` that have no say in the type of its result."""

    inputs: Inputs | None
    dtype: DTypeLike | None
    size: tuple[int, int] | None
    layout: Layout | None
    data: bool
    alpha: Alpha
    bgr: bool


@overload
def run(pipeline: Pipeline | str, image: Image, **keywords: Unpack[Keywords]) -> Image: ...
@overload
def run(
    pipeline: Pipeline | str,
    image: ArrayLike | None = None,
    *,
    planar: bool = False,
    out: NDArray[Any] | None = None,
    **keywords: Unpack[Keywords],
) -> NDArray[Any]: ...
@overload
def run(
    pipeline: Pipeline | str,
    image: ArrayLike | None = None,
    *,
    outputs: Iterable[str],
    planar: bool = False,
    out: Mapping[str, NDArray[Any]] | None = None,
    **keywords: Unpack[Keywords],
) -> dict[str, Any]: ...
def run(
    pipeline: Pipeline | str,
    image: ArrayLike | None = None,
    *,
    inputs: Inputs | None = None,
    outputs: Iterable[str] | None = None,
    dtype: DTypeLike | None = None,
    size: tuple[int, int] | None = None,
    layout: Layout | None = None,
    planar: bool = False,
    data: bool = False,
    alpha: Alpha = "straight",
    bgr: bool = False,
    out: Out | None = None,
) -> Any:
    """Runs a pipeline on `image`. The result is an `Image` if that is one, and else an array.

    Args:
        pipeline: Pipeline text, or the same already parsed.
        image: `in`, shaped (height, width) or (height, width, channels), with any strides.
        inputs: Further images, by their names in the pipeline.
        outputs: Names of the pipeline's results. A dict of just those comes back.
        dtype: The result's; by default as the pipeline leaves it, which is usually the input's.
        size: The width and height to work at, when there is no input.
        layout: The result's channels.
        planar: Whether the result is an array shaped (channels, height, width).
        data: Whether arrays are data: any number of bands, and integers that stand for themselves.
            In colour they stand for 0 to 1.
        alpha: What the last of two or four channels of an array means.
        bgr: Whether arrays hold blue first, as in OpenCV.
        out: An array to fill and return, or with `outputs` a dict of them.
    """
    size = None if size is None else (size[0], size[1])
    options = Options(output_names(outputs), dtype, size, layout, planar, data, alpha, bgr)
    pipeline, operands = parsed(pipeline, inputs or ()), _operands(image, inputs)
    arrays = [each for _, each in operands if not isinstance(each, Image)]
    if len(arrays) < len(operands):
        plan = _native.Plan(device_of(each for _, each in operands))
        return _run_planned(plan, pipeline, options, operands, out, 0.0)
    results = Results(options, out, arrays)
    rows = [(name, options.rows(each)) for (name, _), each in zip(operands, arrays, strict=True)]
    made = pipeline._native.run(_devices.current(), rows, results.specs, results.places())
    return results.arrays(made)


class Plan:
    """A pipeline kept for many frames, with its memory on the GPU, its time and its feedback.

    It takes the keywords of `run`, but `inputs` are only the names. It plans at the first frame, and
    again when a frame has another shape or dtype. Another size restarts feedback. It pickles as its
    pipeline, with the values that were set, and its keywords.
    """

    def __init__(
        self,
        pipeline: Pipeline | str,
        inputs: Iterable[str] = (),
        *,
        outputs: Iterable[str] | None = None,
        dtype: DTypeLike | None = None,
        size: tuple[int, int] | None = None,
        layout: Layout | None = None,
        planar: bool = False,
        data: bool = False,
        alpha: Alpha = "straight",
        bgr: bool = False,
    ) -> None:
        size = None if size is None else (size[0], size[1])
        options = Options(output_names(outputs), dtype, size, layout, planar, data, alpha, bgr)
        self.__setstate__((parsed(pipeline, inputs), options))

    def __getstate__(self) -> tuple[Pipeline, Options]:
        return self._pipeline, self._options

    def __setstate__(self, state: tuple[Pipeline, Options]) -> None:
        self._pipeline, self._options = state
        self._native: _native.Plan | None = None
        self._lock = Lock()

    @property
    def pipeline(self) -> Pipeline:
        """With the values that were set."""
        return self._pipeline

    def set(self, parameter: str, value: str | ArrayLike) -> None:
        """Changes a value such as "blur.sigma" for later frames. If it fails, nothing changes."""
        is_word = isinstance(value, str | bool | np.bool_)
        given: str | list[float]
        if is_word:
            given = value if isinstance(value, str) else str(value).lower()
        else:
            given = np.asarray(value, np.float64).ravel().tolist()
        with self._lock:
            changed = self._pipeline._with_value(parameter, given)
            if self._native is not None:
                self._native.set(parameter, given)
            self._pipeline = changed

    def run(
        self,
        image: ArrayLike | None = None,
        *,
        inputs: Inputs | None = None,
        time: float = 0.0,
        out: Out | None = None,
    ) -> Any:
        """Does one frame, as `texelflow.run` would. Shaders read `time`, in seconds."""
        operands = _operands(image, inputs)
        device = device_of(each for _, each in operands)
        with self._lock:
            if self._native is None or self._native.device != device.index:
                self._native = _native.Plan(device)
            return _run_planned(self._native, self._pipeline, self._options, operands, out, time)

    def __repr__(self) -> str:
        return f"Plan({str(self._pipeline)!r})"


Operand = tuple[str, Image | NDArray[Any]]


def _operands(image: ArrayLike | None, inputs: Inputs | None) -> list[Operand]:
    named = [*([] if image is None else [("in", image)]), *(inputs or {}).items()]
    return [(name, it if isinstance(it, Image) else np.asarray(it)) for name, it in named]


def _run_planned(
    plan: _native.Plan,
    pipeline: Pipeline,
    options: Options,
    operands: Sequence[Operand],
    out: Out | None,
    time: float,
) -> Any:
    results = Results(options, out, [it for _, it in operands if not isinstance(it, Image)])
    given = [(n, it._native if isinstance(it, Image) else options.rows(it)) for n, it in operands]
    is_resident = any(name == "in" and isinstance(it, Image) for name, it in operands)
    if is_resident and out is None and not options.planar:
        images = plan.run(pipeline._native, given, results.specs, None, time)
        return results.named([Image(each) for each in images])
    return results.arrays(plan.run(pipeline._native, given, results.specs, results.places(), time))
