"""Solutions that diagnosis can try again: a student's in the sandbox, an author's in-process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from autograder.course.exercise import Exercise
from autograder.sandbox.inputs import packed
from autograder.sandbox.limits import Limits
from autograder.sandbox.outcomes import Batch, Crash
from autograder.sandbox.session import Job, Session
from autograder.submission.program import Program

_MAX_STOPS = 2
_EDITED_SECONDS = 2.5  # an edit can turn a loop into an endless one


@dataclass
class Sandboxed:
    session: Session
    job: Job
    stops: list[Crash] = field(default_factory=list)  # shared with its edited versions

    @property
    def program(self) -> Program:
        return self.job.program

    def run(self, inputs: Sequence[tuple[Any, ...]], seed: int = 0) -> Batch:
        self.job = replace(self.job)
        return self.go_on(inputs, seed)

    def go_on(self, inputs: Sequence[tuple[Any, ...]], seed: int = 0) -> Batch:
        if len(self.stops) >= _MAX_STOPS:
            return Batch([self.stops[-1]] * len(inputs), stop=self.stops[-1])
        batch = self.session.run(self.job, packed(inputs), len(inputs), seed)
        self.stops += [batch.stop] if batch.stop else []
        return batch

    def edited(self, program: Program, driver: str | None = None) -> "Sandboxed":
        limits = Limits(min(self.job.limits.seconds, _EDITED_SECONDS), self.job.limits.memory_mb)
        job = replace(self.job, program=program, limits=limits, driver=driver or self.job.driver)
        return Sandboxed(self.session, job, self.stops)


@dataclass
class Trusted:
    exercise: Exercise[..., Any]
    solution: Callable[..., Any]
    program: Program | None = None

    def run(self, inputs: Sequence[tuple[Any, ...]], seed: int = 0) -> Batch:
        return Batch([self.call(*arguments) for arguments in inputs])

    go_on = run

    def call(self, *arguments: Any) -> Any:
        try:
            return self.exercise.answer(arguments, self.solution)
        except Exception as error:
            return Crash(type(error).__name__, str(error))

    def edited(self, program: Program, driver: str | None = None) -> "Trusted":
        return self
