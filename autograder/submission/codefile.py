"""One file's code: a script as it stands, or a notebook's code cells."""

import json
import re
from dataclasses import dataclass
from typing import Any

from autograder.submission import limits
from autograder.submission.entries import check_size
from autograder.submission.model import Source, Unreadable
from autograder.submission.names import CODE, split_types
from autograder.text import decode, with_unix_line_ends

_JSON_OBJECT = re.compile(r'\s*\{\s*"')
_PACKED_SELF_CHECK = '_archive, _live = _unpack("'
_NOT_CODE = {
    "%PDF": "a PDF",
    "{\\rtf": "rich text",
    "<!doctype html": "a web page",
    "<html": "a web page",
    "version https://git-lfs": "a Git LFS pointer",
}


@dataclass(frozen=True, eq=False)
class CodeFile:
    path: str  # inside the hand-in, with "/" between its steps
    sources: tuple[Source, ...]
    is_notebook: bool

    @property
    def stem(self) -> str:
        return split_types(self.path.rpartition("/")[2])[0]

    @property
    def is_named_as_code(self) -> bool:
        return self.path.rpartition(".")[2].lower() in CODE


def read_code(path: str, data: bytes) -> CodeFile:
    """Content decides, not the suffix: students rename notebooks to `.py`, and the reverse."""
    text = decode(data)
    start = text[:200].lstrip().lower()
    for signature, kind in _NOT_CODE.items():
        if start.startswith(signature.lower()):
            raise Unreadable(f"{path} is {kind}, not code. Hand in the .py or .ipynb file itself.")
    if is_notebook := bool(_JSON_OBJECT.match(text)):
        sources = _code_cells(path, text)
    elif "\0" in text.rstrip("\0"):
        raise Unreadable(f"{path} is not a text file. Hand in the .py or .ipynb file itself.")
    else:
        sources = (Source(path, without_self_check(text.rstrip("\0\x1a"))),)
    check_size(f"The code in {path}", sum(len(s.text) for s in sources), limits.CODE_BYTES)
    return CodeFile(path, sources, is_notebook)


def _code_cells(path: str, text: str) -> tuple[Source, ...]:
    most = limits.JSON_CONTAINERS
    if len(text) > 2 * most and text.count("[") + text.count("{") > most:
        raise Unreadable(f"{path} has over {most:,} items. Clear its outputs and save it again.")
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Unreadable(
            f"{path} is a damaged or incomplete notebook: its JSON is invalid{where}. "
            "Save or download it again."
        ) from error
    try:
        if "worksheets" in notebook:  # format 3
            cells = [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]]
        else:
            cells = notebook["cells"]
        return tuple(
            Source(f"{path}, cell {number}", _cell_text(cell))
            for number, cell in enumerate(cells, 1)
            if cell.get("cell_type", "code") == "code" and (cell.get("source") or cell.get("input"))
        )
    except (KeyError, TypeError, AttributeError) as error:
        raise Unreadable(f"{path} is JSON, but not a notebook with cells.") from error


def _cell_text(cell: Any) -> str:
    lines = cell.get("source") or cell.get("input") or ""
    text = without_self_check(lines if isinstance(lines, str) else "".join(lines))
    # JSON can hold half of a surrogate pair, which Python's parser refuses.
    return with_unix_line_ends(text.encode(errors="replace").decode())


def without_self_check(text: str) -> str:
    """The handout packs its self-check into one line, which is far longer than any answer."""
    before, _, rest = text.partition(_PACKED_SELF_CHECK)
    return before + "".join(rest.partition("\n")[1:])
