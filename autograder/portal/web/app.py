"""Puts the views together, behind the protections that all of them share."""

import secrets

from flask import Flask, Response, has_request_context, request
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect

from autograder.portal.accounts import SESSION_LIFE
from autograder.portal.submissions import UPLOAD_MB
from autograder.portal.web import access, api, assets, grades, instructor, refusals, student, weeks
from autograder.portal.web.context import Portal
from autograder.submission.limits import MB

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
}
_NOTICE_EDITS_SECONDS = 0.5


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return has_request_context() and request.is_secure


def create_app(portal: Portal) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["portal"] = portal
    app.session_interface = _Cookies()
    app.json.sort_keys = False  # type: ignore[attr-defined]
    portal.db.remember("secret", portal.db.setting("secret") or secrets.token_hex(32))
    portal.db.remember("cookie", portal.db.setting("cookie") or f"portal-{secrets.token_hex(4)}")
    app.config.update(
        SECRET_KEY=portal.db.setting("secret"),
        # Cookies ignore ports, so two courses on one host need two names.
        SESSION_COOKIE_NAME=portal.db.setting("cookie"),
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=SESSION_LIFE,
        MAX_CONTENT_LENGTH=(UPLOAD_MB + 1) * MB,  # with room for the form around the file
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,  # it compares Referer with Host, which proxies rewrite
    )
    app.before_request(access.identify)
    CSRFProtect(app).exempt(api.views)  # the API reads no cookie
    app.before_request(lambda: portal.catalogue.refresh(_NOTICE_EDITS_SECONDS))
    app.after_request(_protect)
    refusals.register(app)
    for module in (access, api, assets, grades, instructor, student, weeks):
        app.register_blueprint(module.views)
    return app


def _protect(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if request.blueprint != assets.views.name:
        response.headers["Cache-Control"] = "no-store"
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
