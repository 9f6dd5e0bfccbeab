"""The course, its assignments and the reports. Instructors can open these pages too."""

from flask import Blueprint, Response, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from autograder.handout.files import statement_html
from autograder.portal import accounts, materials, queue, quizzes, submissions
from autograder.portal.catalogue import edition
from autograder.portal.marks import as_seen_by
from autograder.portal.web.api import take_upload
from autograder.portal.web.context import (
    attempt_with,
    download,
    offer_named,
    page,
    portal,
    visitor,
)
from autograder.quiz.schedule import topic_progress
from autograder.report.student import feedback_html
from autograder.submission.reading import read_upload

views = Blueprint("student", __name__)


@views.get("/")
def home() -> ResponseReturnValue:
    who = visitor()
    if who.role == "instructor":
        return redirect(url_for("instructor.home"))
    offers, weeks = portal.catalogue.offers.values(), portal.catalogue.weeks.values()
    return page(
        "home",
        assignments=[(offer, portal.marks.of_student(offer, who)) for offer in offers],
        weeks=[(w, topic_progress(w, quizzes.answers_of(portal.db, who, w))) for w in weeks],
    )


@views.get("/assignments/<name>")
def assignment(name: str) -> str:
    offer = offer_named(name)
    standing = portal.marks.of_student(offer, visitor())
    statement = statement_html(offer.assignment)
    return page(
        "assignment", offer=offer, standing=standing, statement=statement, limits=submissions
    )


@views.get("/assignments/<name>/handout/<file>")
def handout(name: str, file: str) -> ResponseReturnValue:
    if not (files := materials.handout(offer_named(name).assignment)):
        return page("preparing", name=name), 503, {"Refresh": "3", "Retry-After": "3"}
    return download(file, files.get(file) or abort(404, "The handout has no such file."))


@views.post("/assignments/<name>/submissions")
def submit(name: str) -> ResponseReturnValue:
    return redirect(url_for(".report", receipt=take_upload(name)), 303)


@views.get("/submissions/<receipt>")
def report(receipt: str) -> str:
    attempt = attempt_with(receipt)
    offer, owner = offer_named(attempt.assignment), accounts.by_id(portal.db, attempt.account)
    feedback = code = None
    if attempt.result:
        result = portal.marks.result(offer, owner, attempt)
        feedback = feedback_html(offer.assignment.outline, as_seen_by(visitor(), result))
    if visitor().role == "instructor":
        data, names = submissions.file_of(portal.db, attempt), offer.assignment.outline.stubs
        code = read_upload(owner.student, attempt.filename, data, [stub.name for stub in names])
    return page(
        "report",
        offer=offer,
        attempt=attempt,
        standing=portal.marks.of_student(offer, owner),
        feedback=feedback,
        code=code,
        is_outdated=attempt.edition not in (None, edition(offer.assignment)),
        poll_ms=None if attempt.result else queue.poll_ms(portal.db),
        is_held=offer.name in portal.dispatcher.blocked,
        limits=submissions,
    )


@views.get("/submissions/<receipt>/file")
def file(receipt: str) -> Response:
    attempt = attempt_with(receipt)
    return download(attempt.filename, submissions.file_of(portal.db, attempt))
