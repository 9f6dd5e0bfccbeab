"""Signing in and out. Every view needs an account, unless it is listed here."""

from flask import Blueprint, abort, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from autograder.portal import accounts
from autograder.portal.web.context import page, portal
from autograder.portal.web.refusals import is_api

views = Blueprint("access", __name__)
_PUBLIC = ("access.sign_in_page", "access.sign_in", "assets.asset")
_FOR_INSTRUCTORS = ("instructor", "grades")


def identify() -> ResponseReturnValue | None:
    if is_api():
        given = request.authorization
        token = given.token if given and given.type == "bearer" else None
        g.account = token and accounts.by_token(portal.db, token)
        if not g.account:
            abort(401, "Send the header `Authorization: Bearer TOKEN`, with a valid token.")
        return None
    g.account = accounts.by_session(portal.db, session.get("id", ""))
    if request.endpoint in _PUBLIC:
        return None
    if not g.account:
        if request.method == "POST":
            abort(401, "Nothing was saved, because you are signed out. Open your personal link.")
        return redirect(url_for("access.sign_in_page"))
    if request.blueprint in _FOR_INSTRUCTORS and g.account.role != "instructor":
        abort(403, "This page is for instructors.")
    return None


@views.get("/sign-in")
def sign_in_page() -> str:
    return page("sign_in", error=None, other=None)


@views.post("/sign-in")
def sign_in() -> ResponseReturnValue:
    token = request.form.get("token", "").rpartition("#")[2].strip()
    account = accounts.by_token(portal.db, token)
    if not account:
        error = "That link is incomplete or has been revoked. Ask your instructor for a new one."
        return page("sign_in", error=error, other=None), 401
    if account != g.account:
        # Or a classmate's link could quietly put what you hand in under their name.
        if g.account and "switch" not in request.form:
            return page("sign_in", error=None, other=account, token=token)
        secret = accounts.open_session(portal.db, token)
        _end_session()
        session.permanent, session["id"] = True, secret
    return redirect(url_for("student.home"), 303)


@views.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    _end_session()
    return redirect(url_for("access.sign_in_page"), 303)


def _end_session() -> None:
    if "id" in session:
        accounts.close_session(portal.db, session["id"])
    session.clear()
