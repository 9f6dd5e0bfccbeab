"""The API, and the one way in which an upload is taken."""

import logging

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from autograder.portal import accounts, submissions
from autograder.portal.marks import as_seen_by
from autograder.portal.submissions import UPLOAD_MB
from autograder.portal.web.context import attempt_with, check_name, offer_named, portal, visitor
from autograder.submission.limits import MB

log = logging.getLogger(__name__)
views = Blueprint("api", __name__, url_prefix="/api")


def take_upload(assignment: str) -> str:
    """The receipt. Work is taken even while a fault in the course keeps it from being graded."""
    check_name(assignment)
    if visitor().role != "student":
        abort(403, "Only students hand in work. To try it, add yourself to the roster.")
    files = request.files.getlist("file")
    if len(files) != 1 or not files[0].filename:
        abort(400, "Not saved: send one .py, .ipynb or zip, as the multipart field `file`.")
    if len(data := files[0].read()) > UPLOAD_MB * MB:
        abort(413)
    receipt = submissions.accept(portal.db, visitor(), assignment, files[0].filename, data)
    portal.dispatcher.wake()
    log.info("Received %s from %s for %s.", receipt, visitor().student, assignment)
    return receipt


@views.post("/assignments/<assignment>/submissions")
def submit(assignment: str) -> ResponseReturnValue:
    receipt = take_upload(assignment)
    return {"id": receipt}, 202, {"Location": url_for(".status", receipt=receipt)}


@views.get("/submissions/<receipt>")
def status(receipt: str) -> ResponseReturnValue:
    attempt = attempt_with(receipt)
    if not attempt.result:
        return {"id": receipt, "status": "queued", "result": None}
    owner = accounts.by_id(portal.db, attempt.account)
    result = portal.marks.result(offer_named(attempt.assignment), owner, attempt)
    return {"id": receipt, "status": "graded", "result": as_seen_by(visitor(), result)}
