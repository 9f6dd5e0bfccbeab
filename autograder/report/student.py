"""One student's report."""

from markupsafe import Markup

from autograder.course.stubs import Outline
from autograder.grading.final import final_scores
from autograder.grading.result import Result
from autograder.report import values
from autograder.report.templates import render


def feedback_html(outline: Outline, result: Result) -> Markup:
    statements = {stub.name: stub.statement for stub in outline.stubs}
    page = render(
        "report/feedback.html",
        result=result,
        scores=final_scores(result),
        statements=statements,
        values=values,
    )
    return Markup(page)


def student_page(outline: Outline, result: Result) -> str:
    who = f"{result['name']} ({result['student']})" if result["name"] else result["student"]
    body = feedback_html(outline, result)
    return render("report/page.html", title=outline.title, subtitle=who, body=body)
