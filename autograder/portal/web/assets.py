"""The style sheet, the script and the icon, as files, so that the pages need nothing inline."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from autograder.report.templates import render

views = Blueprint("assets", __name__)
_ASSETS = {
    "portal.css": ("portal.css", "text/css"),
    "portal.js": ("portal.js", "text/javascript"),
    "favicon.ico": ("icon.svg", "image/svg+xml"),
}


@views.get(f"/<any{tuple(_ASSETS)}:name>")
def asset(name: str) -> ResponseReturnValue:
    template, mimetype = _ASSETS[name]
    response = Response(render(f"portal/{template}"), mimetype=mimetype)
    response.cache_control.max_age = 300
    response.add_etag()
    return response.make_conditional(request)
