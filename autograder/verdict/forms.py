"""The form of an answer, apart from its values: a list for an array is fine, None is not."""

from typing import Any

import numpy as np

from .plain import Opaque


class WrongForm(Exception):
    """An answer that cannot be compared with the expected one, whatever its values."""


def is_numeric(value: Any) -> bool:
    return isinstance(value, (np.ndarray, float, int))


def as_array(value: Any) -> np.ndarray:
    """Plain data as an array of numbers."""
    try:
        array = np.asarray(value)
    except ValueError:
        # Entries such as [0.0, array([1.5])] are ragged only in form.
        entries = [as_array(entry) for entry in value]
        if isinstance(value, tuple) or any(entry.size != 1 for entry in entries):
            raise WrongForm from None
        array = np.array([entry.item() for entry in entries])
    if array.dtype.kind not in "fib":
        raise WrongForm
    return array


def conform(got: Any, want: Any) -> Any:
    """`got` in the form of `want`, if the two forms differ harmlessly."""
    if type(got) is type(want) and (
        type(got) is float or (type(got) is np.ndarray and got.shape == want.shape)
    ):
        return got
    if is_numeric(want):
        array, shape = as_array(got), np.shape(want)
        if [side for side in array.shape if side != 1] != [side for side in shape if side != 1]:
            raise WrongForm
        return array.reshape(shape) if isinstance(want, np.ndarray) else array.item()
    if isinstance(want, (tuple, list)):
        return type(want)(map(conform, parts_of(got, len(want)), want))
    if isinstance(want, dict) and isinstance(got, dict) and got.keys() == want.keys():
        return {key: conform(got[key], part) for key, part in want.items()}
    if isinstance(want, dict) or type(got) is not type(want):
        raise WrongForm
    return got


def parts_of(got: Any, count: int) -> list[Any]:
    is_sequence = isinstance(got, (tuple, list)) or (isinstance(got, np.ndarray) and got.ndim > 0)
    if not is_sequence or len(got) != count:
        raise WrongForm
    return list(got)


def contrast(got: Any, want: Any) -> tuple[str, str]:
    """Two forms in words, down to the part in which they differ."""
    are_sequences = isinstance(got, (tuple, list)) and isinstance(want, (tuple, list))
    if are_sequences and len(got) == len(want):
        for number, parts in enumerate(zip(got, want, strict=True), 1):
            try:
                conform(*parts)
            except WrongForm:
                theirs, ours = contrast(*parts)
                lead = f"a {type(want).__name__} whose value {number} is"
                return f"{lead} {theirs}", f"{lead} {ours}"
    return describe(got), describe(want)


def describe(value: Any) -> str:
    """The form of plain data, in words."""
    if isinstance(value, Opaque):
        return value.description
    if value is None or isinstance(value, bool):
        return f"`{value}`"
    if isinstance(value, np.ndarray) and value.ndim:
        return f"an array of shape {value.shape}"
    if is_numeric(value):
        return "a single number"
    if isinstance(value, str):
        return "text"
    return f"a {type(value).__name__} of {len(value)} value{'s' * (len(value) != 1)}"
