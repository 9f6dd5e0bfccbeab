"""The course as its files stand now. An edit is noticed without a restart."""

import hashlib
import importlib
import math
import os
import statistics
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.course.assignment import Assignment, load_assignment
from autograder.course.folder import SETTINGS, Course, find_course
from autograder.errors import UserError
from autograder.policy import Policy, read_policy
from autograder.quiz.week import Week, load_week, week_names

CONTENT = (SETTINGS, "assignments", "solutions")


def edition(assignment: Assignment) -> str:
    """Changes with anything of the course's that a mark depends on."""
    prints = sorted(task.fingerprint for task in assignment.tasks)
    return hashlib.sha256(repr([prints, assignment.course.allow]).encode()).hexdigest()[:20]


def points_of(assignment: Assignment) -> dict[str, float]:
    return {task.name: task.exercise.points for task in assignment.tasks}


def stamp(root: Path, *names: str) -> list[tuple[object, ...]]:
    """Differs once any file in these has changed. Reading it takes about a millisecond."""
    paths = [os.fspath(root / name) for name in names]
    found: list[tuple[object, ...]] = []
    for path in paths:
        try:
            with os.scandir(path) as entries:
                paths += sorted(e.path for e in entries if not e.name.startswith((".", "__pyc")))
        except NotADirectoryError:
            found.append((path, *_state(path)))
        except OSError:
            continue
    return found


def _state(path: str) -> tuple[int, ...]:
    try:
        state = os.stat(path)  # noqa: PTH116
    except OSError:
        return ()
    return state.st_ctime_ns, state.st_size


def reopen(root: Path) -> Course:
    """The course, with whatever had been imported from it forgotten."""
    course = find_course(root)
    for name in [name for name in list(sys.modules) if name.split(".")[0] == course.package]:
        del sys.modules[name]
    importlib.invalidate_caches()
    return course


@dataclass(frozen=True)
class Offer:
    """An assignment with its rules."""

    assignment: Assignment
    policy: Policy

    @property
    def name(self) -> str:
        return self.assignment.name

    @property
    def title(self) -> str:
        return self.assignment.outline.title


class Catalogue:
    """A part that an edit has broken stays as it last loaded, and is listed in `faults`."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self._lock = threading.Lock()
        self._looked_at = 0.0
        self._content: object = None
        self._rules: object = None
        self._loaded: dict[tuple[str, str], Any] = {}
        self._faults: dict[tuple[str, str], str] = {}
        self._week_names: list[str] = []
        self.assignment_names: list[str] = []
        self.offers: dict[str, Offer] = {}
        self.refresh()
        for (kind, _), fault in self._faults.items():
            if kind == "policy":  # with no earlier rules to keep to, marks would be wrong
                raise UserError(fault)

    @property
    def faults(self) -> list[str]:
        return list(dict.fromkeys(self._faults.copy().values()))

    def fault_in(self, assignment: str) -> str | None:
        keys = [("settings", ""), ("assignment", assignment), ("policy", assignment)]
        return next(filter(None, map(self._faults.get, keys)), None)

    @property
    def weeks(self) -> dict[str, Week]:
        found = {name: self._loaded.get(("week", name)) for name in self._week_names}
        return {name: week for name, week in found.items() if week}

    def refresh(self, unless_within: float = 0) -> None:
        """Rules are looked at every time, and the content unless it was within so many seconds."""
        with self._lock:
            if time.monotonic() - self._looked_at >= unless_within:
                self._looked_at = time.monotonic()
                if self._content != (content := stamp(self.course.root, *CONTENT)):
                    self._load_content()
                    self._content, self._rules = content, None
            if self._rules != (rules := stamp(self.course.root, "policy")):
                self._load_rules()
                self._rules = rules

    def _load_content(self) -> None:
        self._faults = {}
        self.course = self._load("settings", "", reopen, self.course.root) or self.course
        self.assignment_names = self.course.assignment_names()
        self._week_names = week_names(self.course)
        for name in self.assignment_names:
            self._load("assignment", name, load_assignment, self.course, name)
        for name in self._week_names:
            self._load("week", name, load_week, self.course, name)

    def _load_rules(self) -> None:
        offers = []
        for name in self.assignment_names:
            if assignment := self._loaded.get(("assignment", name)):
                arguments = (self.course, name, points_of(assignment))
                if policy := self._load("policy", name, read_policy, *arguments):
                    offers.append(Offer(assignment, policy))
        self.offers = {offer.name: offer for offer in sorted(offers, key=self._place_in_term)}

    def _place_in_term(self, offer: Offer) -> tuple[float, float]:
        """By due date, and then as the weeks' FAQs come to it."""
        entries = (entry for week in self.weeks.values() for entry in week.entries)
        taught = [name.split("/")[0] for entry in entries for name in entry.exercises]
        mentions = [place for place, name in enumerate(taught) if name == offer.name]
        deadline = offer.policy.deadline
        return (
            deadline.due.timestamp() if deadline else math.inf,
            statistics.median(mentions) if mentions else math.inf,
        )

    def _load[T](
        self, kind: str, name: str, read: Callable[..., T], *arguments: object
    ) -> T | None:
        try:
            self._loaded[kind, name] = read(*arguments)
            self._faults.pop((kind, name), None)
        except (UserError, OSError) as error:
            self._faults[kind, name] = str(error)
        return self._loaded.get((kind, name))
