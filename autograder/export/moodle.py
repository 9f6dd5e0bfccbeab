"""Filling in Moodle's offline grading worksheet, and zipping the reports as feedback files."""

import html
import io
from collections.abc import Sequence
from zipfile import ZIP_DEFLATED, ZipFile

from autograder.errors import UserError
from autograder.export.graded import Graded, Outcome, assignment_of, pair_up
from autograder.export.sheet import Sheet
from autograder.people import Person
from autograder.submission.names import safe_id
from autograder.tables import File, column_key, read_table

_END = "(Graded automatically.)"


def fill_worksheet(
    graded: Sequence[Graded], worksheet: File, column: str | None = None
) -> tuple[str, bytes, Outcome]:
    """The worksheet and the feedback zip to upload.

    Headings are translated, so `column` may name the grade's. The identifier always comes first,
    and the maximum follows the grade.
    """
    assignment, grade = assignment_of(graded), column_key(column or "Grade")
    table = read_table(
        worksheet,
        lambda keys: grade in keys and len(keys) > 3 and bool(column or "identifier" in keys),
        f"Identifier and {column or 'Grade'}, as Moodle's grading worksheet has. "
        "In another language, give the grade's heading as --column",
    )
    if "scale" in table.columns:
        raise UserError(f"{worksheet} grades on a scale. Set the grade type to Point in Moodle.")
    table.columns.setdefault("identifier", 0)
    target = table.columns[grade]
    maximum = table.columns.get("maximumgrade", target + 1 if column else len(table.header))
    sheet = Sheet(table, target, Outcome(table.header[target].strip()))
    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as feedback:
        for index, each in pair_up(graded, sheet.people, sheet.outcome).items():
            row, person = sheet.rows[index], sheet.people[index]
            if row.get("gradecanbechanged").lower() == "no":
                sheet.outcome.note("Left alone, because Moodle has locked their grade", each)
                continue
            out_of = sheet.maximum(row, maximum) if maximum < len(row.cells) else None
            if not sheet.fill(row, each, out_of):
                continue
            if (comments := table.columns.get("feedbackcomments")) is not None:
                row.cells[comments] = _with_comment(row.cells[comments], each)
            if each.report and "moodle" in person.ids:
                name = f"{_prefix(each, person)}{assignment}-feedback.html"
                feedback.writestr(name, each.report())
    return sheet.to_csv(range(len(table.header))), archive.getvalue(), sheet.outcome


def _with_comment(existing: str, graded: Graded) -> str:
    """Moodle shows comments as HTML. What a person wrote around ours is kept."""
    start = f"Marks for {graded.assignment}:"
    marks = (f"{name} {e.score:g}/{e.max_score:g}" for name, e in graded.exercises.items())
    sentences = [f"{start} {', '.join(marks)}.", graded.problem or "", *graded.notes]
    ours = html.escape(" ".join(filter(None, sentences)), quote=False)
    before, found, rest = existing.partition(start)
    after = rest.partition(_END)[2] if found else ""
    return f"{before.strip()} {ours} {_END}{after}".lstrip()


def _prefix(graded: Graded, person: Person) -> str:
    participant = person.ids["moodle"]
    as_downloaded = graded.ids.get("moodle_prefix", "")
    if f"_{participant}_assignsubmission_file" in as_downloaded:
        return as_downloaded
    name = safe_id(person.name or "Participant").replace("_", " ").strip(" ~")
    return f"{name}_{participant}_assignsubmission_file_/"  # Every version accepts this form.
