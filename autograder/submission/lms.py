"""The layouts in which an LMS, or nbgrader, hands over a class's files.

Each reader takes a folder's entries. It returns the hand-ins that it recognises and the entries
that it does not, or None if the folder is not in its layout.
"""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

lazy import yaml

from autograder.errors import UserError
from autograder.submission import limits
from autograder.submission.entries import children, read_entry
from autograder.submission.model import Entry, HandIn, Unreadable
from autograder.text import decode
from autograder.times import parse_time

Found = tuple[list[HandIn], list[Entry]] | None

_CANVAS_FILE = r"(?:(?P<upload>[1-9]\d{0,19})_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
_CANVAS_ANONYMOUS = re.compile(
    rf"(?P<late>LATE_|late_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_{_CANVAS_FILE}"
)
_CANVAS = re.compile(
    rf"(?P<name>[^A-Z\s.]*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_{_CANVAS_FILE}"
)
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(
    r"(?P<who>.+?)_attempt_(?P<stamp>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
_RECEIPT_NAME = re.compile(r"[^:\n]+: *(?P<name>.*) \((?P<login>[^()\n]+)\) *$", re.MULTILINE)
_RECEIPT_FILE = re.compile(r"^\s*Original filename: (.+)\n\s*Filename: (.+)$", re.MULTILINE)
_GRADESCOPE_LIST = "submission_metadata.yml"
_TIMESTAMP = "timestamp.txt"

_Matches = dict[str, list[tuple[re.Match[str], Entry]]]


def _group(entries: list[Entry], by: str, *forms: re.Pattern[str]) -> tuple[_Matches, list[Entry]]:
    groups: _Matches = defaultdict(list)
    others = []
    for entry in entries:
        if match := next(filter(None, (form.fullmatch(entry.name) for form in forms)), None):
            groups[match[by]].append((match, entry))
        else:
            others.append(entry)
    return groups, others


def canvas(entries: list[Entry]) -> Found:
    groups, others = _group(entries, "id", _CANVAS_ANONYMOUS, _CANVAS)
    if len(others) * 2 > len(entries) or not groups or not _plausibly_canvas(groups):
        return None
    hand_ins = []
    for user, group in groups.items():
        group.sort(key=lambda pair: int(pair[0]["upload"] or 0))
        first = group[0][0]
        hand_ins.append(
            HandIn(
                f"{first['name']}_{user}",
                tuple(replace(entry, name=m["file"] or m["typed"]) for m, entry in group),
                ids={"canvas" if first.re is _CANVAS else "canvas_anonymous": user},
                marked_late=any(m["late"] for m, _ in group),
                in_upload_order=True,
            )
        )
    return hand_ins, others


def _plausibly_canvas(groups: _Matches) -> bool:
    """Plain names such as `hw_1_2041_ada.py` have the form too, and must not be merged."""
    for user, group in groups.items():
        uploads = {m["upload"] or m["typed"] for m, _ in group}
        if len(uploads) < len(group) or len({m["name"] for m, _ in group}) > 1:
            return False
        if len(groups) == 1 and len(group) > (1 if len(user) < 3 else 4):
            return False
    return True


def moodle(entries: list[Entry]) -> Found:
    groups, others = _group(entries, "id", _MOODLE)
    hand_ins = [
        HandIn(
            f"{group[0][0]['name']}_{participant}",
            tuple(replace(entry, name=m["file"]) for m, entry in group),
            name=group[0][0]["name"],
            ids={"moodle": participant, "moodle_prefix": _moodle_prefix(*group[0])},
        )
        for participant, group in groups.items()
    ]
    return (hand_ins, others) if hand_ins else None


def _moodle_prefix(match: re.Match[str], entry: Entry) -> str:
    """Feedback files must be named as this version of Moodle names what it sends."""
    return entry.name[: match.start("file")] + ("/" if entry.kind == "folder" else "")


def blackboard(entries: list[Entry]) -> Found:
    groups, others = _group(entries, "who", _BLACKBOARD)
    hand_ins = []
    for who, group in groups.items():
        stamps = {m["stamp"] for m, _ in group}
        stamp = max(stamps)
        latest = [(m, entry) for m, entry in group if m["stamp"] == stamp]
        receipt = "".join(_small_text(entry) for m, entry in latest if not m["file"])
        person = _RECEIPT_NAME.match(receipt)
        login = person["login"] if person else who.rpartition("_")[2]
        original = {stored: given for given, stored in _RECEIPT_FILE.findall(receipt)}
        files = [replace(e, name=original.get(e.name) or m["file"]) for m, e in latest if m["file"]]
        several = f"This is the latest of {len(stamps)} attempts."
        hand_ins.append(
            HandIn(
                login,
                tuple(files),
                remarks=(several,) if len(stamps) > 1 else (),
                name=person["name"] if person else None,
                ids={"login": login},
                submitted_at=_time(stamp.replace("-", "")),
            )
        )
    return (hand_ins, others) if hand_ins else None


def gradescope(entries: list[Entry]) -> Found:
    by_name = {entry.name: entry for entry in entries}
    listing = by_name.pop(_GRADESCOPE_LIST, None)
    if listing is None or listing.kind != "file":
        return None
    attempts: dict[str, list[HandIn]] = defaultdict(list)
    try:
        for folder, record in _read_yaml(listing).items():
            entry = by_name.pop(folder, None)
            for person in record.get(":submitters") or [{}]:
                name, sis, email = (_scalar(person, key) for key in (":name", ":sid", ":email"))
                ids = {"gradescope": folder, "sis": sis, "email": email}
                hand_in = HandIn(
                    sis or email or name or folder,
                    (replace(entry, name="") if entry.kind == "folder" else entry,)
                    if entry
                    else (),
                    problem=None if entry else f"The export lists {folder} but does not hold it.",
                    name=name or None,
                    ids={kind: value for kind, value in ids.items() if value},
                    submitted_at=_time(_scalar(record, ":created_at")),
                )
                attempts[email or sis or f"{folder}/{name}"].append(hand_in)
    except (AttributeError, TypeError) as error:
        raise UserError(f"{_GRADESCOPE_LIST} is not as Gradescope writes it.") from error
    latest = [
        max(group, key=lambda h: h.submitted_at.timestamp() if h.submitted_at else 0)
        for group in attempts.values()
    ]
    return latest, list(by_name.values())


def nbgrader(entries: list[Entry], assignment: str, in_submitted: bool) -> Found:
    """`<student>/<assignment>/`. nbgrader may know a course's only assignment by another name."""
    students: dict[str, dict[str, Entry]] = {}
    others = []
    for entry in entries:
        inside = _listing(entry)
        if inside and all(child.kind == "folder" for child in inside.values()):
            students[entry.name] = inside
        else:
            others.append(entry)
    folders = [folder for inside in students.values() for folder in inside.values()]
    if len(students) < len(others) or not folders:
        return None
    names = {folder.name for folder in folders}
    same = {name for name in names if name.casefold() == assignment.casefold()}
    if not (in_submitted and same) and not any(_TIMESTAMP in _listing(f) for f in folders):
        return None
    if not same and len(names) > 1:
        raise UserError(
            f"This nbgrader folder holds the assignments {', '.join(sorted(names)[:10])}, and "
            f"none is {assignment!r}. Give the assignment the same name in nbgrader."
        )
    hand_ins = []
    for student, inside in students.items():
        hand_in = HandIn(student, ids={"nbgrader": student})
        if name := min(inside.keys() & (same or names), default=None):
            stamp = _listing(inside[name]).get(_TIMESTAMP)
            time = _time(_small_text(stamp)) if stamp else None
            time = time.replace(tzinfo=time.tzinfo or UTC) if time else None
            hand_in = replace(hand_in, entries=(replace(inside[name], name=""),), submitted_at=time)
        else:
            hand_in = replace(hand_in, problem=f"Nothing was handed in for {assignment}.")
        hand_ins.append(hand_in)
    return hand_ins, others


def _listing(entry: Entry) -> dict[str, Entry]:
    try:
        return {child.name: child for child in children(entry)} if entry.kind == "folder" else {}
    except OSError:
        return {}  # Reading the hand-in meets the same error, and reports it.


def _small_text(entry: Entry) -> str:
    try:
        return decode(read_entry(entry, limits.MB)) if entry.kind == "file" else ""
    except Unreadable:
        return ""


def _time(text: str) -> datetime | None:
    try:
        return parse_time(text)
    except ValueError:
        return None


def _read_yaml(entry: Entry) -> Any:
    # The base loader builds only text, lists and mappings, so the id 0042 keeps its zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        return yaml.load(read_entry(entry, 1000 * limits.MB), loader)
    except (yaml.YAMLError, Unreadable) as error:
        raise UserError(f"{entry.name} is damaged. Download the export again. {error}") from error


def _scalar(record: Any, key: str) -> str:
    value: str = record.get(key, "").strip()
    return "" if value in ("~", "null") else value
