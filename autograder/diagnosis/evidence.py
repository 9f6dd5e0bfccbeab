"""What is known about one solution's behaviour, and the means to learn more."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from autograder.cases.store import StoredSuite
from autograder.course.exercise import Exercise
from autograder.sandbox.outcomes import Batch, Crash
from autograder.submission.program import Program
from autograder.verdict.criteria import Case, is_finite, leaves

_TURN = 5


class Subject(Protocol):
    """A solution that can be tried again. It is never given a scored case."""

    @property
    def program(self) -> Program | None: ...

    def run(self, inputs: Sequence[tuple[Any, ...]], seed: int = 0) -> Batch:
        """Call it on each tuple of arguments in turn, starting from a clean state."""

    def go_on(self, inputs: Sequence[tuple[Any, ...]], seed: int = 0) -> Batch:
        """The same, in whatever state it is."""

    def edited(self, program: Program, driver: str | None = None) -> "Subject": ...


@dataclass(frozen=True, eq=False)
class Trial:
    suite: int
    case: Case
    got: Any = None  # plain data, or a Crash
    faults: dict[str, str] = field(default_factory=dict)  # the reason for each unmet criterion

    @property
    def crash(self) -> Crash | None:
        return self.got if isinstance(self.got, Crash) else None


def judge(exercise: Exercise[..., Any], suite: int, case: Case, got: Any) -> Trial:
    faults = {}
    for criterion in exercise.criteria:
        if criterion.suite == suite:
            fault = "No answer." if isinstance(got, Crash) else criterion.fault(got, case)
            if fault:
                faults[criterion.name] = fault
    return Trial(suite, case, got, faults)


def _is_chosen(case: Case) -> bool:
    if isinstance(case.expected, float):
        return any(np.any(leaf == case.expected) for leaf in leaves(case.arguments))
    return isinstance(case.expected, (int, str))


@dataclass(frozen=True)
class Evidence:
    exercise: Exercise[..., Any]
    suites: Sequence[StoredSuite]
    trials: list[Trial]  # on the scored cases, whose contents must not reach a message
    subject: Subject

    @cached_property
    def failures(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.faults]

    @cached_property
    def passes(self) -> list[Trial]:
        return [trial for trial in self.trials if not trial.faults]

    @cached_property
    def answered(self) -> list[Trial]:
        """The failures that are finite values."""
        return [trial for trial in self.failures if not trial.crash and is_finite(trial.got)]

    @cached_property
    def telling(self) -> list[Trial]:
        """Those of them that are not all zero, which too many mistakes would predict."""
        return [trial for trial in self.answered if any(map(np.any, leaves(trial.got)))]

    @cached_property
    def is_choice(self) -> bool:
        """The answer is one of a few, so two solutions often give the same one by chance."""
        return all(_is_chosen(trial.case) for trial in self.trials)

    @property
    def is_complete(self) -> bool:
        begun = {trial.suite for trial in self.trials}
        return len(self.trials) == sum(len(self.suites[index].scored) for index in begun)

    def retry(self, trials: Sequence[Trial], subject: Subject | None = None) -> list[Trial]:
        answers = (subject or self.subject).run([trial.case.arguments for trial in trials]).answers
        return [self.rejudge(trial, got) for trial, got in zip(trials, answers, strict=True)]

    def in_turns(
        self, trials: Sequence[Trial], subject: Subject | None = None
    ) -> Iterator[tuple[list[Trial], Batch]]:
        """Like `retry`, but a few at a time, so that slow code is run no further than needed."""
        subject = subject or self.subject
        for start in range(0, len(trials), _TURN):
            turn = trials[start : start + _TURN]
            run = subject.go_on if start else subject.run
            batch = run([trial.case.arguments for trial in turn], start)
            yield list(map(self.rejudge, turn, batch.answers)), batch

    def rejudge(self, trial: Trial, got: Any) -> Trial:
        return judge(self.exercise, trial.suite, trial.case, got)
