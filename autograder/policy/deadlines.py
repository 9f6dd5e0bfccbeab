"""`policy/deadlines.toml`: the time zone, and one table for each assignment that has a due date."""

from datetime import UTC, date, datetime, tzinfo
from pathlib import Path
from typing import Any

from autograder.course.folder import Course, read_toml
from autograder.errors import UserError
from autograder.policy.rules import Deadline
from autograder.times import find_zone, parse_time

FORMAT = 1
_TIMES = ("due", "closes")
_MOST = {"late_percent_per_day": 100, "grace_minutes": 7 * 24 * 60}


def deadlines_path(course: Course) -> Path:
    return course.root / "policy" / "deadlines.toml"


def read_deadlines(course: Course) -> tuple[tzinfo, dict[str, Deadline]]:
    path = deadlines_path(course)
    if not path.exists():
        return UTC, {}
    tables = dict.fromkeys(course.assignment_names(), dict)
    settings = read_toml(path, {"format": int, "timezone": str, **tables})
    if settings.get("format", FORMAT) > FORMAT:
        raise UserError(f"{path} is from a newer ml-autograder. Upgrade to use this course.")
    names = [name for name in tables if name in settings]
    if names and "timezone" not in settings:
        raise UserError(f'{path}: begin with a time zone, such as timezone = "Europe/London".')
    place = "timezone"
    try:
        zone = find_zone(settings["timezone"]) if "timezone" in settings else UTC
        deadlines = {}
        for name in names:
            place = f"[{name}]"
            deadlines[name] = _deadline(settings[name], zone)
    except ValueError as error:
        raise UserError(f"{path}, {place}: {error}.") from error
    return zone, deadlines


def read_time(value: object, zone: tzinfo) -> datetime:
    """Raises ValueError, with the reason and the remedy."""
    try:
        time = parse_time(value.isoformat() if isinstance(value, date) else str(value))
        if not 2000 <= time.year < 2200:
            raise ValueError(f"{value!r} is in the year {time.year}")
    except ValueError as error:
        raise ValueError(f"{error}. Write it like 2026-02-01 23:59") from error
    return time.replace(tzinfo=time.tzinfo or zone)


def _deadline(table: dict[str, Any], zone: tzinfo) -> Deadline:
    for key, value in table.items():
        if key not in (*_TIMES, *_MOST):
            raise ValueError(f"unknown setting {key!r}. Use one of: {', '.join([*_TIMES, *_MOST])}")
        if key in _MOST and not (type(value) in (int, float) and 0 <= value <= _MOST[key]):
            raise ValueError(f"{key} = {value!r} should be a number from 0 to {_MOST[key]}")
    if "due" not in table:
        raise ValueError('the due date is missing. Add due = "2026-02-01 23:59"')
    times: dict[str, Any] = {key: read_time(table[key], zone) for key in _TIMES if key in table}
    deadline = Deadline(**table | times)
    if deadline.closes and deadline.closes < deadline.due:
        raise ValueError("it closes before it is due")
    return deadline
