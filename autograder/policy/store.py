"""Reading a course's policy, and adding to `extensions.csv` and `overrides.csv`.

Rows are only ever appended, so the files are also the record of what was decided.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, tzinfo
from functools import partial
from pathlib import Path
lazy import fcntl  # not on Windows, where policy can still be read

from autograder.course.folder import Course
from autograder.errors import UserError
from autograder.files import write_atomically
from autograder.policy.deadlines import deadlines_path, read_deadlines, read_time
from autograder.policy.rules import Extension, Override, Policy, student_key
from autograder.tables import Table, as_text, parse_number, read_table, to_csv
from autograder.text import decode

Points = Mapping[str, float]  # the most that each exercise can earn
Cells = Mapping[str, str]

_EXTENSIONS, _OVERRIDES = "extensions.csv", "overrides.csv"
_COLUMNS = {
    _EXTENSIONS: ("assignment", "student", "due", "reason"),
    _OVERRIDES: ("assignment", "student", "exercise", "score", "reason"),
}
_WITHDRAWN = "auto"


def read_policy(course: Course, assignment: str, points: Points) -> Policy:
    """A course with no `policy/` folder has no deadlines. Any fault in one is an error."""
    known = (deadlines_path(course).name, *_COLUMNS)
    for path in sorted(course.root.glob("policy/[!.~]*")):
        if path.name not in known and {".csv", ".toml", ".xlsx"} & set(path.suffixes):
            raise UserError(f"{path} would be ignored. Move it, or name it {' or '.join(known)}.")
    zone, deadlines = read_deadlines(course)
    return Policy(
        zone,
        deadlines.get(assignment),
        _read_rules(course, _EXTENSIONS, assignment, partial(_extension, zone)),
        _read_rules(course, _OVERRIDES, assignment, partial(_override, points)),
    )


def add_extension(
    course: Course, assignment: str, student: str, due: datetime | str, reason: str = ""
) -> None:
    """A time with no zone is in the course's. Giving the usual due date withdraws an extension."""
    zone, deadlines = read_deadlines(course)
    if assignment not in deadlines:
        raise UserError(
            f"{assignment} has no due date to extend. Set one in policy/deadlines.toml."
        )
    with _refusing():
        until = read_time(due, zone)
        if until < deadlines[assignment].due.replace(second=0):
            raise ValueError(f"{due} is before the usual due date")
        text = until.isoformat(" ", "minutes")
        cells = {"assignment": assignment, "student": student, "due": text, "reason": reason}
        _append(course, _EXTENSIONS, cells)


def add_override(
    course: Course,
    assignment: str,
    points: Points,
    student: str,
    exercise: str | None,
    score: float | None,
    reason: str,
) -> None:
    """No `exercise` means the total. No `score` hands the mark back to the grader."""
    cells = {
        "assignment": assignment,
        "student": student,
        "exercise": exercise or "",
        "score": _WITHDRAWN if score is None else f"{round(score, 4):.10g}",
        "reason": reason,
    }
    with _refusing():
        _override(points, 0, cells)
        _append(course, _OVERRIDES, cells)


def _extension(zone: tzinfo, line: int, cells: Cells) -> Extension:
    return Extension(line, cells["student"], read_time(cells["due"], zone), cells["reason"])


def _override(points: Points, line: int, cells: Cells) -> Override:
    exercise = cells["exercise"]
    if exercise and exercise not in points:
        raise ValueError(
            f"there is no exercise {exercise!r}. Use one of {', '.join(points)}, "
            "or leave it blank to set the total"
        )
    score = None if cells["score"].lower() == _WITHDRAWN else parse_number(cells["score"])
    most = points[exercise] if exercise else sum(points.values())
    if score is not None and score > round(most, 6):
        raise ValueError(f"{score:g} is more than the {most:g} that {exercise or 'it'} is worth")
    if not cells["reason"].strip():
        raise ValueError("an override needs a reason, which the student will see")
    return Override(line, cells["student"], exercise, score, cells["reason"])


def _check_whose(cells: Cells, assignments: list[str]) -> None:
    if cells["assignment"].casefold() not in map(str.casefold, assignments):
        raise ValueError(
            f"there is no assignment {cells['assignment']!r}. Use one of {', '.join(assignments)}"
        )
    if not cells["student"].strip():
        raise ValueError("the student is missing")


def _table(path: Path) -> Table | None:
    if not path.exists() or not path.stat().st_size:
        return None
    columns = _COLUMNS[path.name]
    return read_table(path, lambda keys: keys >= set(columns), ", ".join(columns))


def _read_rules[Rule: (Extension, Override)](
    course: Course, file: str, assignment: str, parse: Callable[[int, Cells], Rule]
) -> dict[str, list[Rule]]:
    rules: dict[str, list[Rule]] = defaultdict(list)
    if table := _table(course.root / "policy" / file):
        assignments = course.assignment_names()
        for row in table.rows:
            cells = {column: row.get(column) for column in _COLUMNS[file]}
            try:
                _check_whose(cells, assignments)
                if cells["assignment"].casefold() == assignment.casefold():
                    rules[student_key(cells["student"])].append(parse(row.line, cells))
            except ValueError as error:
                raise table.error(row, f"{error}.") from error
    return dict(rules)


def _append(course: Course, file: str, cells: Cells) -> None:
    """In the file's own column order and separator, leaving what is there as it is."""
    if course.is_bundled:
        raise UserError("The bundled course cannot be changed. Copy it with `autograder init DIR`.")
    _check_whose(cells, course.assignment_names())
    values = {column: as_text(" ".join(text.split())) for column, text in cells.items()}
    path = course.root / "policy" / file
    with _locked(path.parent):
        if table := _table(path):
            at = {table.columns[column]: text for column, text in values.items()}
            row = [at.get(index, "") for index in range(len(table.header))]
            text = decode(path.read_bytes()).rstrip("\n") + "\n" + to_csv([row], table.delimiter)
        else:
            text = to_csv([list(values), list(values.values())])
        # Without the byte-order mark, Excel would garble accents when it opens the file.
        write_atomically(path, "\ufeff" + text.replace("\r\n", "\n"))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise UserError(f"Not saved: {error}.") from error


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    folder.mkdir(exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
