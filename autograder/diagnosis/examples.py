"""Finds the smallest unscored case that a solution gets wrong."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from autograder.cases.drawing import draw_cases, reading_effort, shrink
from autograder.cases.store import StoredSuite
from autograder.course.exercise import Exercise, regimes
from autograder.diagnosis.evidence import Evidence, Trial
from autograder.sandbox import limits
from autograder.verdict.criteria import Case, leaves
from autograder.verdict.plain import dumps

SHRINK_CALLS = 24
HAND_SIZE = (8, 4)  # rows and columns
_CONFIRMATIONS = 8
_MAX_CONFIRMED = 2000  # entries; a larger case is there to test speed
_FURTHER = 16


@cache
def _effort(case: Case) -> float:
    """A single row is quick to read, but hides what a mistake has to do with the rows."""
    is_one_row = any(np.ndim(leaf) and len(leaf) == 1 for leaf in leaves(case.arguments)[:1])
    return reading_effort(case) + 20 * is_one_row


def _kind(trial: Trial) -> tuple[object, ...]:
    crash = trial.crash
    return (crash.kind, crash.line, re.sub(r"[\W\d]", "", crash.message)[:20]) if crash else ()


@dataclass
class Examples:
    """Trials on the unscored cases, which are run only as far as needed."""

    evidence: Evidence
    tried: list[Trial] = field(default_factory=list)
    printed: bool = False

    @property
    def failures(self) -> list[Trial]:
        return [trial for trial in self.tried if trial.faults]

    def search(self) -> Trial | None:
        """The easiest failure to read, of the commonest kind among the scored ones if possible."""
        ((usual, _),) = Counter(map(_kind, self.evidence.failures)).most_common(1)
        for number, group in enumerate(self._groups()):
            if self._try(group, usual) or (self.failures and number >= 3):
                break
        return min(self.failures, key=lambda t: (_kind(t) != usual, _effort(t.case)), default=None)

    def _try(self, group: list[Trial], wanted: object = None) -> bool:
        """Say whether it ended early: at a stop, or at a failure of the `wanted` kind."""
        for trials, batch in self.evidence.in_turns(group):
            self.printed = self.printed or bool(batch.printed)
            if batch.stop:
                reached = sum(trial.got is not batch.stop for trial in trials)
                self.tried += trials[: reached + (batch.stop.message != limits.IN_TOTAL)]
                return True
            self.tried += trials
            if any(trial.faults and _kind(trial) == wanted for trial in trials):
                return True
        return False

    def easiest_failures(
        self, count: int, suits: Callable[[Trial], bool] = lambda _: True
    ) -> list[Trial]:
        """Up to `count` failures. More examples are tried if too few are known."""
        if sum(map(suits, self.failures)) < count:
            known = {trial.case for trial in self.tried}
            self._try([trial for trial in self.confirming() if trial.case not in known])
        return sorted(filter(suits, self.failures), key=lambda t: _effort(t.case))[:count]

    def confirming(self) -> list[Trial]:
        """Known failures first, then a spread of the cases like the scored ones that failed."""
        failing = {(trial.suite, trial.case.regime) for trial in self.evidence.failures}
        cases = [
            Trial(index, case)
            for index, suite in enumerate(self.evidence.suites)
            for case in suite.examples
            if (index, case.regime) in failing
        ]
        return self.failures[:2] + cases[:: len(cases) // _CONFIRMATIONS + 1]

    def others(self) -> list[Trial]:
        """A case of each regime, none of which a repair may get wrong."""
        return _one_of_each_regime(*self.evidence.suites)

    def _groups(self) -> Iterator[list[Trial]]:
        """The smallest cases, those of the regimes that failed, the rest, and then new ones."""
        failing = {(trial.suite, trial.case.regime) for trial in self.evidence.failures}
        suites = sorted({suite for suite, _ in failing})
        small, rest = _by_effort(*((i, self.evidence.suites[i]) for i in suites))
        likely = [trial for trial in rest if (trial.suite, trial.case.regime) in failing]
        unlikely = [trial for trial in rest if (trial.suite, trial.case.regime) not in failing]
        groups = [small[:2], small[2:6], small[6:], likely[:4], likely[4:], unlikely]
        yield from filter(None, groups)
        for index, regime in sorted(failing)[:2]:
            if not self.failures:
                cases = _further(self.evidence.exercise, self.evidence.suites[index], index, regime)
                yield [Trial(index, case) for case in cases]

    def shrunk(self, trial: Trial) -> Trial:
        """The stored examples are mostly small enough. Hypothesis works on those that are not."""
        suite = self.evidence.exercise.suites[trial.suite]
        strategy = regimes(suite.given).get(trial.case.regime)
        is_stop = trial.crash is not None and trial.crash.is_stop
        if is_hand_size(trial.case) or strategy is None or is_stop or entries(trial.case) > 200:
            return trial
        found = [trial]
        scored = _scored_keys(self.evidence.suites[trial.suite])

        def fails(case: Case) -> bool:
            if dumps(case.arguments) in scored:
                return False
            case = Case(trial.case.regime, case.arguments, case.expected)
            (attempt,) = self.evidence.retry([Trial(trial.suite, case)])
            is_alike = bool(attempt.faults) and bool(attempt.crash) == bool(trial.crash)
            found.extend([attempt] * is_alike)
            return is_alike

        shrink(self.evidence.exercise, strategy, fails, SHRINK_CALLS)
        return min(found, key=lambda each: reading_effort(each.case))


@cache
def _by_effort(*suites: tuple[int, StoredSuite]) -> tuple[list[Trial], list[Trial]]:
    """The examples that can be worked by hand, and the others, each with the easiest first."""
    pool = [Trial(index, case) for index, suite in suites for case in suite.examples]
    small: list[Trial] = []
    rest: list[Trial] = []
    for trial in sorted(pool, key=lambda trial: _effort(trial.case)):
        (small if is_hand_size(trial.case) and _is_round(trial.case) else rest).append(trial)
    return small, rest


@cache
def _one_of_each_regime(*suites: StoredSuite) -> list[Trial]:
    cases = {
        (index, case.regime): Trial(index, case)
        for index, suite in enumerate(suites)
        for case in suite.examples
        if entries(case) <= _MAX_CONFIRMED
    }
    return list(cases.values())


@cache
def _further(
    exercise: Exercise[..., Any], suite: StoredSuite, index: int, regime: str
) -> list[Case]:
    """For a solution that fails so rarely that it passes every stored example."""
    strategy = regimes(exercise.suites[index].given)[regime]
    return draw_cases(exercise, regime, strategy, _FURTHER, "further", set(_scored_keys(suite)))


@cache
def _scored_keys(suite: StoredSuite) -> set[bytes]:
    return {dumps(case.arguments) for case in suite.scored}


def entries(case: Case) -> int:
    return sum(getattr(leaf, "size", 1) for leaf in leaves(case.arguments))


def is_hand_size(case: Case) -> bool:
    shapes = (each.shape for each in case.arguments if isinstance(each, np.ndarray))
    return all(
        side <= most for shape in shapes for side, most in zip(shape, HAND_SIZE, strict=False)
    )


def _is_round(case: Case) -> bool:
    return all(np.all(leaf % 1 == 0) for leaf in leaves(case.arguments) if np.ndim(leaf))
