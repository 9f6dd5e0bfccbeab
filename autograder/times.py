"""Dates and times as LMSs write them and people type them."""

import re
from contextlib import suppress
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

lazy from dateutil import parser, tz

_NAMED_ZONE = re.compile(r"\s([A-Za-z_]+(?:/[\w+-]+)+)$")
_DAY_OR_MONTH_FIRST = re.compile(r"(?<![\d:./-])(\d\d?)[./-](\d\d?)[./-]\d{2,4}\b")
# Parts that the text leaves out are taken from these, so two readings show which are missing.
_END_OF_DAY, _OTHER_DAY = datetime(2000, 1, 1, 23, 59, 59), datetime(2004, 3, 2)


def parse_time(text: str) -> datetime:
    """A date alone means the end of that day. Raises ValueError, with the reason, if in doubt."""
    text = text.strip()
    if named := _NAMED_ZONE.search(text):
        return parse_time(text[: named.start()]).replace(tzinfo=find_zone(named[1]))
    if ":" in text:
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    if short := _DAY_OR_MONTH_FIRST.search(text):
        first, second = map(int, short.groups())
        if first != second and max(first, second) <= 12:
            raise ValueError(f"{text!r} could have the day or the month first")
    try:
        late, early = (
            parser.parse(text, default=d, tzinfos=_zone) for d in (_END_OF_DAY, _OTHER_DAY)
        )
    except (parser.ParserError, OverflowError) as error:
        raise ValueError(f"{text!r} is not a date") from error
    if late.date() != early.date():
        raise ValueError(f"{text!r} needs a year, a month and a day")
    return early if late.hour == early.hour else late


def find_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        raise ValueError(f"{name!r} is not a time zone such as 'Europe/London'") from error


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is not None:
        return tz.tzoffset(name, offset)
    if name:
        raise ValueError(f"the time zone {name!r} means different things in different countries")
    return None
