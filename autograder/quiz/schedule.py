"""Which question comes next. templates/quiz/schedule.js makes the same choices in the browser.

An attempt asks each family once. It asks it once more if it is missed, and once more if it stood
missed when the attempt began. The numbers depend only on the student, the attempt and how often
the family has come up in it.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.quiz.family import Family
from autograder.quiz.variant import Variant
from autograder.quiz.week import Week

GAP = 3  # other questions between a miss and its return


@dataclass(frozen=True)
class Answered:
    attempt: int
    family: str
    variant: str
    right: bool


@dataclass(frozen=True)
class TopicProgress:
    topic: str
    asked: int
    right: int
    to_review: bool


def _rank(*parts: object) -> int:
    """FNV-1a with a final mix: a hash that a page can compute without a secure context."""
    value = 0x811C9DC5
    for byte in "\n".join(map(str, parts)).encode(errors="replace"):
        value = (value ^ byte) * 0x01000193 & 0xFFFFFFFF
    value = (value ^ value >> 16) * 0x85EBCA6B & 0xFFFFFFFF
    return value ^ value >> 13


def stride(family: Family) -> int:
    """How far each attempt moves through the variants: past the repeats, yet reaching them all."""
    return next(step for step in itertools.count(3) if math.gcd(step, len(family.variants)) == 1)


def next_family(week: Week, student: str, attempt: int, log: Sequence[Answered]) -> Family | None:
    """None once the attempt is complete."""
    stood_right = {a.family: a.right for a in log if a.attempt < attempt}
    current = [a for a in log if a.attempt == attempt]
    fresh, again = [], []
    for name in sorted(week.families, key=lambda name: _rank(student, attempt, name)):
        places = [place for place, a in enumerate(current) if a.family == name]
        missed = any(not current[place].right for place in places)
        if not places:
            fresh.append(name)
        elif len(places) < 1 + missed + (not stood_right.get(name, True)):
            again.append((places[-1], name))
    if again and (not fresh or len(current) - min(again)[0] > GAP):
        return week.families[min(again)[1]]
    return week.families[fresh[0]] if fresh else None


def next_variant(family: Family, student: str, attempt: int, log: Sequence[Answered]) -> Variant:
    order = sorted(family.variants, key=lambda variant: _rank(student, variant.id))
    asked = sum(a.attempt == attempt and a.family == family.name for a in log)
    return order[((attempt - 1) * stride(family) + asked) % len(order)]


def current_attempt(week: Week, student: str, log: Sequence[Answered]) -> int:
    """The latest attempt if it is unfinished, else the one after."""
    latest = max((a.attempt for a in log), default=1)
    return latest if next_family(week, student, latest, log) else latest + 1


def topic_progress(week: Week, log: Sequence[Answered]) -> list[TopicProgress]:
    by_topic: dict[str, list[Answered]] = {week.topic(name): [] for name in week.families}
    for answered in log:
        if answered.family in week.families:
            by_topic[week.topic(answered.family)].append(answered)
    return [
        TopicProgress(
            topic,
            asked=len(answers),
            right=sum(a.right for a in answers),
            to_review=not all({a.family: a.right for a in answers}.values()),
        )
        for topic, answers in by_topic.items()
    ]
