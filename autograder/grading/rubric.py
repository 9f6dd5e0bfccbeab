"""One exercise with its stored cases: turns answers into marks, and failures into feedback."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from autograder.cases.store import load_cases
from autograder.course.assignment import Assignment, Task
from autograder.diagnosis.evidence import Evidence, Subject, Trial, judge
from autograder.diagnosis.feedback import give_feedback
from autograder.diagnosis.theories import Theories
from autograder.grading.result import CriterionResult, ExerciseResult, Status
from autograder.sandbox import limits
from autograder.sandbox.inputs import packed
from autograder.sandbox.outcomes import Batch
from autograder.verdict.criteria import Case, is_finite, is_zero
from autograder.verdict.plain import dumps


@dataclass(frozen=True)
class Portion:
    """Scored cases that are sent together."""

    suite: int
    cases: list[Case]
    inputs: bytes
    verdicts: WeakKeyDictionary[Batch, list[Trial]] = field(default_factory=WeakKeyDictionary)


class Rubric:
    def __init__(self, assignment: Assignment, task: Task, catalogue: bool = True) -> None:
        self.task, self.name, self.exercise = task, task.name, task.exercise
        self.suites = load_cases(assignment, task)
        first = self.suites[0]
        self.theories = Theories(self.exercise, first.scored, catalogue, first.seconds)
        self.cases = sum(len(suite.scored) for suite in self.suites)
        self.portions = list(self._portions())
        inputs = dumps([case.arguments for suite in self.suites for case in suite.scored])
        self.fingerprint = task.fingerprint + hashlib.sha256(inputs).hexdigest()

    def _portions(self) -> Iterator[Portion]:
        for index, suite in enumerate(self.suites):
            cut = 0 if index else self.exercise.first_look
            for cases in filter(None, [suite.scored[:cut], suite.scored[cut:]]):
                yield Portion(index, cases, packed(case.arguments for case in cases))

    def examine(self, run: Callable[[Portion], Batch]) -> list[Trial]:
        """Judge a solution's answers to the scored cases."""
        trials: list[Trial] = []
        stop = None
        for portion in self.portions:
            if self._is_forfeit(portion.suite, trials):
                continue
            batch: Batch = Batch([stop] * len(portion.cases), stop=stop) if stop else run(portion)
            stop = batch.stop
            trials += self._judged(portion, batch)
            if len(trials) == self.exercise.first_look and self._is_hopeless(trials):
                break
        return trials

    def _judged(self, portion: Portion, batch: Batch) -> list[Trial]:
        if (trials := portion.verdicts.get(batch)) is None:
            pairs = zip(portion.cases, batch.answers, strict=True)
            with np.errstate(all="ignore"):
                trials = [judge(self.exercise, portion.suite, *pair) for pair in pairs]
            portion.verdicts[batch] = trials
        return trials

    def _is_forfeit(self, suite: int, trials: Sequence[Trial]) -> bool:
        """Each of its criteria counts only after one that has already failed."""
        before = [each.after for each in self.exercise.criteria if each.suite == suite]
        return all(before) and {name for trial in trials for name in trial.faults} >= set(before)

    def _is_hopeless(self, trials: Sequence[Trial]) -> bool:
        """The mark is settled, and so many cases fail that more would not show a regime.

        Answers of NaN or all zeros do not count, since they cannot tell one mistake from another.
        """
        telling = sum(is_finite(t.got) and not is_zero(t.got) for t in trials if t.faults)
        return not self.met(trials) and 2 * telling > len(trials)

    def met(self, trials: Sequence[Trial]) -> list[str]:
        """The criteria that earn their points."""
        failed = {name for trial in trials for name in trial.faults}
        met: list[str] = []
        for criterion in self.exercise.criteria:
            if criterion.name not in failed and criterion.after in (None, *met):
                met.append(criterion.name)
        return met

    def result(self, status: Status, met: Sequence[str] = ()) -> ExerciseResult:
        criteria = [
            CriterionResult(name=c.name, score=c.points * (c.name in met), max_score=c.points)
            for c in self.exercise.criteria
        ]
        return ExerciseResult(
            status=status,
            score=None if status == "grader_fault" else sum(each["score"] for each in criteria),
            max_score=self.exercise.points,
            cases=self.cases,
            criteria=criteria,
            diagnoses=[],
            counterexample=None,
            error=None,
            remarks=[],
            behaviour=None,
            fingerprint="",
        )

    def marks(self, trials: Sequence[Trial]) -> ExerciseResult:
        failures = [trial for trial in trials if trial.faults]
        kinds = {trial.crash.kind if trial.crash else None for trial in failures}
        status: Status = "correct" if not kinds else "wrong" if None in kinds else "error"
        if kinds & {limits.TIME, limits.ASLEEP}:
            status = "timeout"
        elif "OffLimits" in kinds:
            status = "off_limits"
        return self.result(status, self.met(failures))

    def add_feedback(self, result: ExerciseResult, trials: list[Trial], subject: Subject) -> None:
        # Cases that were never reached say nothing; the first holds the reason.
        stops = [t for t in trials if t.crash and t.crash.is_stop]
        reached = trials[: trials.index(stops[0]) + 1] if stops else trials
        evidence = Evidence(self.exercise, self.suites, reached, subject)
        feedback = give_feedback(evidence, self.theories)
        result["diagnoses"], result["counterexample"] = feedback.diagnoses, feedback.counterexample
        result["error"], result["behaviour"] = feedback.error, feedback.behaviour
