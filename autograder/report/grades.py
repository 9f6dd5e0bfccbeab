"""`grades.csv`: one row a student."""

from collections.abc import Iterable

from autograder.course.stubs import Outline
from autograder.report.summary import Summary
from autograder.tables import as_text, to_csv


def grades_csv(outline: Outline, summaries: Iterable[Summary]) -> str:
    names = [stub.name for stub in outline.stubs]
    header = ["student", "score", "max_score", *names]
    header += ["late_penalty", "submitted_at", "name", "problem"]
    rows = (
        [
            as_text(each.student),
            _number(each.score),
            _number(each.max_score),
            *(_number(each.exercises[n].score) if n in each.exercises else "" for n in names),
            _number(each.late_penalty),
            each.submitted_at or "",
            as_text(each.name or ""),
            as_text(each.problem or ""),
        ]
        for each in summaries
    )
    return to_csv([header, *rows])


def _number(points: float | None) -> str:
    return "" if points is None else f"{points:.10g}"
