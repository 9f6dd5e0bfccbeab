"""An instructor's own CSV, with marks being written into one of its columns."""

from collections.abc import Sequence

from autograder.export.graded import Graded, Outcome
from autograder.roster import person_in
from autograder.tables import Row, Table, as_text, parse_number, to_csv


class Sheet:
    def __init__(self, table: Table, column: int, outcome: Outcome) -> None:
        self.table, self.column, self.outcome = table, column, outcome
        students = [(row, person) for row in table.rows if (person := person_in(table, row))]
        self.rows = [row for row, _ in students]
        self.people = [person for _, person in students]

    def maximum(self, row: Row, column: int) -> float | None:
        text = row.cells[column].strip()
        try:
            return parse_number(text) if text else None
        except ValueError as error:
            raise self.table.error(row, f"the maximum grade is unclear: {error}.") from error

    def fill(self, row: Row, graded: Graded, out_of: float | None) -> bool:
        """Write the mark, scaled to the LMS's maximum, unless it should be held back."""
        before = row.cells[self.column].strip()
        if not self.outcome.accepts(graded, has_mark=bool(before)):
            return False
        score = round(graded.out_of(out_of), 2)
        row.cells[self.column] = f"{score:.2f}"
        if before and not _is_number(before, score):
            self.outcome.note("Replaced an earlier mark", graded, f"{before} -> {score:.2f}")
        if out_of is None:
            self.outcome.note("Not scaled, because the file gives no maximum", graded)
        if out_of and out_of != graded.max_score:
            self.outcome.scaled = f"from {graded.max_score:g} to {out_of:g} points"
        self.outcome.written += 1
        return True

    def to_csv(self, columns: Sequence[int]) -> str:
        """Always with commas and a byte-order mark, which LMSs and Excel both read."""
        rows = [self.table.header, *(row.cells for row in self.table.rows)]
        return "\ufeff" + to_csv([_inert(cells[column]) for column in columns] for cells in rows)


def _is_number(text: str, number: float) -> bool:
    try:
        return parse_number(text) == number
    except ValueError:
        return False


def _inert(cell: str) -> str:
    """Moodle writes "-" for no date, and a mark may be negative; neither is a formula."""
    return cell if not cell.strip("-0123456789.,") else as_text(cell)
