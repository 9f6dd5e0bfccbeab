"""What every view needs: the running portal, the visitor, and a way to render a page."""

import io
from dataclasses import dataclass, field
from typing import Any, cast

from flask import Response, abort, current_app, g, get_flashed_messages, request, send_file, url_for
from flask_wtf.csrf import generate_csrf
from werkzeug.local import LocalProxy

from autograder.portal import submissions
from autograder.portal.accounts import Account
from autograder.portal.catalogue import Catalogue, Offer
from autograder.portal.database import Database
from autograder.portal.dispatcher import Dispatcher
from autograder.portal.marks import Marks
from autograder.portal.submissions import Attempt
from autograder.report.templates import render


@dataclass(frozen=True)
class Portal:
    db: Database
    catalogue: Catalogue
    marks: Marks
    dispatcher: Dispatcher
    filled: dict[int, dict[str, bytes]] = field(default_factory=dict)  # latest, by instructor

    @property
    def faults(self) -> list[str]:
        blocked = self.dispatcher.blocked.copy().values()
        return list(dict.fromkeys([*self.catalogue.faults, *blocked]))


portal = cast(Portal, LocalProxy(lambda: current_app.extensions["portal"]))


def visitor() -> Account:
    return cast(Account, g.account)


def page(template: str, **context: Any) -> str:
    who = g.get("account")
    is_instructor = bool(who and who.role == "instructor")
    text = render(
        f"portal/{template}.html",
        visitor=who,
        is_instructor=is_instructor,
        faults=portal.faults if is_instructor else [],  # they may quote a solution
        request=request,
        url_for=url_for,
        csrf_token=generate_csrf,
        messages=get_flashed_messages(),
        **context,
    )
    return text.encode(errors="replace").decode()  # students' code can print lone surrogates


def download(name: str, data: bytes) -> Response:
    return send_file(io.BytesIO(data), "application/octet-stream", True, name)


def check_name(assignment: str) -> None:
    if assignment not in (names := portal.catalogue.assignment_names):
        abort(404, f"There is no such assignment. This course has: {', '.join(names)}.")


def offer_named(name: str) -> Offer:
    check_name(name)
    broken = "This assignment cannot be shown until your instructor has put it right."
    return portal.catalogue.offers.get(name) or abort(503, broken)


def attempt_with(receipt: str) -> Attempt:
    """Another student's is treated exactly as one that does not exist."""
    attempt, who = submissions.by_receipt(portal.db, receipt), visitor()
    if not attempt or (who.role == "student" and attempt.account != who.id):
        abort(404, "You have no such submission.")
    return attempt
