"""One exercise with its stored cases: turns answers into marks, and failures into feedback."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from autograder.cases.store import load_cases
from autograder.course.assignment import Assignment, Task
from autograder.diagnosis.evidence import Evidence, Subject, Trial, judge
from autograder.diagnosis.feedback import give_feedback
from autograder.diagnosis.theories import Theories
from autograder.grading.result import CriterionResult, ExerciseResult, Status
from autograder.grading.subjects import Trusted
from autograder.sandbox import limits


class Rubric:
    def __init__(self, assignment: Assignment, task: Task, catalogue: bool = True) -> None:
        self.task, self.name, self.exercise = task, task.name, task.exercise
        self.suites = load_cases(assignment, task)
        self.theories = Theories(self.exercise, self.suites[0].scored, catalogue)
        self.cases = sum(len(suite.scored) for suite in self.suites)

    @cached_property
    def fingerprint(self) -> str:
        inputs = b"".join(suite.scored_inputs for suite in self.suites)
        return self.task.fingerprint + hashlib.sha256(inputs).hexdigest()

    def trials(self, answers: Sequence[Sequence[Any]]) -> list[Trial]:
        """Judge the answers to each suite's scored cases."""
        with np.errstate(all="ignore"):
            return [
                judge(self.exercise, index, case, got)
                for index, (suite, batch) in enumerate(zip(self.suites, answers, strict=True))
                for case, got in zip(suite.scored, batch, strict=True)
            ]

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
        return self.result(status, self.met(trials))

    def add_feedback(self, result: ExerciseResult, trials: list[Trial], subject: Subject) -> None:
        # Cases that were never reached say nothing; the first holds the reason.
        stops = [t for t in trials if t.crash and t.crash.is_stop]
        reached = trials[: trials.index(stops[0]) + 1] if stops else trials
        evidence = Evidence(self.exercise, self.suites, reached, subject)
        feedback = give_feedback(evidence, self.theories)
        result["diagnoses"], result["counterexample"] = feedback.diagnoses, feedback.counterexample
        result["error"], result["behaviour"] = feedback.error, feedback.behaviour

    def assess(self, solution: Callable[..., Any], feedback: bool = True) -> ExerciseResult:
        """Grade an author's own function, outside the sandbox."""
        subject = Trusted(self.exercise, solution)
        with np.errstate(all="ignore"):
            batches = [subject.run([case.arguments for case in s.scored]) for s in self.suites]
        trials = self.trials([batch.answers for batch in batches])
        result = self.marks(trials)
        if feedback and result["status"] != "correct":
            self.add_feedback(result, trials, subject)
        return result
