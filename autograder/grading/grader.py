"""The one grading function, which the command line, the portal and the exports all call."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from autograder.course.assignment import Assignment
from autograder.grading import unrun
from autograder.grading.attempts import Done, Results, grader_fault, plan_jobs, run_jobs
from autograder.grading.fingerprints import digest, engine_fingerprint
from autograder.grading.predictions import prepared_rubric
from autograder.grading.result import FORMAT, Result
from autograder.sandbox.host import Sandbox
from autograder.submission.model import Submission
from autograder.submission.program import Code


class Grader:
    """Grades one submission at a time. It can be forked before its first one."""

    def __init__(
        self,
        assignment: Assignment,
        private: Collection[Path] = (),
        confined: bool = True,
        catalogue: bool = True,
    ) -> None:
        """`private` lists folders to hide even if they lie among the system's libraries."""
        course = assignment.course
        self.assignment = assignment
        self.functions = [task.name for task in assignment.tasks]
        self.sandbox = Sandbox(course.allow, [course.root, *private], confined)
        self.rubrics = {t.name: prepared_rubric(assignment, t, catalogue) for t in assignment.tasks}
        self._setting = repr([engine_fingerprint(), course.allow, confined, self.functions])

    def grade(self, submission: Submission, earlier: Results | None = None) -> Result:
        """Results in `earlier` are reused if nothing that they depend on has changed."""
        return self.prepare(submission, earlier)()

    def prepare(self, submission: Submission, earlier: Results | None) -> Callable[[], Result]:
        """Do the part of `grade` that runs no code of the student's, and return the rest."""
        inputs = repr([self._setting, submission.sources, submission.helpers, submission.problem])
        work = digest(inputs)
        prints = {name: digest(work + each.fingerprint) for name, each in self.rubrics.items()}
        done = {
            name: result
            for name, result in (earlier or {}).items()
            if result.get("fingerprint") == prints.get(name) and result["score"] is not None
        }
        problem, remarks, jobs = submission.problem, list(submission.remarks), {}
        with self._owning_faults(done):
            code = Code(submission, self.functions)
            problem = problem or unrun.problem(submission, code, self.functions)
            remarks += unrun.skipped_lines(code, self.functions)
            jobs = plan_jobs(self.rubrics.values(), code, done)

        def finish() -> Result:
            if jobs:
                with self._owning_faults(done):
                    run_jobs(jobs, code, done, self.sandbox)
            for name, result in done.items():
                result["fingerprint"] = prints[name]
            return self._result(submission, problem, remarks, done)

        return finish

    @contextmanager
    def _owning_faults(self, done: Done) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            done |= {n: grader_fault(r, error) for n, r in self.rubrics.items() if n not in done}

    def _result(
        self, submission: Submission, problem: str | None, remarks: list[str], done: Done
    ) -> Result:
        scores = [done[name]["score"] for name in self.functions]
        when = submission.submitted_at
        return Result(
            format=FORMAT,
            student=submission.student,
            assignment=self.assignment.name,
            score=None if None in scores else sum(score or 0 for score in scores),
            max_score=self.assignment.points,
            problem=problem,
            remarks=remarks,
            name=submission.name,
            ids=dict(submission.ids),
            submitted_at=when.isoformat() if when else None,
            marked_late=submission.marked_late,
            exercises={name: done[name] for name in self.functions},
        )

    def close(self) -> None:
        self.sandbox.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
