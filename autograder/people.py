"""Telling when a hand-in, a roster's row and a gradebook's row are the same student."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

# Each of these numbers students in its own way, so 1042 in one says nothing about 1042 elsewhere.
_LMS_NUMBERS = ("canvas", "moodle")
_PERSONAL = ("roster", "given", "login", "sis", "email", "nbgrader")


class Someone(Protocol):
    @property
    def student(self) -> str: ...
    @property
    def name(self) -> str | None: ...
    @property
    def ids(self) -> Mapping[str, str]: ...


@dataclass(frozen=True)
class Person:
    student: str
    name: str | None = None
    ids: Mapping[str, str] = field(default_factory=dict)

    @property
    def email(self) -> str:
        return self.ids.get("email", "")


def fold(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()


def known_as(who: Someone) -> set[str]:
    """Every id by which an instructor might name this student, folded."""
    return {fold(who.student), *(fold(who.ids[kind]) for kind in _PERSONAL if kind in who.ids)}


def _numbers(who: Someone) -> set[str]:
    return {f"{kind} {who.ids[kind]}" for kind in _LMS_NUMBERS if kind in who.ids}


def _own_id(who: Someone) -> set[str]:
    return {fold(who.ids.get("roster") or who.ids.get("given") or who.student)}


def _loosely(who: Someone) -> set[str]:
    """Spreadsheets drop the zeros from 0042, and files get named after the start of an email."""
    return {i.lstrip("0") if i.isdigit() else i.partition("@")[0] for i in known_as(who)}


def _names(who: Someone) -> set[str]:
    """The letters of the name, given names first or last: Canvas writes `okoyeada`."""
    written = who.name or re.sub(r"_\d+$", "", who.ids.get("given", who.student))
    words = [w for w in re.split(r"[\W_]+", fold(written)) if w][:10]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def match(
    sought: Sequence[Someone], among: Sequence[Someone], by_name: bool = False
) -> list[int | None]:
    """For each of `sought`, its index in `among`, or None unless exactly one fits.

    Surer evidence is tried first, and a guess never takes someone who is already matched.
    """
    found: list[int | None] = [None] * len(sought)
    sure: list[Callable[[Someone], set[str]]] = [_numbers, _own_id, known_as]
    for keys in [*sure, _loosely, *([_names] if by_name else [])]:
        index = defaultdict(list)
        for position, who in enumerate(among):
            for key in keys(who):
                index[key].append(position)
        taken = set() if keys in sure else set(found)
        # Moodle's numbers change with the assignment, so a mismatch in them proves nothing.
        decisive = ["canvas"] if keys in sure else ["canvas", "sis", "email"]
        claims = defaultdict(list)
        for position, who in enumerate(sought):
            if found[position] is None:
                fits = {other for key in keys(who) for other in index.get(key, [])[:2]}
                if len(fits) == 1 and not fits & taken:
                    claims[fits.pop()].append(position)
        for other, positions in claims.items():
            if keys in sure or len({min(_own_id(sought[p])) for p in positions}) == 1:
                for position in positions:
                    if not _differ(sought[position], among[other], decisive):
                        found[position] = other
    return found


def _differ(one: Someone, other: Someone, kinds: Sequence[str]) -> bool:
    return any(
        len({fold(who.ids[kind]).lstrip("0") for who in (one, other) if kind in who.ids}) > 1
        for kind in kinds
    )
