"""One student's report."""

from contextlib import suppress
from functools import cache

from markupsafe import Markup
from platformdirs import user_cache_path

from autograder.course.stubs import Outline, Stub
from autograder.errors import AuthorError
from autograder.files import PACKAGE, write_atomically
from autograder.grading.final import final_scores
from autograder.grading.fingerprints import digest
from autograder.grading.result import Result
from autograder.report import values
from autograder.report.templates import render
lazy from autograder.report.markup import markdown

_TYPESETTER = ("markup.py", "maths.py")


def feedback_html(outline: Outline, result: Result) -> Markup:
    stubs = {stub.name: stub for stub in outline.stubs}
    page = render(
        "report/feedback.html",
        result=result,
        scores=final_scores(result),
        stubs=stubs,
        statement=_statement,
        values=values,
    )
    return Markup(page)


@cache
def _statement(stub: Stub) -> Markup:
    """Kept on disk, since the typesetter takes longer to import than a student does to grade."""
    typesetter = [(PACKAGE / "report" / name).read_text("utf-8") for name in _TYPESETTER]
    name = f"{digest(repr([stub.statement, typesetter]))}.html"
    path = user_cache_path("ml-autograder") / "statements" / name
    with suppress(OSError, ValueError):
        return Markup(path.read_text("utf-8")) or _typeset(stub)
    html = _typeset(stub)
    with suppress(OSError):
        write_atomically(path, html)
    return html


def _typeset(stub: Stub) -> Markup:
    try:
        return markdown(stub.statement)
    except Exception as error:  # the converter's errors share no base class
        reason = f"the statement cannot be typeset ({type(error).__name__})"
        raise AuthorError(f"{stub.path}: {reason}. Check its LaTeX.") from error


def student_page(outline: Outline, result: Result) -> str:
    who = f"{result['name']} ({result['student']})" if result["name"] else result["student"]
    body = feedback_html(outline, result)
    return render("report/page.html", title=outline.title, subtitle=who, body=body)
