"""The record of what instructors have done."""

import time
from datetime import UTC, datetime
from typing import NamedTuple

from autograder.portal.database import Database

COMMAND_LINE = "the command line"


class Action(NamedTuple):
    at: datetime
    actor: str
    summary: str
    detail: str


def record(db: Database, actor: str, summary: str, detail: str = "") -> None:
    sql = "INSERT INTO actions (at, actor, summary, detail) VALUES (?, ?, ?, ?)"
    db.write(sql, time.time(), actor, summary, detail)


def recorded(db: Database) -> list[Action]:
    rows = db.rows("SELECT at, actor, summary, detail FROM actions ORDER BY id DESC")
    return [Action(datetime.fromtimestamp(at, UTC), *rest) for at, *rest in rows]
