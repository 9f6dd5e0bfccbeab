"""Every error as a sentence: on a page, or as `{"error": …}` from the API."""

import errno
import logging

from flask import Flask, Response, jsonify, make_response, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from autograder.errors import AuthorError, UserError
from autograder.portal.database import StorageError
from autograder.portal.submissions import UPLOAD_MB, TooOften
from autograder.portal.web.context import page

log = logging.getLogger(__name__)

NO_ROOM = (
    "Not saved: the server's disk is full or cannot be written to. "
    "Keep your work, tell your instructor, and try again later."
)
TOO_LARGE = f"Not saved: the limit is {UPLOAD_MB} MB. Leave out data files, or clear the outputs."
_STALE = "Nothing was saved, because the page was out of date. Go back, reload it and try again."
_BROKEN = "There is a fault in the course's files. The portal's log tells your instructor where."


def is_api() -> bool:
    return request.path.startswith("/api/")


def _refuse(status: int, message: str) -> Response:
    body = jsonify(error=message) if is_api() else page("refusal", status=status, message=message)
    return make_response(body, status)


def _http(error: HTTPException) -> Response:
    message = TOO_LARGE if error.code == 413 else str(error.description)
    response = _refuse(error.code or 500, _STALE if isinstance(error, CSRFError) else message)
    if error.code == 401 and is_api():
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _too_often(error: TooOften) -> Response:
    response = _refuse(429, str(error))
    response.headers["Retry-After"] = str(error.seconds)
    return response


def _storage(error: Exception) -> Response:
    if isinstance(error, OSError) and error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        log.error("%s failed.", request.endpoint, exc_info=error)
        return _refuse(500, "The portal failed at this. Its log says why.")
    log.error("%s", error)
    return _refuse(507, NO_ROOM)


def _author(error: AuthorError) -> Response:
    log.error("%s", error)
    return _refuse(503, _BROKEN)


def register(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http)
    app.register_error_handler(TooOften, _too_often)
    app.register_error_handler(StorageError, _storage)
    app.register_error_handler(OSError, _storage)
    app.register_error_handler(AuthorError, _author)
    app.register_error_handler(UserError, lambda error: _refuse(422, str(error)))
