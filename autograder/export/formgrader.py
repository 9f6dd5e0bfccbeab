"""The notebook that nbgrader's formgrader and feedback pages show beside a student's marks."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from autograder.errors import UserError
from autograder.files import write_atomically
from autograder.submission import limits
from autograder.submission.codefile import without_self_check
from autograder.submission.model import Entry, HandIn
from autograder.submission.reading import read_hand_in


def write_notebook(path: Path, released: Path, submitted: Path, functions: Sequence[str]) -> None:
    """The released notebook with the student's work in its answer cells.

    Their own may have lost the metadata by which formgrader places marks, or be a script.
    """
    if not released.is_file():
        raise UserError(f"{released} is missing. Run `nbgrader generate_assignment`.")
    notebook = json.loads(released.read_bytes())
    hand_in = HandIn("", (Entry("", "folder", submitted),))
    sources = () if submitted.is_symlink() else read_hand_in(hand_in, functions).sources
    code = [source.text for source in sources]
    written = _answers_by_id(submitted / path.name)
    for cell in notebook["cells"]:
        cell["source"] = without_self_check("".join(cell["source"]))
        marks = cell["metadata"].get("nbgrader", {})
        if not marks.get("solution"):
            continue
        name = marks["grade_id"]
        if name not in functions:
            cell["source"] = written.get(name, cell["source"])
            continue
        defining = [text for text in code if re.search(rf"\bdef\s+{name}\b", text)]
        shown = defining and any(defining[-1] == other["source"] for other in notebook["cells"])
        cell["source"] = "# See above." if shown else "".join(defining[-1:]) or "# Not found."
    present = {cell["source"].strip() for cell in notebook["cells"]}
    notebook["cells"] += [
        {"cell_type": "code", "id": f"student-{number}", "metadata": {}, "source": text}
        | {"outputs": [], "execution_count": None}
        for number, text in enumerate(code)
        if text.strip() and text.strip() not in present
    ]
    write_atomically(path, json.dumps(notebook, indent=1))


def _answers_by_id(path: Path) -> dict[str, str]:
    """The cells that people mark by hand are known only by their metadata."""
    if path.is_symlink() or not path.is_file() or path.stat().st_size > limits.FILE_BYTES:
        return {}
    try:
        cells: list[Any] = json.loads(path.read_bytes())["cells"]
        return {
            cell.get("metadata", {}).get("nbgrader", {}).get("grade_id"): "".join(cell["source"])
            for cell in cells
        }
    except ValueError, KeyError, TypeError, AttributeError, RecursionError:
        return {}  # The result's `problem` already says that it is damaged.
