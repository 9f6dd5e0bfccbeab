"""Runs an author's own functions on one exercise's cases, within the students' time limit."""

import resource
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from typing import Any

import numpy as np
import psutil

from autograder.course.assignment import Assignment, Task
from autograder.diagnosis.evidence import Trial, judge
from autograder.errors import AuthorError
from autograder.grading.rubric import Rubric
from autograder.grading.subjects import Trusted
from autograder.verdict.criteria import Case, quietly

Cases = list[tuple[int, Case]]  # each with the index of its suite
_SHOWN_CHARACTERS = 160


class OutOfTime(BaseException):
    """Not an `Exception`, which the function that is running might catch."""


@contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    def stop(*_: object) -> None:
        raise OutOfTime

    previous = signal.signal(signal.SIGPROF, stop)
    # Raised inside a finaliser, it is swallowed: say nothing, and raise it again.
    hook, sys.unraisablehook = sys.unraisablehook, lambda _: None
    signal.setitimer(signal.ITIMER_PROF, seconds, 0.2)
    try:
        with quietly():
            yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)
        sys.unraisablehook = hook


@contextmanager
def memory_limit(megabytes: int) -> Iterator[None]:
    """Beyond what is in use now. One NumPy call can fill the machine before any timer fires."""
    previous = resource.getrlimit(resource.RLIMIT_AS)
    most = psutil.Process().memory_info().vms + megabytes * 2**20
    with suppress(ValueError):  # a tighter limit is in force, or the system has none to set
        resource.setrlimit(resource.RLIMIT_AS, (most, previous[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, previous)


class Bench:
    def __init__(self, assignment: Assignment, task: Task) -> None:
        self.task, self.exercise = task, task.exercise
        self.place = assignment.course.name_of(task.path)
        self.module = assignment.course.import_file(task.path)
        try:
            with self.exercise.standing_in(self._timed_reference):
                self.rubric = Rubric(assignment, task)
        except OutOfTime as error:  # which, unlike an exception, Hypothesis does not run again
            raise AuthorError(str(error)) from None
        suites = list(enumerate(self.rubric.suites))
        self.scored: Cases = [(index, case) for index, suite in suites for case in suite.scored]
        self.examples: Cases = [(index, case) for index, suite in suites for case in suite.examples]

    def _timed_reference(self, *arguments: Any, **named: Any) -> Any:
        """Drawing cases would otherwise wait for ever on a reference that never returns."""
        seconds = self.exercise.limits.seconds
        try:
            with cpu_limit(seconds):
                return self.exercise.reference(*arguments, **named)
        except OutOfTime:
            raise OutOfTime(
                f"{self.place}: the reference does not finish in {seconds:g} s for "
                f"{brief(arguments)}. Mend it, or keep such cases out of `given`."
            ) from None

    def trial(self, solution: Callable[..., Any], suite: int, case: Case) -> Trial:
        got = Trusted(self.exercise, solution).call(*case.arguments)
        return judge(self.exercise, suite, case, got)

    def seconds(self, solution: Callable[..., Any]) -> list[float]:
        """The CPU time that a right solution takes on each scored case."""
        times = [time.process_time()]
        for _, case in self.scored:
            self.exercise.answer(case.arguments, solution)
            times.append(time.process_time())
        return [end - start for start, end in pairwise(times)]

    def where(self, case: Case) -> str:
        """A case in words: its regime if it has one, and the start of its arguments."""
        pairs = zip(self.exercise.parameters, case.arguments, strict=True)
        call = brief(", ".join(f"{name}={brief(value, 60)}" for name, value in pairs))
        return f"when {case.regime} ({call})" if case.regime else f"for {call}"


def brief(value: object, most: int = _SHOWN_CHARACTERS) -> str:
    text = str(value.tolist() if isinstance(value, np.ndarray) else value)
    return " ".join(text[:most].split()) + "…" * (len(text) > most)
