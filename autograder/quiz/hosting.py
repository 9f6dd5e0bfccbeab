"""What a server needs to host the pages: their security policy, and the marking of their posts."""

import base64
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.errors import UserError
from autograder.quiz.schedule import Answered
from autograder.quiz.week import Week

MAX_KEY_LENGTH = 64
_INLINE = re.compile(r'<(script|style)( type="application/json"[^>]*)?>(.*?)</\1>', re.DOTALL)


@dataclass(frozen=True)
class Posted:
    answered: Answered
    given: str | None  # as typed; None if the solution was shown
    key: str  # the same when the page sends an answer again


def content_security_policy(page: str) -> str:
    """A policy that allows this page's own scripts and styles, and no others."""
    allowed: dict[str, list[str]] = {"script": [], "style": []}
    for tag, is_data, content in _INLINE.findall(page):
        if not is_data:
            digest = base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()
            allowed[tag].append(f"'sha256-{digest}'")
    return (
        f"default-src 'none'; script-src {' '.join(allowed['script'])}; "
        f"style-src {' '.join(allowed['style'])}; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )


def judge(week: Week, body: object, log: Sequence[Answered]) -> Posted:
    """Mark what a page posted, given the student's answers so far. The page's verdict is unused."""
    latest = max((answered.attempt for answered in log), default=1)
    match body:
        case {
            "attempt": int(attempt),
            "family": str(family),
            "variant": str(variant),
            "given": str() | None as given,
            "key": str(key),
        } if 1 <= attempt <= latest + 1 and re.fullmatch(f"[!-~]{{1,{MAX_KEY_LENGTH}}}", key):
            right = week.variant(family, variant).mark(given).right
            return Posted(Answered(int(attempt), family, variant, right), given, key)
    raise UserError("That is not an answer from this quiz's page. Load the page again.")
