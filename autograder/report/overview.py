"""The class page."""

from collections.abc import Callable, Sequence
from functools import cache

from markupsafe import Markup

from autograder.course.stubs import Outline
from autograder.people import Someone
from autograder.report.statistics import distribution, exercise_statistics, largest_first
from autograder.report.summary import Summary
from autograder.report.templates import render

Link = Callable[[str], str]  # from a student's id to the address of their report


def overview_html(
    outline: Outline, summaries: Sequence[Summary], link: Link, absent: Sequence[Someone] = ()
) -> Markup:
    exercises = [exercise_statistics(stub.name, summaries) for stub in outline.stubs]
    scores = sorted(each.score for each in summaries if each.score is not None)

    @cache
    def linked(student: str) -> Markup:
        return Markup('<a href="{}">{}</a>').format(link(student), student)

    page = render(
        "report/overview.html",
        summaries=summaries,
        scores=scores,
        distribution=distribution(summaries),
        exercises=exercises,
        mistakes=largest_first([group for each in exercises for group in each.mistakes]),
        undiagnosed=largest_first([group for each in exercises for group in each.undiagnosed]),
        troubled=[each for each in summaries if each.problem or each.score is None],
        absent=absent,
        linked=linked,
    )
    return Markup(page)


def class_page(
    outline: Outline, summaries: Sequence[Summary], link: Link, absent: Sequence[Someone] = ()
) -> str:
    body = overview_html(outline, summaries, link, absent)
    return render("report/page.html", title=outline.title, subtitle="The class", body=body)
