"""The instructors' work on a whole class's marks: regrading, and taking them elsewhere."""

from flask import Blueprint, Response, abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from autograder.errors import UserError
from autograder.grading.result import Result
from autograder.portal import actions, regrade, submissions
from autograder.portal.catalogue import Offer
from autograder.portal.downloads import LMS_FORMATS, OWN_FORMATS, Filled
from autograder.portal.marks import unsettled
from autograder.portal.web.context import download, offer_named, page, portal, visitor
from autograder.tables import Upload

views = Blueprint("grades", __name__, url_prefix="/instructor/assignments/<name>")


def _sound_offer(name: str) -> Offer:
    portal.catalogue.refresh()
    if fault := portal.catalogue.fault_in(name):
        raise UserError(f"Put this right first. {fault}")
    return offer_named(name)


@views.get("/regrade")
def regrade_page(name: str) -> str:
    offer = offer_named(name)
    return page(
        "instructor/regrade",
        offer=offer,
        preview=regrade.preview(portal.db, portal.marks, offer),
        unsettled=unsettled(offer, submissions.of_class(portal.db, name)),
    )


@views.post("/regrade/<any(start, apply, discard):step>")
def regrade_step(name: str, step: str) -> ResponseReturnValue:
    actor = visitor().student
    if step == "start":
        regrade.start(portal.db, _sound_offer(name), actor)
        portal.dispatcher.wake()
    elif step == "apply":
        digest = request.form.get("digest", "")
        applied = regrade.apply(portal.db, portal.marks, _sound_offer(name), actor, digest)
        flash(f"The regrade is applied. Marks changed: {len(applied.changes)}.")
    else:
        regrade.discard(portal.db, offer_named(name), actor)
    return redirect(url_for(".regrade_page", name=name), 303)


@views.get("/grades")
def grades_page(name: str, filled: Filled | None = None, error: str | None = None) -> str:
    offer = offer_named(name)
    doubts = unsettled(offer, submissions.of_class(portal.db, name))
    return page("instructor/grades", offer=offer, unsettled=doubts, filled=filled, error=error)


@views.post("/grades")
def export(name: str) -> ResponseReturnValue:
    kind, filled = request.form.get("format", ""), None
    try:
        offer = _sound_offer(name)
        outline, results = offer.assignment.outline, _counting_results(offer)
        if kind in OWN_FORMATS:
            data = OWN_FORMATS[kind](outline, results)
        elif kind in LMS_FORMATS and (file := request.files.get("sheet")):
            sheet = Upload(file.filename or "The file", file.read())
            filled = LMS_FORMATS[kind](outline, results, sheet, request.form.get("column", ""))
            portal.filled[visitor().id] = filled.files
        else:
            raise UserError("Choose a format and, for Canvas or Moodle, the file to fill in.")
    except UserError as error:
        return grades_page(name, error=str(error)), 422
    actions.record(portal.db, visitor().student, f"Exported the marks of {name} ({kind})")
    return grades_page(name, filled) if filled else download(f"{name}-{kind}", data)


@views.get("/grades/<file>")
def filled_file(name: str, file: str) -> Response:
    data = portal.filled.get(visitor().id, {}).get(file)
    return download(file, data) if data else abort(404, f"Export the marks of {name} again.")


def _counting_results(offer: Offer) -> list[Result]:
    attempts = submissions.of_class(portal.db, offer.name)
    if unsettled(offer, attempts) and "anyway" not in request.form:
        raise UserError("Some marks may yet change. Settle them, or tick the box to export anyway.")
    standings = [each for each in portal.marks.of_class(offer, attempts) if each.summary]
    if not standings:
        raise UserError("Nothing has been graded yet.")
    return [portal.marks.result(offer, each.account, each.counts) for each in standings]
