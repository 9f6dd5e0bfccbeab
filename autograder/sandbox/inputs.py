"""Arguments on their way into the sandbox. Nothing comes back in this form, which can run code."""

import io
import pickle
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.verdict.plain import plain


@dataclass
class _View:
    array: np.ndarray

    def __reduce__(self) -> tuple[Any, ...]:
        return np.ndarray, (self.array.shape, self.array.dtype.char, self.array.tobytes())


def packed(cases: Iterable[tuple[Any, ...]]) -> bytes:
    """Unpickled, each case has arrays of its own, in half the time that `plain.loads` takes."""
    pickler = pickle.Pickler(file := io.BytesIO(), protocol=5)
    pickler.dispatch_table = {np.ndarray: lambda array: (np.array, (_View(array),))}
    pickler.dump([tuple(map(plain, arguments)) for arguments in cases])
    return file.getvalue()
