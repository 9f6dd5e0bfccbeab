"""The address at which people reach the portal, from which their links are made."""

import re

from autograder.errors import UserError
from autograder.portal.database import Database

USUAL_URL = "http://127.0.0.1:8000"
_URL = re.compile(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w.~-]+)*", re.IGNORECASE)


def set_public_url(db: Database, url: str | None) -> None:
    if url is not None:
        url = url.strip().rstrip("/")
        if not _URL.fullmatch(url):
            raise UserError(f"--url {url} is not an address such as https://ml.example.edu")
        db.remember("url", url)


def base_url(db: Database) -> str:
    """The one given as --url, else the one last served at."""
    return db.setting("url") or db.setting("served_at") or USUAL_URL


def sign_in_link(base: str, token: str) -> str:
    """A browser keeps what follows the # to itself, so no server or proxy can log it."""
    return f"{base}/sign-in#{token}"
