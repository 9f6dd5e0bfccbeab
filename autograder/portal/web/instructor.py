"""The instructors' view of the class, and their decisions about single students."""

from collections.abc import Callable
from datetime import UTC

from flask import Blueprint, abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from autograder.errors import UserError
from autograder.policy import Policy, add_extension, add_override
from autograder.portal import accounts, actions, quizzes, submissions
from autograder.portal.accounts import Account
from autograder.portal.address import base_url, sign_in_link
from autograder.portal.catalogue import Offer, points_of
from autograder.portal.database import StorageError
from autograder.portal.marks import unsettled
from autograder.portal.web.context import offer_named, page, portal, visitor
from autograder.portal.web.weeks import week_named
from autograder.quiz.statistics import statistics_html
from autograder.report.overview import overview_html
from autograder.tables import parse_number

views = Blueprint("instructor", __name__, url_prefix="/instructor")


def _student(login: str) -> Account:
    return accounts.by_login(portal.db, "student", login) or abort(404, "There is no such student.")


@views.get("/")
def home() -> str:
    rows = []
    for offer in portal.catalogue.offers.values():
        attempts = submissions.of_class(portal.db, offer.name)
        students = len({attempt.account for attempt in attempts})
        rows.append((offer, students, len(attempts), unsettled(offer, attempts)))
    enrolled = len(accounts.students(portal.db))
    return page("instructor/home", rows=rows, enrolled=enrolled, weeks=portal.catalogue.weeks)


@views.get("/assignments/<name>")
def overview(name: str) -> str:
    offer = offer_named(name)
    attempts = submissions.of_class(portal.db, name)
    standings = portal.marks.of_class(offer, attempts)
    body = overview_html(
        offer.assignment.outline,
        [each.summary for each in standings if each.summary],
        lambda login: url_for(".history", name=name, login=login),
        [each.account for each in standings if not each.attempts],
    )
    strangers = offer.policy.unknown_students(each.account for each in standings)
    return page(
        "instructor/overview",
        offer=offer,
        body=body,
        unsettled=unsettled(offer, attempts),
        strangers=strangers,
    )


@views.get("/assignments/<name>/students/<login>")
def history(name: str, login: str, error: str | None = None) -> str:
    offer, student = offer_named(name), _student(login)
    return page(
        "instructor/history",
        offer=offer,
        standing=portal.marks.of_student(offer, student),
        overrides=offer.policy.overrides_for(student),
        points=points_of(offer.assignment),
        error=error,
    )


def _decide(
    name: str, login: str, decide: Callable[[Offer, Account, str], str]
) -> ResponseReturnValue:
    """Make and record a decision. If it is refused, the form comes back as it was filled in."""
    offer, student, reason = offer_named(name), _student(login), request.form.get("reason", "")
    try:
        with portal.db.transaction():
            summary = decide(offer, student, reason)
            actions.record(portal.db, visitor().student, summary, reason)
    except StorageError:
        raise
    except UserError as error:
        return history(name, login, str(error)), 422
    flash(f"{summary}.")
    return redirect(url_for(".history", name=name, login=login), 303)


@views.post("/assignments/<name>/students/<login>/extension")
def extend(name: str, login: str) -> ResponseReturnValue:
    def decide(offer: Offer, student: Account, reason: str) -> str:
        due = request.form.get("due", "").strip().replace("T", " ")
        add_extension(offer.assignment.course, name, student.student, due, reason)
        return f"Extended {name} for {student.student} until {due}"

    return _decide(name, login, decide)


@views.post("/assignments/<name>/students/<login>/override")
def override(name: str, login: str) -> ResponseReturnValue:
    def decide(offer: Offer, student: Account, reason: str) -> str:
        exercise = request.form.get("exercise") or None
        try:
            typed = request.form.get("score", "").strip()
            score = None if "withdraw" in request.form else parse_number(typed)
        except ValueError as error:
            raise UserError(f"Not saved: {error}.") from error
        course, points = offer.assignment.course, points_of(offer.assignment)
        add_override(course, name, points, student.student, exercise, score, reason)
        what = f"{exercise or 'the total'} of {name} for {student.student}"
        return f"Withdrew the override of {what}" if score is None else f"Set {what} to {score:g}"

    return _decide(name, login, decide)


@views.get("/students")
def students() -> str:
    everyone, linked = accounts.students(portal.db), accounts.with_working_links(portal.db)
    return page("instructor/students", students=everyone, linked=linked)


@views.get("/students/<login>")
def student(login: str, link: str | None = None) -> str:
    account = _student(login)
    offers = portal.catalogue.offers.values()
    return page(
        "instructor/student",
        student=account,
        assignments=[(offer, portal.marks.of_student(offer, account)) for offer in offers],
        has_link=account.id in accounts.with_working_links(portal.db),
        link=link,
    )


@views.post("/students/<login>")
def relink(login: str) -> str:
    account, link = _student(login), None
    with portal.db.transaction():
        accounts.revoke(portal.db, account, visitor().student)
        if "replace" in request.form:
            link = sign_in_link(base_url(portal.db), accounts.issue_token(portal.db, account))
            actions.record(portal.db, visitor().student, f"Gave {account.student} a new link")
    return student(login, link)


@views.get("/weeks/<name>")
def quiz_statistics(name: str) -> str:
    week = week_named(name)
    body = statistics_html(week, quizzes.answers_of_class(portal.db, week))
    return page("instructor/quiz", week=week, body=body)


@views.get("/record")
def record() -> str:
    policy = next((offer.policy for offer in portal.catalogue.offers.values()), Policy(UTC))
    return page("instructor/record", actions=actions.recorded(portal.db), show=policy.show)
