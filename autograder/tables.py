"""CSV files as LMSs write them and spreadsheets save them again."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from autograder.errors import UserError
from autograder.text import decode

MAX_MB = 50
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NO_ROW = re.compile(r"|```\w*")  # blank, or the fence around pasted Markdown
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

csv.field_size_limit(MAX_MB * 1_000_000)  # Moodle's worksheet holds whole online texts.


@dataclass(frozen=True)
class Upload:
    """A file that is held in memory."""

    name: str
    data: bytes

    def open(self, _mode: str) -> io.BytesIO:
        return io.BytesIO(self.data)

    def __str__(self) -> str:
        return self.name


File = Path | Upload


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]  # as saved, and as many as the header has
    columns: dict[str, int]

    def get(self, *keys: str) -> str:
        """The first of these columns that has a value here, tidied; else ""."""
        values = (_tidy(self.cells[self.columns[key]]) for key in keys if key in self.columns)
        return next(filter(None, values), "")


@dataclass(frozen=True)
class Table:
    path: File
    delimiter: str
    header: list[str]
    columns: dict[str, int]  # by `column_key`
    rows: list[Row]

    def error(self, row: Row, message: str) -> UserError:
        return UserError(f"{self.path}, line {row.line}: {message}")


def column_key(heading: str) -> str:
    """`E-mail address` and `email_address` are both `emailaddress`."""
    return re.sub(r"[\W_]+", "", heading).casefold()


def read_table(path: File, is_header: Callable[[set[str]], bool], expected: str) -> Table:
    """The rows below the first one whose column keys satisfy `is_header`, without blank rows.

    `expected` describes that header, for the message when there is none.
    """
    with path.open("rb") as file:
        data = file.read(MAX_MB * 1_000_000 + 1)
    if len(data) > MAX_MB * 1_000_000:
        raise UserError(f"{path} is too large: the limit is {MAX_MB} MB.")
    if data.startswith(_WORKBOOKS):
        raise UserError(f"{path} is a workbook or a zip. Save the sheet as CSV.")
    text = decode(data).rstrip("\x1a\0")
    headers = [
        (sum(map(bool, cells)), -line, delimiter)
        for delimiter in _DELIMITERS
        for line, cells in islice(_records(path, text, delimiter, False), _ROWS_ABOVE_HEADER)
        if is_header(set(map(column_key, cells)))
    ]
    if not headers:
        raise UserError(f"{path} has no header row with {expected}.")
    _, header_line, delimiter = max(headers, key=lambda header: header[:2])
    records = _records(path, text, delimiter, True)
    header = next(cells for line, cells in records if line == -header_line)
    table = Table(path, delimiter, header, {}, [])
    for index, key in enumerate(map(column_key, header)):
        table.columns.setdefault(key, index)
    width = max(index for index, heading in enumerate(header, 1) if heading.strip())
    for line, cells in records:
        row = Row(line, (cells + [""] * len(header))[: len(header)], table.columns)
        if any(cell.strip() for cell in cells[width:]):
            raise table.error(
                row,
                f"there are more values than headings. Put quotes around one with {delimiter!r}.",
            )
        if cells != header:
            table.rows.append(row)
    return table


def _records(
    path: File, text: str, delimiter: str, strict: bool
) -> Iterator[tuple[int, list[str]]]:
    spaced = f'{delimiter} "' in text  # typed by hand; Canvas's own leading spaces are kept
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, strict=strict, skipinitialspace=spaced
    )
    line = 1
    try:
        for cells in reader:
            if not _NO_ROW.fullmatch("".join(cells).strip()):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(f"{path}, line {line}: a quotation mark is out of place.") from error


def _tidy(cell: str) -> str:
    """Without padding, or the marks that keep a spreadsheet from reading it as a formula."""
    cell = cell.replace("\u200b", "").replace("\xa0", " ").strip()
    if quoted := re.fullmatch(r'=?"([^"]*)"', cell):
        return quoted[1]
    return cell[1:] if re.match(r"'([=+@-]|\d+$)", cell) else cell


def as_text(cell: str) -> str:
    """A user's text as a cell that no spreadsheet will run as a formula."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def to_csv(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def parse_number(text: str) -> float:
    """Points, with a decimal point or comma. Raises ValueError, with the reason."""
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise ValueError(f"the comma in {text!r} could mark decimals or thousands")
    if not re.fullmatch(r"\+?(\d+[.,]?\d*|[.,]\d+)(E[+-]\d\d?)?", text):
        raise ValueError(f"{text!r} is not a number of points")
    return float(text.replace(",", "."))
