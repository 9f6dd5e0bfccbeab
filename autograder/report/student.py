"""One student's report."""

from markupsafe import Markup

from autograder.course.stubs import Outline, Stub
from autograder.errors import AuthorError
from autograder.grading.final import final_scores
from autograder.grading.result import Result
from autograder.report import values
from autograder.report.templates import render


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


def _statement(stub: Stub) -> Markup:
    from autograder.report.markup import markdown  # slow to import, and full marks need none

    try:
        return markdown(stub.statement)
    except Exception as error:  # the converter's errors share no base class
        reason = f"the statement cannot be typeset ({type(error).__name__})"
        raise AuthorError(f"{stub.path}: {reason}. Check its LaTeX.") from error


def student_page(outline: Outline, result: Result) -> str:
    who = f"{result['name']} ({result['student']})" if result["name"] else result["student"]
    body = feedback_html(outline, result)
    return render("report/page.html", title=outline.title, subtitle=who, body=body)
