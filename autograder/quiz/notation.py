"""Numbers, vectors and matrices as a person would write them."""

import math
from fractions import Fraction
from typing import Any

import numpy as np


def decimal(value: float, digits: int = 6) -> str:
    """Without an exponent, a trailing zero or the last bits' rounding noise."""
    return np.format_float_positional(
        round(float(value), 10) + 0.0, precision=digits, fractional=False, trim="-"
    )


def _tex_number(value: float) -> str:
    if not math.isfinite(value):
        raise ValueError(f"{value} cannot be shown in a question")
    if abs(value - round(value, 4)) < 1e-9:
        return decimal(round(value, 4), digits=15)
    ratio = Fraction(value).limit_denominator(100)
    if abs(ratio - value) < 1e-9:
        return rf"{'-' if value < 0 else ''}\frac{{{abs(ratio.numerator)}}}{{{ratio.denominator}}}"
    return decimal(value, digits=max(4, len(str(int(abs(value)))) + 2))


def tex(value: Any) -> str:
    """LaTeX for a number, vector or matrix: a short decimal, else a fraction, else rounded."""
    array = np.asarray(value, dtype=float)
    if array.ndim == 0:
        return _tex_number(float(array))
    if array.ndim == 1:
        return "(" + ", ".join(map(_braced, array.tolist())) + ")"
    rows = (" & ".join(map(_braced, row)) for row in array.tolist())
    return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"


def _braced(value: float) -> str:
    """Braces make MathML space a minus as a sign, not as a subtraction."""
    text = _tex_number(value)
    return f"{{{text}}}" if text.startswith("-") else text
