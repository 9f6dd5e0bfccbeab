"""From the grader's marks to the marks that count. Nothing here reads a file or the clock."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta, tzinfo

from autograder.people import Someone, fold, known_as

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Deadline:
    due: datetime
    closes: datetime | None = None  # later work earns nothing
    late_percent_per_day: float = 0
    grace_minutes: float = 0

    def days_late(self, at: datetime) -> int:
        """Days begun since the due time and its grace."""
        late = _after(self.due, at) - timedelta(minutes=self.grace_minutes)
        return max(0, math.ceil(late / _DAY))

    def is_closed(self, at: datetime) -> bool:
        if self.closes is None or not self.days_late(at):
            return False
        return _after(self.closes, at) > timedelta()

    def percent_lost(self, at: datetime) -> float:
        return (
            100 if self.is_closed(at) else min(100, self.days_late(at) * self.late_percent_per_day)
        )


def _after(limit: datetime, at: datetime) -> timedelta:
    """Work due at 23:59 is on time until 23:59:59."""
    return at.astimezone(UTC).replace(second=0, microsecond=0) - limit.astimezone(UTC)


@dataclass(frozen=True)
class Extension:
    line: int
    student: str
    due: datetime
    reason: str


@dataclass(frozen=True)
class Override:
    line: int
    student: str
    exercise: str  # "" for the whole assignment
    score: float | None  # None withdraws an earlier override
    reason: str


@dataclass(frozen=True)
class Mark:
    score: float  # the one that counts
    scores: Mapping[str, float]  # by exercise, after overrides and before the late penalty
    late_penalty: float = 0  # in points
    days_late: int = 0
    overridden: tuple[str, ...] = ()  # exercises, and "" for the whole assignment
    notes: tuple[str, ...] = ()  # why it differs from the grader's mark, for the student
    time_unknown: bool = False  # a late penalty may be owed, but the hand-in has no time


def student_key(student: str) -> str:
    """A spreadsheet that saves the file turns 0042 into 42."""
    return student.lstrip("0") if student.isdigit() else fold(student)


def _keys(who: Someone | str) -> set[str]:
    return {student_key(each) for each in ([who] if isinstance(who, str) else known_as(who))}


@dataclass(frozen=True)
class Policy:
    """One assignment's rules. Of two rows about the same thing, the later one counts."""

    zone: tzinfo = UTC  # of times that name none
    deadline: Deadline | None = None
    extensions: Mapping[str, Sequence[Extension]] = field(default_factory=dict)  # by student_key
    overrides: Mapping[str, Sequence[Override]] = field(default_factory=dict)

    def deadline_for(self, who: Someone | str) -> Deadline | None:
        """An extension never makes a deadline earlier."""
        granted = [row for key in _keys(who) for row in self.extensions.get(key, [])]
        if self.deadline is None or not granted:
            return self.deadline
        due = max(self.deadline.due, max(granted, key=lambda row: row.line).due)
        closes = self.deadline.closes
        return replace(self.deadline, due=due, closes=closes and max(closes, due))

    def overrides_for(self, who: Someone | str) -> dict[str, Override]:
        rows = [row for key in _keys(who) for row in self.overrides.get(key, [])]
        latest = {row.exercise: row for row in sorted(rows, key=lambda row: row.line)}
        return {exercise: row for exercise, row in latest.items() if row.score is not None}

    def unknown_students(self, everyone: Iterable[Someone | str]) -> list[str]:
        """Ids in the extensions and overrides that are none of these students'."""
        known = {key for who in everyone for key in _keys(who)}
        named: dict[str, Sequence[Extension | Override]] = {**self.extensions, **self.overrides}
        return sorted(rows[0].student for key, rows in named.items() if key not in known)

    def mark(
        self, who: Someone | str, scores: Mapping[str, float], submitted_at: datetime | None
    ) -> Mark:
        """Exercises are overridden first, then lateness is charged. A total override is final."""
        overrides = self.overrides_for(who)
        given = {name: row.score for name, row in overrides.items() if row.score is not None}
        notes = [
            f"Your instructor set {name or 'the total'} to {score:g}: {overrides[name].reason}"
            for name, score in given.items()
        ]
        final = {name: given.get(name, score) for name, score in scores.items()}
        earned = sum(final.values())
        mark = Mark(given.get("", round(earned, 6)), final, 0, 0, tuple(given), tuple(notes))
        deadline = self.deadline_for(who)
        if deadline is None or "" in given:
            return mark
        if submitted_at is None:
            return replace(
                mark, time_unknown=bool(deadline.late_percent_per_day or deadline.closes)
            )
        at = submitted_at.replace(tzinfo=submitted_at.tzinfo or self.zone)
        days, percent = deadline.days_late(at), deadline.percent_lost(at)
        penalty = min(earned, round(earned * percent / 100, 2)) if percent < 100 else earned
        if deadline != self.deadline:
            notes.append(f"You have an extension until {self.show(deadline.due)}.")
        if days:
            when = f"{days} day{'s' * (days > 1)} late"
            when = "after the assignment closed" if deadline.is_closed(at) else when
            cost = f"{percent:g}% of {earned:g} points is taken off" if percent else "no penalty"
            notes.append(f"Handed in on {self.show(at)}, {when}: {cost}.")
        return replace(
            mark,
            score=round(earned - penalty, 6),
            late_penalty=penalty,
            days_late=days,
            notes=tuple(notes),
        )

    def show(self, time: datetime) -> str:
        local = time.astimezone(self.zone)
        return f"{local.day} {local:%B %Y, %H:%M %Z}"
