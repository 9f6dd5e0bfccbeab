"""The list of a course's students: `student,name,email`, or a roster or gradebook from an LMS."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from autograder.errors import UserError
from autograder.people import Person, fold, match
from autograder.submission.model import HandIn
from autograder.submission.names import safe_id
from autograder.tables import File, Row, Table, read_table
from autograder.times import parse_time

_LOGIN = ("username", "sisloginid", "loginid", "login", "netid", "userid")
_SIS = ("studentid", "sisuserid", "sisid", "sid", "idnumber", "studentnumber")
_EMAIL = ("email", "emailaddress", "mail")
_NAME = ("name", "fullname", "studentname")
_FIRST, _LAST = ("firstname", "givenname"), ("lastname", "surname", "familyname")
_IDENTIFYING = {"student", "id", "identifier", *_LOGIN, *_SIS, *_EMAIL}
_STAFF = re.compile(r"ta|.*(teach|instructor|grader|reader|observer|designer|manager).*")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Enrolled(Person):
    submitted_at: datetime | None = None  # Moodle's worksheet has the times that its zip lacks.


def read_roster(path: File) -> list[Enrolled]:
    """The students in file order. Ids are safe file names, unique in any letter case."""
    table = read_table(path, lambda keys: bool(keys & _IDENTIFYING), "student, name and email")
    people: dict[str, tuple[Row, Enrolled]] = {}
    for row in table.rows:
        if person := person_in(table, row):
            first_row, first = people.setdefault(fold(person.student), (row, person))
            if first != person:  # The same student may be listed once for each section.
                raise table.error(
                    row, f"the id {person.student!r} is also on line {first_row.line}."
                )
    if not people:
        raise UserError(f"{path} lists no students.")
    return [person for _, person in people.values()]


def is_canvas(keys: set[str]) -> bool:
    return {"id", "section"} <= keys and bool(keys & {"student", "lastname"})


def person_in(table: Table, row: Row) -> Enrolled | None:
    """The student in a row, or None for staff and for Canvas's other rows."""
    if _STAFF.fullmatch(row.get("role", "roles").casefold()):
        return None
    ids = {"login": row.get(*_LOGIN), "sis": row.get(*_SIS), "email": row.get(*_EMAIL)}
    name = row.get(*_NAME) or f"{row.get(*_FIRST)} {row.get(*_LAST)}".strip()
    own = row.get("student", "id")
    if is_canvas(set(table.columns)) and table.columns.keys().isdisjoint(_NAME):
        name = name or " ".join(reversed(row.get("student").split(", ", 1)))
        ids["canvas"], own = row.get("id").removesuffix(".0"), ""
        if fold(name) in ("", "points possible") and not ids["canvas"]:
            return None
        if fold(name) == "test student" and not ids["sis"]:
            return None
    elif not name and " " in own and (row.get("id") or any(ids.values())):
        name, own = own, row.get("id")  # Here `Student` holds the name.
    if participant := re.fullmatch(r"\D+(\d+)", row.get("identifier")):
        ids["moodle"] = participant[1]
    ids = {kind: value for kind, value in ids.items() if value}
    student = own or next(iter(ids.values()), row.get("identifier"))
    if not student:
        raise table.error(row, "this row has no student id.")
    if _ROUNDED.fullmatch(student):
        raise table.error(
            row, f"a spreadsheet has rounded the id to {student}. Format that column as text."
        )
    if safe_id(student) != student:
        ids["given"] = student
    return Enrolled(safe_id(student), name or None, ids, _handed_in_at(row))


def _handed_in_at(row: Row) -> datetime | None:
    if text := row.get("submittedat", "lastmodifiedsubmission"):
        with suppress(ValueError):  # The policy reports a time that it needs and does not have.
            return parse_time(text)
    return None


@dataclass(frozen=True)
class Attendance:
    hand_ins: list[HandIn]  # all of them, with what the roster adds
    absent: list[Enrolled]  # handed in nothing
    strangers: list[str]  # hand-ins that match nobody, or more than one


def take_attendance(hand_ins: Sequence[HandIn], roster: Sequence[Enrolled]) -> Attendance:
    found = match(hand_ins, roster, by_name=True)
    pairs = list(zip(hand_ins, found, strict=True))
    present = {index for hand_in, index in pairs if hand_in.entries}
    return Attendance(
        [h if index is None else _identified(h, roster[index]) for h, index in pairs],
        [person for index, person in enumerate(roster) if index not in present],
        [hand_in.student for hand_in, index in pairs if index is None],
    )


def _identified(hand_in: HandIn, person: Enrolled) -> HandIn:
    same_assignment = person.ids.get("moodle") in (None, hand_in.ids.get("moodle"))
    return replace(
        hand_in,
        name=hand_in.name or person.name,
        ids={**person.ids, "roster": person.student, **hand_in.ids},
        submitted_at=hand_in.submitted_at or (person.submitted_at if same_assignment else None),
    )
