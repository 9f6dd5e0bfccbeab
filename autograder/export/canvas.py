"""Filling in one assignment's column of a gradebook that Canvas exported."""

import re
from collections.abc import Sequence

from autograder.errors import UserError
from autograder.export.graded import Graded, Outcome, assignment_of, pair_up
from autograder.export.sheet import Sheet
from autograder.roster import is_canvas
from autograder.tables import File, Table, column_key, read_table

_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)", re.DOTALL)
# In the order that Canvas's import requires.
_IDENTITY = (
    *("student", "lastname", "firstname", "id", "sisuserid", "sisloginid"),
    *("integrationid", "rootaccount", "section"),
)
_NOT_TO_BE_GRADED = {"EX": "excused", "N/A": "not assigned this work"}


def fill_gradebook(
    graded: Sequence[Graded], gradebook: File, column: str | None = None
) -> tuple[str, Outcome]:
    """The CSV to import. It leaves out the other assignments, whose marks may have moved on."""
    table = read_table(gradebook, is_canvas, "Student, ID and Section, as Canvas exports")
    target = _find_column(table, column, assignment_of(graded))
    sheet = Sheet(table, target, Outcome(table.header[target].strip()))
    identity = [table.columns[key] for key in _IDENTITY if key in table.columns]
    labels = ((column_key(row.cells[identity[0]]), row) for row in table.rows)
    possible = next((row for label, row in labels if label == "pointspossible"), None)
    for index, each in pair_up(graded, sheet.people, sheet.outcome).items():
        row = sheet.rows[index]
        if reason := _NOT_TO_BE_GRADED.get(row.cells[target].strip().upper()):
            sheet.outcome.note(f"Left alone, because they are {reason}", each)
        else:
            sheet.fill(row, each, sheet.maximum(possible, target) if possible else None)
    return sheet.to_csv([*identity, target]), sheet.outcome


def _find_column(table: Table, wanted: str | None, assignment: str) -> int:
    columns = {
        index: match
        for index, heading in enumerate(table.header)
        if (match := _ASSIGNMENT.fullmatch(heading.strip()))
    }
    key = column_key(wanted or assignment)
    fits = [i for i, m in columns.items() if key in map(column_key, (m[0], m["title"], m["id"]))]
    word = re.compile(rf"(?<![^\W_]){re.escape(wanted or assignment)}(?![^\W_])", re.IGNORECASE)
    fits = fits or [index for index, match in columns.items() if word.search(match["title"])]
    if not fits and not wanted and len(columns) == 1:
        # The only column is taken on trust only if that can overwrite nothing.
        students = [row for row in table.rows if row.get("id")]
        fits = [i for i in columns if not any(re.search(r"\d", row.cells[i]) for row in students)]
    if len(fits) == 1:
        return fits[0]
    if not columns:
        raise UserError(f"{table.path} has no assignments. Create one in Canvas and export again.")
    choices = "".join(f"\n  {columns[index][0]}" for index in fits or columns)
    raise UserError(
        f"Which column of {table.path} is {wanted or assignment}? "
        f"Give one of these, or its number, as --column:{choices}"
    )
