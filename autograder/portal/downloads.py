"""A class's marks in each export format."""

import io
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

from autograder.course.stubs import Outline
from autograder.export.canvas import fill_gradebook
from autograder.export.graded import Graded, Outcome, from_result
from autograder.export.moodle import fill_worksheet
from autograder.grading.output import GRADES, report_name, result_name
from autograder.grading.result import Result
from autograder.report.grades import grades_csv
from autograder.report.student import student_page
from autograder.report.summary import summarise
from autograder.tables import Upload


@dataclass(frozen=True)
class Filled:
    files: dict[str, bytes]
    outcome: Outcome


def table(outline: Outline, results: Sequence[Result]) -> bytes:
    return grades_csv(outline, map(summarise, results)).encode(errors="replace")


def graded_folder(outline: Outline, results: Sequence[Result]) -> bytes:
    """A zip laid out as `autograder grade` writes, so that `autograder export` can read it."""
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        archive.writestr(GRADES, table(outline, results))
        for result in results:
            archive.writestr(result_name(result["student"]), json.dumps(result))
            archive.writestr(report_name(result["student"]), _report(outline, result))
    return data.getvalue()


def _report(outline: Outline, result: Result) -> bytes:
    return student_page(outline, result).encode(errors="replace")


def _graded(outline: Outline, results: Sequence[Result]) -> list[Graded]:
    return [from_result(result, partial(_report, outline, result)) for result in results]


def _canvas(outline: Outline, results: Sequence[Result], sheet: Upload, column: str) -> Filled:
    text, outcome = fill_gradebook(_graded(outline, results), sheet, column or None)
    return Filled({f"{outline.name}-canvas.csv": text.encode()}, outcome)


def _moodle(outline: Outline, results: Sequence[Result], sheet: Upload, column: str) -> Filled:
    text, feedback, outcome = fill_worksheet(_graded(outline, results), sheet, column or None)
    name = f"{outline.name}-moodle"
    return Filled({f"{name}.csv": text.encode(), f"{name}-feedback.zip": feedback}, outcome)


OWN_FORMATS = {"grades.csv": table, "graded.zip": graded_folder}
LMS_FORMATS: dict[str, Callable[[Outline, Sequence[Result], Upload, str], Filled]] = {
    "canvas": _canvas,
    "moodle": _moodle,
}
