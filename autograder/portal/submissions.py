"""Uploads: accepting them within the limits, and listing them again."""

import json
import secrets
import time
from datetime import UTC, datetime
from typing import NamedTuple

from autograder.errors import UserError
from autograder.grading.result import Result
from autograder.portal.accounts import Account
from autograder.portal.database import Database
from autograder.submission.entries import path_parts
from autograder.submission.limits import MB
from autograder.submission.names import safe_id, split_types

# For each student and assignment. docs/portal.md states the same figures.
UPLOAD_MB = 20
UPLOADS_AN_HOUR, UPLOADS_A_DAY, MB_A_DAY = 60, 200, 200
HOUR, DAY = 3600, 86400
_NAME_LENGTH = 100


class TooOften(UserError):
    def __init__(self, limit: str, seconds: float) -> None:
        self.seconds = int(seconds) + 1
        minutes = self.seconds // 60 + 1
        wait = f"{minutes} min" if minutes < 120 else f"{minutes // 60 + 1} hours"
        super().__init__(f"Not saved: the limit is {limit}. Try again in {wait}.")


class Attempt(NamedTuple):
    id: int
    receipt: str
    account: int
    assignment: str
    filename: str
    size: int
    at: float
    result: int | None  # None while it is in the queue
    edition: str | None
    is_fault: bool

    @property
    def submitted_at(self) -> datetime:
        return datetime.fromtimestamp(self.at, UTC)


def accept(db: Database, account: Account, assignment: str, filename: str, data: bytes) -> str:
    """Store and queue an upload. Once this has returned its receipt, it is on the disk."""
    receipt, now = secrets.token_hex(10), time.time()
    with db.transaction():
        _check_rate(db, account, assignment, len(data), now)
        number = db.run(
            """INSERT INTO submissions (receipt, account, assignment, filename, size, at)
            VALUES (?, ?, ?, ?, ?, ?)""",
            *(receipt, account.id, assignment, _tidy_name(filename), len(data), now),
        ).lastrowid
        db.run("INSERT INTO files VALUES (?, ?)", number, data)
        db.run("INSERT INTO queue VALUES (0, ?)", number)
    return receipt


def _tidy_name(filename: str) -> str:
    stem, types = split_types(["upload", *path_parts(filename)][-1])
    return safe_id(".".join([stem[:_NAME_LENGTH], *types[-3:]]))


def _check_rate(db: Database, account: Account, assignment: str, size: int, now: float) -> None:
    recent = db.rows(
        """SELECT at, size FROM submissions INDEXED BY submissions_by_account
        WHERE account = ? AND assignment = ? AND at > ? ORDER BY at DESC""",
        *(account.id, assignment, now - DAY),
    )
    for number, (at, earlier_size) in enumerate(recent, 1):
        size += earlier_size
        if size > MB_A_DAY * MB:
            raise TooOften(f"{MB_A_DAY} MB a day", at + DAY - now)
        if number >= UPLOADS_A_DAY:
            raise TooOften(f"{UPLOADS_A_DAY} uploads a day", at + DAY - now)
        if number >= UPLOADS_AN_HOUR and at > now - HOUR:
            raise TooOften(f"{UPLOADS_AN_HOUR} uploads an hour", at + HOUR - now)


def _select(db: Database, where: str, *parameters: object, preview: bool = False) -> list[Attempt]:
    rows = db.rows(
        f"""SELECT s.id, receipt, account, assignment, filename, size, at, r.id, edition, is_fault
        FROM submissions s LEFT JOIN results r ON submission = s.id AND is_preview = ?
        WHERE {where} ORDER BY s.id""",
        *(preview, *parameters),
    )
    return list(map(Attempt._make, rows))


def by_receipt(db: Database, receipt: str) -> Attempt | None:
    return next(iter(_select(db, "receipt = ?", receipt)), None)


def by_id(db: Database, number: int) -> Attempt:
    return _select(db, "s.id = ?", number)[0]


def of_student(db: Database, account: Account, assignment: str) -> list[Attempt]:
    attempts = _select(db, "account = ?", account.id)
    return [attempt for attempt in attempts if attempt.assignment == assignment]


def of_class(db: Database, assignment: str, preview: bool = False) -> list[Attempt]:
    """With `preview`, each has the result that a regrade has proposed, if there is one."""
    return _select(db, "assignment = ?", assignment, preview=preview)


def file_of(db: Database, attempt: Attempt) -> bytes:
    return bytes(db.value("SELECT data FROM files WHERE submission = ?", attempt.id))


def last_result(db: Database, attempt: Attempt) -> str | None:
    """The JSON of its own result or, if it has none, of the student's attempt before it."""
    text: str | None = db.value(
        """SELECT result FROM submissions s INDEXED BY submissions_by_account
        JOIN results ON submission = s.id AND NOT is_preview
        WHERE account = ? AND assignment = ? AND s.id <= ? ORDER BY at DESC LIMIT 1""",
        *(attempt.account, attempt.assignment, attempt.id),
    )
    return text


def result_of(db: Database, attempt: Attempt) -> Result:
    # A regrade may have replaced or discarded this result since the attempt was listed.
    text = db.value(
        "SELECT result FROM results WHERE submission = ? ORDER BY id = ? DESC, is_preview",
        *(attempt.id, attempt.result),
    )
    result: Result = json.loads(text)
    return result
