"""The style sheet and the script, as files, so that the pages need nothing inline."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from autograder.report.templates import render

views = Blueprint("assets", __name__)


@views.get("/portal.<any(css, js):kind>")
def asset(kind: str) -> ResponseReturnValue:
    mimetype = "text/css" if kind == "css" else "text/javascript"
    response = Response(render(f"portal/portal.{kind}"), mimetype=mimetype)
    response.cache_control.max_age = 300
    response.add_etag()
    return response.make_conditional(request)
