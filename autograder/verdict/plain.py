"""Plain data: the only form in which arguments and answers are stored, sent or judged.

It is None, bool, int, float, str, NumPy arrays of 64-bit numbers or booleans, `Opaque`, and
lists, tuples and dicts of these. None of it can run code when it is decoded or compared.
"""

import json
import math
import numbers
from collections.abc import Iterator, MappingView, Set
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

MAX_ENTRIES = 1_000_000
MAX_DEPTH = 8
_FLOAT = np.dtype("<f8")
_DTYPES = {"f": _FLOAT, "i": np.dtype("<i8"), "b": np.dtype("?")}
_DTYPES["u"] = _DTYPES["i"]
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not plain data."""

    description: str


class TooLarge(Exception):
    """A value with more than MAX_ENTRIES entries."""


def plain(value: Any, depth: int = 0) -> Any:
    """A copy of `value` as plain data."""
    kind = type(value)
    if kind is np.ndarray:
        is_ready = value.dtype is _FLOAT and value.size <= MAX_ENTRIES
        return value.copy() if is_ready else _plain_array(value, depth)
    if kind is float or kind is bool or kind is str or kind is Opaque or value is None:
        return value
    if kind is tuple and depth < MAX_DEPTH and len(value) <= MAX_ENTRIES:
        return tuple([plain(item, depth + 1) for item in value])
    if isinstance(value, (float, np.floating)):
        return float(value)
    if isinstance(value, (int, np.integer)):
        return int(value) if abs(int(value)) < 2**63 else Opaque("an enormous integer")
    if depth >= MAX_DEPTH:
        return Opaque("a deeply nested value")
    if isinstance(value, (list, tuple, range, Iterator, Set, MappingView)):
        items = [plain(item, depth + 1) for item in _bounded(value)]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, dict):
        keys = (k if type(k) in (int, str) else str(plain(k, depth + 1)) for k in _bounded(value))
        return {k: plain(v, depth + 1) for k, v in zip(keys, value.values(), strict=True)}
    if isinstance(value, np.ndarray) and np.any(getattr(value, "mask", False)):
        return Opaque("a masked array")
    if hasattr(value, "toarray"):  # SciPy's sparse matrices
        return _plain_array(np.asarray(value.toarray()), depth)
    if isinstance(value, complex) or hasattr(kind, "__array__") or hasattr(kind, "tolist"):
        array = _plain_array(np.asarray(value), depth)
        return array.item() if isinstance(array, np.ndarray) and array.ndim == 0 else array
    if isinstance(value, numbers.Number) and hasattr(kind, "__float__"):  # Fraction, Decimal
        return float(value)  # type: ignore[arg-type]
    return Opaque(f"a `{kind.__name__[:40]}` object")


def _bounded(items: Any) -> list[Any]:
    head = list(islice(items, MAX_ENTRIES + 1))
    if len(head) > MAX_ENTRIES:
        raise TooLarge
    return head


def _plain_array(array: np.ndarray, depth: int) -> Any:
    if array.size > MAX_ENTRIES:
        raise TooLarge
    kind = array.dtype.kind
    if kind in _DTYPES:
        return array.astype(_DTYPES[kind], order="C")
    if kind == "c":
        # `np.linalg.eig` gives complex numbers for some real symmetric matrices.
        is_real = np.linalg.norm(array.imag) <= 1e-7 * np.linalg.norm(array.real)
        return _plain_array(array.real, depth) if is_real else Opaque("complex numbers")
    return plain(array.tolist(), depth + 1)


def dumps(value: Any) -> bytes:
    """Encode plain data: a line of JSON, then the bytes of its arrays in order."""
    buffers = []

    def node(item: Any) -> Any:
        kind = type(item)
        if kind is np.ndarray:
            buffers.append(item.tobytes())
            return {item.dtype.kind: item.shape}
        if kind is list:
            return [node(each) for each in item]
        if kind is tuple:
            return {"tuple": [node(each) for each in item]}
        if kind is dict:
            return {"dict": [[key, node(each)] for key, each in item.items()]}
        return {"opaque": item.description} if kind is Opaque else item

    return b"".join([_encode(node(value)).encode(), b"\n", *buffers])


def loads(data: bytes) -> Any:
    """Decode what `dumps` wrote, with read-only arrays. Anything else is a ValueError."""
    header, _, buffer = data.partition(b"\n")
    offset = 0

    def value(node: dict[str, Any]) -> Any:
        nonlocal offset
        ((tag, content),) = node.items()
        if tag in _DTYPES:
            array = np.ndarray(content, _DTYPES[tag], buffer, offset)
            if (array.size or math.prod(side or 1 for side in array.shape)) > MAX_ENTRIES:
                raise ValueError("array too large")
            offset += array.nbytes
            return array
        if tag == "tuple":
            return tuple(content)
        if tag == "dict":
            return dict(content)
        if tag == "opaque":
            return Opaque(str(content)[:80])
        raise KeyError(tag)

    try:
        return json.loads(header, object_hook=value)
    except (TypeError, KeyError, OverflowError, RecursionError) as error:
        raise ValueError(f"not plain data: {error}") from error
