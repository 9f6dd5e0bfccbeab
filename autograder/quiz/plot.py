"""A figure as data, so that a page and a terminal can each draw it."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from autograder.errors import AuthorError
from autograder.quiz.notation import decimal

MAX_INTERVALS = 10


class Series:
    """Points in order. A series with a label gets a colour and a place in the legend."""

    kind: ClassVar[str]

    def __init__(self, x: ArrayLike, y: ArrayLike, label: str = "") -> None:
        self.points: NDArray[np.float64] = np.column_stack([x, y]).astype(float)
        self.label = label
        if self.points.shape[1] != 2 or not self.points.size or not np.isfinite(self.points).all():
            raise AuthorError("a figure's x and y should be two lists of finite numbers.")

    @property
    def is_sparse(self) -> bool:
        """Whether the points are few enough to be marked and read one by one."""
        return len(self.points) <= 12

    @property
    def is_marked(self) -> bool:
        """The two ends of a straight line are not data, so they get no marks."""
        is_joined_data = self.kind == "line" and self.is_sparse and len(self.points) > 2
        return self.kind == "points" or is_joined_data


class Line(Series):
    kind = "line"


class Points(Series):
    kind = "points"


class Area(Series):
    """The inside of a closed outline."""

    kind = "area"


def _ticks(low: float, high: float, whole: bool) -> list[float]:
    if low == high:
        low, high = low - 1, high + 1
    power = 10.0 ** math.floor(math.log10((high - low) / MAX_INTERVALS))
    steps = (factor * power for factor in (1, 2, 5, 10))
    step = next(step for step in steps if (high - low) / step <= MAX_INTERVALS + 1e-9)
    step = max(step, 1) if whole else step
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [count * step for count in range(first, last + 1)]


@dataclass(frozen=True)
class Plot:
    description: str  # for those who cannot see it
    series: Sequence[Series]
    _: KW_ONLY
    x_label: str = "x"
    y_label: str = "y"
    x_range: tuple[float, float] | None = None
    y_range: tuple[float, float] | None = None
    square: bool = False

    def __post_init__(self) -> None:
        if not self.series:
            raise AuthorError("a Plot needs at least one Line, Points or Area.")

    def ticks(self, axis: int) -> list[float]:
        """Round values along x (0) or y (1). The first and last are the figure's edges."""
        values = np.concatenate([series.points[:, axis] for series in self.series])
        low, high = sorted((self.x_range, self.y_range)[axis] or (values.min(), values.max()))
        return _ticks(float(low), float(high), whole=not np.any(values % 1))

    def scaled(self, series: Series, width: float, height: float) -> NDArray[np.float64]:
        """Positions from the top left corner of a frame of that size."""
        x, y = self.ticks(0), self.ticks(1)
        corner = np.array([x[0], y[-1]])
        return np.asarray((series.points - corner) * [width, height] / [x[-1] - x[0], y[0] - y[-1]])

    def outline(self) -> str:
        """The figure in words, with a few points of each series, for a screen reader."""
        parts = [self.description]
        for series in self.series:
            if series.label:
                last = len(series.points) - 1
                sample = series.points[:: 1 if series.is_sparse else math.ceil(last / 8)].round(2)
                points = ", ".join(f"({decimal(x)}, {decimal(y)})" for x, y in sample)
                parts.append(f"{series.label}: {points}.")
        return " ".join(parts)
