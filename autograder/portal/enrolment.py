"""Importing a roster. The file of links that this writes is the only copy of their tokens."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from autograder.errors import UserError
from autograder.files import write_atomically
from autograder.people import Person, fold, match
from autograder.portal import accounts
from autograder.portal.accounts import Account
from autograder.portal.actions import COMMAND_LINE, record
from autograder.portal.address import USUAL_URL, base_url, sign_in_link
from autograder.portal.database import Database
from autograder.roster import read_roster
from autograder.tables import as_text, read_table, to_csv


@dataclass
class Enrolment:
    added: int = 0
    kept: int = 0
    relinked: list[str] = field(default_factory=list)  # their earlier link is in no known file
    unrevoked: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    unlisted: list[str] = field(default_factory=list)  # enrolled, but not on this roster
    set_aside: Path | None = None


def import_roster(db: Database, roster: Path, out: Path) -> Enrolment:
    people, out, done = read_roster(roster), out.resolve(), Enrolment()
    in_out = _tokens_to_carry_over(out, roster)
    with db.transaction():
        enrolled, linked = accounts.students(db), accounts.with_working_links(db)
        tokens, known = _by_account(db, in_out), _by_account(db, _tokens_last_written(db))
        listed = []
        for person, before in zip(people, _recognise(people, enrolled), strict=True):
            account = accounts.save(
                db, "student", replace(person, student=(before or person).student)
            )
            listed.append(account)
            done.added, done.kept = done.added + (not before), done.kept + bool(before)
            if fold(account.student) != fold(person.student):
                done.renamed.append(f"{person.student} is {account.student}")
            if not (token := tokens.get(account.id) or known.get(account.id)):
                token = accounts.issue_token(db, account)
                if before:
                    (done.relinked if before.id in linked else done.unrevoked).append(
                        before.student
                    )
            tokens[account.id] = token
        on_roster = {account.id for account in listed}
        others = [account for account in enrolled if account.id not in on_roster]
        done.unlisted = [account.student for account in others if account.id in linked]
        if not all(accounts.was_issued(db, token) for token in in_out):
            done.set_aside = _set_aside(out)  # it may be another course's only copy
        db.remember("links_file", str(out))
        record(db, COMMAND_LINE, f"Imported {roster.name}: {done.added} new of {len(people)}")
        rows = [(each, tokens[each.id]) for each in [*listed, *others] if each.id in tokens]
        _write_links(out, rows, base_url(db))
    return done


def correct_links(db: Database) -> Path | None:
    """Links that were written before the portal had an address get it. Returns their file."""
    path = Path(db.setting("links_file"))
    old, new = (sign_in_link(base, "").encode() for base in (USUAL_URL, base_url(db)))
    with suppress(OSError):
        if old != new and old in (content := path.read_bytes()):
            _write_privately(path, content.replace(old, new))
            return path
    return None


def _recognise(people: Sequence[Person], enrolled: Sequence[Account]) -> list[Account | None]:
    """By id or, when a roster comes from another system, by another id together with the name."""
    unclaimed = {fold(account.student): account for account in enrolled}
    found = [unclaimed.pop(fold(person.student), None) for person in people]
    strangers = [place for place, account in enumerate(found) if account is None]
    rest = list(unclaimed.values())
    fits = match([people[place] for place in strangers], rest)
    for place, index in zip(strangers, fits, strict=True):
        if index is not None and _name(people[place]) == _name(rest[index]):
            found[place] = unclaimed.pop(fold(rest[index].student), None)
    return found


def _name(person: Person) -> list[str]:
    return sorted(fold(person.name or "").replace(",", " ").split())


def _read_tokens(path: Path) -> list[str]:
    table = read_table(path, lambda keys: {"student", "token"} <= keys, "student and token")
    return [token for row in table.rows if (token := row.get("token"))]


def _tokens_to_carry_over(out: Path, roster: Path) -> list[str]:
    if not out.exists() or (out.is_file() and not out.stat().st_size):
        return []
    if out.is_file() and not out.samefile(roster):
        with suppress(UserError):
            return _read_tokens(out)
    raise UserError(f"{out} is not an earlier file of links, so it stays. Give another --out.")


def _tokens_last_written(db: Database) -> list[str]:
    with suppress(UserError, OSError):
        return _read_tokens(Path(db.setting("links_file")))
    return []


def _by_account(db: Database, tokens: Sequence[str]) -> dict[int, str]:
    return {account.id: token for token in tokens if (account := accounts.by_token(db, token))}


def _set_aside(path: Path) -> Path:
    places = (path.with_stem(f"{path.stem}-old-{number}") for number in count(1))
    return path.rename(next(place for place in places if not place.exists()))


def _write_links(out: Path, rows: Sequence[tuple[Account, str]], base: str) -> None:
    cells = [
        [
            as_text(cell)
            for cell in (a.student, token, sign_in_link(base, token), a.name or "", a.email)
        ]
        for a, token in rows
    ]
    _write_privately(out, to_csv([["student", "token", "link", "name", "email"], *cells]))


def _write_privately(path: Path, content: str | bytes) -> None:
    usual = os.umask(0o077)
    try:
        write_atomically(path, content)
    finally:
        os.umask(usual)
