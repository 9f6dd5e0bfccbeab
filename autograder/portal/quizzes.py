"""Students' quiz answers."""

import time
from typing import Any

from autograder.portal.accounts import Account
from autograder.portal.database import Database
from autograder.portal.submissions import DAY, TooOften
from autograder.quiz.hosting import judge
from autograder.quiz.schedule import Answered
from autograder.quiz.week import Week

ANSWERS_A_DAY = 2000


def answers_of(db: Database, account: Account, week: Week) -> list[Answered]:
    rows = db.rows(
        """SELECT attempt, family, variant, is_right FROM quiz_answers
        WHERE week = ? AND account = ? ORDER BY id""",
        *(week.name, account.id),
    )
    return [Answered(attempt, name, variant, bool(right)) for attempt, name, variant, right in rows]


def answers_of_class(db: Database, week: Week) -> list[Any]:
    sql = "SELECT account, family, variant, is_right, given FROM quiz_answers WHERE week = ?"
    return db.rows(f"{sql} ORDER BY id", week.name)


def keep_answer(db: Database, account: Account, week: Week, body: object) -> None:
    posted, now = judge(week, body, answers_of(db, account, week)), time.time()
    answer = posted.answered
    with db.transaction():
        sql = "SELECT count(*), min(at) FROM quiz_answers WHERE account = ? AND at > ?"
        ((today, first),) = db.rows(sql, account.id, now - DAY)
        if today >= ANSWERS_A_DAY:
            raise TooOften(f"{ANSWERS_A_DAY} answers a day", first + DAY - now)
        db.run(
            "INSERT OR IGNORE INTO quiz_answers VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(account.id, posted.key, week.name, answer.attempt, answer.family, answer.variant),
            *(answer.right, posted.given, now),
        )
