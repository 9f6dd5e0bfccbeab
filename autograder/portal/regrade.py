"""Regrading a class. The new results wait beside the old until an instructor applies them."""

import hashlib
from dataclasses import dataclass

from autograder.errors import UserError
from autograder.portal import submissions
from autograder.portal.actions import record
from autograder.portal.catalogue import Offer, edition
from autograder.portal.database import Database
from autograder.portal.marks import Marks

_OF_ASSIGNMENT = "submission IN (SELECT id FROM submissions WHERE assignment = ?)"


@dataclass(frozen=True)
class Preview:
    done: int
    waiting: int
    faults: int
    is_outdated: bool  # the assignment has been edited again
    changes: list[str]  # to the marks that count; listed once nothing is waiting

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()


def start(db: Database, offer: Offer, actor: str) -> None:
    with db.transaction():
        _clear(db, offer)
        sql = f"INSERT INTO queue SELECT 1, submission FROM results WHERE {_OF_ASSIGNMENT}"
        if not db.run(sql, offer.name).rowcount:
            raise UserError("Nothing has been graded yet, so there is nothing to regrade.")
        record(db, actor, f"Started a regrade of {offer.name}")


def discard(db: Database, offer: Offer, actor: str) -> None:
    with db.transaction():
        _clear(db, offer)
        record(db, actor, f"Discarded the regrade of {offer.name}")


def _clear(db: Database, offer: Offer) -> None:
    for table in ("queue", "results"):
        db.run(f"DELETE FROM {table} WHERE is_preview = 1 AND {_OF_ASSIGNMENT}", offer.name)


def preview(db: Database, marks: Marks, offer: Offer) -> Preview | None:
    sql = f"SELECT count(*) FROM queue WHERE is_preview = 1 AND {_OF_ASSIGNMENT}"
    waiting = db.value(sql, offer.name)
    proposed = {a.id: a for a in submissions.of_class(db, offer.name, preview=True) if a.result}
    if not waiting and not proposed:
        return None
    changes = []
    if not waiting:
        now = submissions.of_class(db, offer.name)
        after = marks.of_class(offer, (proposed.get(each.id, each) for each in now), preview=True)
        before = {each.account.id: each.summary for each in marks.of_class(offer, now)}
        for new in after:
            old = before[new.account.id]
            if old and new.summary and (change := new.summary.change_from(old)):
                changes.append(change)
    return Preview(
        len(proposed),
        waiting,
        sum(each.is_fault for each in proposed.values()),
        bool({each.edition for each in proposed.values()} - {edition(offer.assignment)}),
        changes,
    )


def apply(db: Database, marks: Marks, offer: Offer, actor: str, digest: str) -> Preview:
    """`digest` is that of the preview which the instructor saw."""
    shown = preview(db, marks, offer)
    if not shown or shown.waiting or shown.is_outdated or shown.digest != digest:
        raise UserError("Nothing was applied, because the preview has changed. Look at it again.")
    with db.transaction():
        proposed = f"is_preview = 1 AND {_OF_ASSIGNMENT}"
        sql = f"UPDATE OR REPLACE results SET is_preview = 0 WHERE {proposed}"
        if db.run(sql, offer.name).rowcount != shown.done:
            raise UserError("Nothing was applied, because another regrade has been started.")
        summary = f"Applied the regrade of {offer.name}. Marks changed: {len(shown.changes)}"
        record(db, actor, summary, "\n".join(shown.changes))
    return shown
