"""The queue of work, which lives in the database, and the order in which it is done.

Nothing marks a job as taken. It stays until its result is stored, so a crash only repeats it.
"""

import json
import time
from collections.abc import Collection
from typing import NamedTuple

from autograder.portal import submissions
from autograder.portal.database import Database
from autograder.portal.submissions import Attempt
from autograder.portal.worker import Graded

# Each second of grading puts a student's next upload behind those that arrive in so many more.
_SETBACK = 4
_HEAVY_SECONDS = 10  # a student who is set back further than this has been running slow code
_MOST_SETBACK = 1800
_FASTEST_POLL_MS, _MS_PER_UPLOAD, _SLOWEST_POLL_MS = 100, 50, 5000

_WAITING = """FROM queue CROSS JOIN submissions s ON s.id = submission
    CROSS JOIN accounts a ON a.id = account
    WHERE account NOT IN (SELECT value FROM json_each(?))
    AND assignment NOT IN (SELECT value FROM json_each(?))"""


class Job(NamedTuple):
    attempt: Attempt
    is_preview: bool
    is_heavy: bool  # heavy jobs may never take every worker


def next_job(
    db: Database, busy_accounts: Collection[int], blocked: Collection[str], allow_heavy: bool
) -> Job | None:
    """Students take turns, each with one job at a time. Regrades come after every upload."""
    excluded = (json.dumps(list(busy_accounts)), json.dumps(list(blocked)))
    heavy_from = time.time() + _HEAVY_SECONDS
    for number, turn in db.rows(
        f"""SELECT s.id, turn {_WAITING} AND is_preview = 0 AND (? OR turn < ?)
        ORDER BY max(at, turn), s.id LIMIT 1""",
        *(*excluded, allow_heavy, heavy_from),
    ):
        return Job(submissions.by_id(db, number), False, turn >= heavy_from)
    if allow_heavy and (
        number := db.value(f"SELECT s.id {_WAITING} AND is_preview = 1 LIMIT 1", *excluded)
    ):
        return Job(submissions.by_id(db, number), True, True)
    return None


def poll_ms(db: Database) -> int:
    """How often a waiting page should ask. In a rush, asking must not take the graders' time."""
    waiting = db.value("SELECT count(*) FROM queue WHERE is_preview = 0")
    return int(min(_SLOWEST_POLL_MS, max(_FASTEST_POLL_MS, _MS_PER_UPLOAD * waiting)))


def finish(db: Database, job: Job, graded: Graded, seconds: float) -> None:
    key, now = (job.attempt.id, job.is_preview), time.time()
    with db.transaction():
        if not db.run("DELETE FROM queue WHERE submission = ? AND is_preview = ?", *key).rowcount:
            return  # its regrade was discarded
        db.run(
            """INSERT INTO results (submission, is_preview, edition, is_fault, result)
            VALUES (?, ?, ?, ?, ?)""",
            *(*key, graded.edition, graded.is_fault, graded.result),
        )
        if not job.is_preview:
            db.run(
                "UPDATE accounts SET turn = min(max(turn, ?) + ?, ?) WHERE id = ?",
                *(now, _SETBACK * seconds, now + _MOST_SETBACK, job.attempt.account),
            )
