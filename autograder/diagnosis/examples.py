"""Finds the smallest unscored case that a solution gets wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from autograder.cases.drawing import reading_effort, shrink
from autograder.cases.store import StoredSuite
from autograder.course.exercise import regimes
from autograder.diagnosis.evidence import Evidence, Trial, judge
from autograder.sandbox import limits
from autograder.verdict.criteria import Case, leaves
from autograder.verdict.plain import dumps

SHRINK_CALLS = 24
HAND_SIZE = (8, 4)  # rows and columns
_FIRST_TRIES = 6
_effort = cache(reading_effort)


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
        """The easiest failure to read, of the kind that most scored failures are if there is one."""
        scored = self.evidence.failures
        mostly_crashes = 2 * sum(bool(trial.crash) for trial in scored) > len(scored)
        for group in self._groups():
            batch = self.evidence.subject.run([case.arguments for _, case in group])
            self.printed = self.printed or bool(batch.printed)
            for (suite, case), got in zip(group, batch.answers, strict=True):
                self.tried.append(judge(self.evidence.exercise, suite, case, got))
                if got is batch.stop and batch.stop:
                    if batch.stop.message == limits.IN_TOTAL:
                        self.tried.pop()
                    break
            if self.failures or batch.stop:
                break
        return min(
            self.failures,
            key=lambda trial: (bool(trial.crash) != mostly_crashes, _effort(trial.case)),
            default=None,
        )

    def _groups(self) -> Iterator[list[tuple[int, Case]]]:
        """The smallest cases, then those of the regimes that failed, then the rest."""
        failing = {(trial.suite, trial.case.regime) for trial in self.evidence.failures}
        suites = sorted({suite for suite, _ in failing})
        pool = [(i, case) for i in suites for case in self.evidence.suites[i].examples]
        pool.sort(key=lambda entry: _effort(entry[1]))
        small = [entry for entry in pool if is_hand_size(entry[1]) and _is_round(entry[1])]
        rest = [entry for entry in pool if entry not in small]
        likely = [entry for entry in rest if (entry[0], entry[1].regime) in failing]
        unlikely = [entry for entry in rest if entry not in likely]
        groups = [small[:_FIRST_TRIES], small[_FIRST_TRIES:], likely[:12], likely[12:], unlikely]
        return filter(None, groups)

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
            (attempt,) = self.evidence.retry([Trial(trial.suite, case, None, {})])
            is_alike = bool(attempt.faults) and bool(attempt.crash) == bool(trial.crash)
            found.extend([attempt] * is_alike)
            return is_alike

        shrink(self.evidence.exercise, strategy, fails, SHRINK_CALLS)
        return min(found, key=lambda each: reading_effort(each.case))


@cache
def _scored_keys(suite: StoredSuite) -> set[bytes]:
    return {dumps(case.arguments) for case in suite.scored}


def entries(case: Case) -> int:
    return sum(np.size(leaf) for leaf in leaves(case.arguments))


def is_hand_size(case: Case) -> bool:
    shapes = (each.shape for each in case.arguments if isinstance(each, np.ndarray))
    return all(
        side <= most for shape in shapes for side, most in zip(shape, HAND_SIZE, strict=False)
    )


@cache
def _is_round(case: Case) -> bool:
    return all(np.all(leaf % 1 == 0) for leaf in leaves(case.arguments) if np.ndim(leaf))
