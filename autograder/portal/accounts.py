"""Accounts, their tokens and their browser sessions. Only hashes of the last two are stored."""

import hashlib
import json
import secrets
import time
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from autograder.people import Person, Someone, fold
from autograder.portal.actions import record
from autograder.portal.database import Database

Role = Literal["student", "instructor"]
SESSION_LIFE = timedelta(days=30)
_SESSIONS_PER_TOKEN = 20


@dataclass(frozen=True, kw_only=True)
class Account(Person):
    id: int
    role: Role

    @property
    def label(self) -> str:
        return f"{self.name} ({self.student})" if self.name else self.student


def _select(db: Database, clauses: str, *parameters: object) -> list[Account]:
    rows = db.rows(f"SELECT id, role, login, name, ids FROM accounts {clauses}", *parameters)
    return [
        Account(login, name, json.loads(ids), id=number, role=role)
        for number, role, login, name, ids in rows
    ]


def _one(db: Database, clauses: str, *parameters: object) -> Account | None:
    return next(iter(_select(db, clauses, *parameters)), None)


def students(db: Database) -> list[Account]:
    return _select(db, "WHERE role = 'student' ORDER BY folded")


def by_id(db: Database, number: int) -> Account:
    return _select(db, "WHERE id = ?", number)[0]


def by_login(db: Database, role: Role, login: str) -> Account | None:
    return _one(db, "WHERE role = ? AND folded = ?", role, fold(login))


def has_any(db: Database, role: Role) -> bool:
    return bool(db.value("SELECT 1 FROM accounts WHERE role = ? LIMIT 1", role))


def save(db: Database, role: Role, who: Someone) -> Account:
    """Add this person, or bring their name and ids up to date."""
    with db.transaction():
        number = db.value(
            """INSERT INTO accounts (role, folded, login, name, ids) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE
            SET name = coalesce(excluded.name, name), ids = json_patch(ids, excluded.ids)
            RETURNING id""",
            *(role, fold(who.student), who.student, who.name, json.dumps(dict(who.ids))),
        )
        return by_id(db, number)


def _hash(secret: str) -> str:
    """These secrets are long and random, so a slow or salted hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(db: Database, account: Account) -> str:
    token = "t" + secrets.token_hex(20)  # with a letter first, no spreadsheet reads a number
    db.write("INSERT INTO tokens (hash, account) VALUES (?, ?)", _hash(token), account.id)
    return token


def by_token(db: Database, token: str) -> Account | None:
    return _one(db, "JOIN tokens ON account = id WHERE hash = ? AND NOT is_revoked", _hash(token))


def was_issued(db: Database, token: str) -> bool:
    return bool(db.value("SELECT 1 FROM tokens WHERE hash = ?", _hash(token)))


def with_working_links(db: Database) -> set[int]:
    return {number for (number,) in db.rows("SELECT account FROM tokens WHERE NOT is_revoked")}


def revoke(db: Database, account: Account, actor: str) -> None:
    """End all of the account's links, and the sessions that were opened with them."""
    with db.transaction():
        db.run("UPDATE tokens SET is_revoked = 1 WHERE account = ?", account.id)
        record(db, actor, f"Revoked the links of {account.role} {account.student}")


def open_session(db: Database, token: str) -> str:
    secret, expiry = secrets.token_hex(20), time.time() + SESSION_LIFE.total_seconds()
    with db.transaction():
        db.run("INSERT INTO sessions VALUES (?, ?, ?)", _hash(secret), _hash(token), expiry)
        db.run(
            """DELETE FROM sessions WHERE hash IN (SELECT hash FROM sessions WHERE token = ?
            ORDER BY expires_at DESC LIMIT -1 OFFSET ?)""",
            *(_hash(token), _SESSIONS_PER_TOKEN),
        )
    return secret


def by_session(db: Database, secret: str) -> Account | None:
    return _one(
        db,
        """JOIN tokens ON account = id JOIN sessions ON token = tokens.hash
        WHERE sessions.hash = ? AND expires_at > ? AND NOT is_revoked""",
        *(_hash(secret), time.time()),
    )


def close_session(db: Database, secret: str) -> None:
    db.write("DELETE FROM sessions WHERE hash = ?", _hash(secret))
