"""A counterexample's values, as a result stores them, laid out to be read by eye."""

from typing import Any, NamedTuple

_MAX_ROWS, _MAX_COLUMNS = 12, 8
_MAX_BARS = 12


def as_text(value: Any, digits: int = 6) -> str:
    """A number, a row, or a matrix with its columns lined up."""
    if not isinstance(value, list):
        return _scalar(value, digits)
    if _is_row(value):
        return f"[{', '.join(_cells(value, digits, _MAX_ROWS))}]"
    shown = value[:_MAX_ROWS]
    if _is_matrix(value):
        cells = [_cells(row, digits, _MAX_COLUMNS) for row in shown]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        rows = [f"[{', '.join(map(str.rjust, row, widths))}]" for row in cells]
    else:
        rows = [as_text(part, digits) for part in shown]
    rows += [f"… {len(value) - _MAX_ROWS} more"] * (len(value) > _MAX_ROWS)
    return "[" + ",\n".join(rows).replace("\n", "\n ") + "]"


def side_by_side(expected: Any, got: Any) -> tuple[str, str]:
    """Both, with enough digits to tell them apart."""
    for digits in (6, 10, 17):
        if as_text(expected, digits) != as_text(got, digits):
            break
    return as_text(expected, digits), as_text(got, digits)


def _is_row(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(each, list) for each in value)


def _is_matrix(value: Any) -> bool:
    rows = value if isinstance(value, list) else []
    return bool(rows) and all(_is_row(row) and len(row) == len(rows[0]) for row in rows)


def _cells(row: list[Any], digits: int, most: int) -> list[str]:
    return [_scalar(each, digits) for each in row[:most]] + ["…"] * (len(row) > most)


def _scalar(value: Any, digits: int) -> str:
    return f"{value + 0.0:.{digits}g}" if isinstance(value, float) else str(value)


class Bars(NamedTuple):
    """Heights on a scale on which the whole plot is 1 high."""

    zero: float  # measured from the top
    pairs: list[tuple[float, float]]
    part: int | None = None  # which of several returned values, from 1


def bars(expected: Any, got: Any) -> Bars | None:
    """Two short vectors to plot, entry beside entry: shrinkage and sparsity show at a glance."""
    if found := _bars(_flat(expected), _flat(got)):
        return found
    if not (isinstance(expected, list) and isinstance(got, list)) or _is_matrix(expected):
        return None
    parts = enumerate(zip(expected, got, strict=False), 1)
    plots = ((part, _bars(_flat(want), _flat(given))) for part, (want, given) in parts)
    return next((plot._replace(part=part) for part, plot in plots if plot), None)


def _flat(value: Any) -> Any:
    """A column as a row."""
    return [row[0] for row in value] if _is_matrix(value) and len(value[0]) == 1 else value


def _bars(expected: Any, got: Any) -> Bars | None:
    if not (_is_row(expected) and _is_row(got) and 2 <= len(expected) == len(got) <= _MAX_BARS):
        return None
    both = [0, *expected, *got]
    if not all(type(each) in (int, float) for each in both):
        return None
    span = max(both) - min(both)
    if not 0 < span < float("inf"):
        return None
    pairs = [(want / span, given / span) for want, given in zip(expected, got, strict=True)]
    is_visible = max(abs(want - given) for want, given in pairs) > 0.02
    return Bars(max(both) / span, pairs) if is_visible else None
