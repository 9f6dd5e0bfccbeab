"""The one grading function, which the command line, the portal and the exports all call."""

import re
import traceback
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from autograder.course.assignment import Assignment
from autograder.course.portable import portable_source
from autograder.diagnosis.evidence import Trial
from autograder.diagnosis.experiments import KEEPS_STATE
from autograder.grading import unrun
from autograder.grading.fingerprints import digest, engine_fingerprint
from autograder.grading.follow_through import stand_in
from autograder.grading.predictions import prepared_rubric
from autograder.grading.result import FORMAT, ExerciseResult, Result
from autograder.grading.rubric import Portion, Rubric
from autograder.grading.subjects import Sandboxed
from autograder.sandbox.host import Sandbox, SandboxFault
from autograder.sandbox.limits import Limits
from autograder.sandbox.outcomes import Batch
from autograder.sandbox.session import Job, Session
from autograder.submission.model import Submission
from autograder.submission.program import Code, Program

_SECONDS_AFTER_TIMEOUT = 1.25  # for finding a small example of code that is known to hang
_FURTHER_ROUNDS = 11
_KEEPS_STATE = re.compile(r"^\s*(global|nonlocal) |^(\w+ |def .*)= ?[\[{]|\w\.\w+ [-+]= 1\b", re.M)
Earlier = Mapping[str, ExerciseResult]
Done = dict[str, ExerciseResult]


@dataclass
class _Attempt:
    rubric: Rubric
    job: Job
    trials: list[Trial]
    result: ExerciseResult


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

    def grade(self, submission: Submission, earlier: Earlier | None = None) -> Result:
        """Results in `earlier` are reused if nothing that they depend on has changed."""
        return self.prepare(submission, earlier)()

    def prepare(self, submission: Submission, earlier: Earlier | None) -> Callable[[], Result]:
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
            jobs = self._jobs(code, done)

        def finish() -> Result:
            if jobs:
                with self._owning_faults(done):
                    self._run(jobs, code, done)
            for name, result in done.items():
                result["fingerprint"] = prints[name]
            return self._result(submission, problem, remarks, done)

        return finish

    @contextmanager
    def _owning_faults(self, done: Done) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            done |= {n: _fault(r, error) for n, r in self.rubrics.items() if n not in done}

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

    def _jobs(self, code: Code, done: Done) -> dict[str, Job]:
        """What is left to run, once the exercises that need no running are added to `done`."""
        jobs = {}
        for name, rubric in self.rubrics.items():
            if name not in done:
                program, exercise = code.program(name), rubric.exercise
                if result := unrun.result(rubric, code, program):
                    done[name] = result
                else:
                    driver = portable_source(exercise.call) if exercise.call else None
                    jobs[name] = Job(program, exercise.limits, driver)
        return jobs

    def _run(self, jobs: Mapping[str, Job], code: Code, done: Done) -> None:
        with Session(self.sandbox, _imports(jobs.values())) as session:
            attempts = [_mark(self.rubrics[name], job, session) for name, job in jobs.items()]
            attempts = [_best_reading(each, code, session) for each in attempts]
            results = done | {each.rubric.name: each.result for each in attempts}
            attempts = [_follow_through(each, results, session) for each in attempts]
        wrong = [each for each in attempts if each.result["status"] != "correct"]
        # A fresh process, which has seen no scored case and so cannot print one.
        with Session(self.sandbox, _imports(each.job for each in wrong)) as session:
            for attempt in attempts:
                if attempt.result["status"] != "correct":
                    _explain(attempt, session)
                attempt.result["remarks"] += unrun.choice_of_definition(code, attempt.rubric.name)
                done[attempt.rubric.name] = attempt.result

    def close(self) -> None:
        self.sandbox.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _imports(jobs: Iterable[Job]) -> set[str]:
    return {module for job in jobs for module in job.imports}


def _mark(rubric: Rubric, job: Job, session: Session) -> _Attempt:
    changed = set[int]()

    def run(portion: Portion) -> Batch:
        batch = session.run(job, portion.inputs, len(portion.cases))
        changed.update(batch.changed)
        return batch

    try:
        trials = rubric.examine(run)
        later = _first_relapse(rubric, run) if _is_suspect(job.program, trials) else None
    except SandboxFault:
        raise
    except Exception as error:  # in an author's criterion
        return _Attempt(rubric, job, [], _fault(rubric, error))
    result = rubric.marks(later or trials)
    result["diagnoses"] += [KEEPS_STATE] if later else []
    for position, name in enumerate(rubric.exercise.parameters):
        if position in changed:
            result["remarks"].append(
                f"Your function changes `{name}` in place. That costs nothing here, but it would "
                "alter a caller's data."
            )
    return _Attempt(rubric, job, trials, result)


def _is_suspect(program: Program, trials: list[Trial]) -> bool:
    """Right so far, but with somewhere to keep a count that runs out after more calls."""
    return bool(_KEEPS_STATE.search(program.text)) and not any(trial.faults for trial in trials)


def _first_relapse(rubric: Rubric, run: Callable[[Portion], Batch]) -> list[Trial] | None:
    for _ in range(_FURTHER_ROUNDS):
        trials = rubric.examine(run)
        if any(trial.crash and trial.crash.is_stop for trial in trials):
            break  # the limits are meant for one round
        if any(trial.faults for trial in trials):
            return trials
    return None


def _best_reading(first: _Attempt, code: Code, session: Session) -> _Attempt:
    """Scratch code may have changed a name that the function uses, which should cost nothing."""
    best, rubric = first, first.rubric
    if first.result["status"] in ("correct", "grader_fault"):
        return first
    for program in code.other_programs(rubric.name):
        again = _mark(rubric, replace(first.job, program=program), session)
        if (again.result["score"] or 0) > (best.result["score"] or 0):
            again.result["remarks"].append(unrun.choice_of_reading(first.job.program, program))
            best = again
        if best.result["status"] == "correct":
            break
    return best


def _follow_through(
    attempt: _Attempt, results: Mapping[str, ExerciseResult], session: Session
) -> _Attempt:
    rubric, job = attempt.rubric, attempt.job
    wrong = [
        used
        for used in rubric.exercise.uses
        if job.program.uses(used.name)
        and used.name in results
        and results[used.name]["status"] != "correct"
    ]
    if attempt.result["status"] in ("correct", "grader_fault") or not wrong:
        return attempt
    stand_ins = {used.name: stand_in(used, rubric) for used in wrong}
    again = _mark(rubric, replace(job, replace=stand_ins), session)
    if (again.result["score"] or 0) < (attempt.result["score"] or 0):
        return attempt
    names = " and ".join(f"`{name}`" for name in stand_ins)
    again.result["remarks"].append(
        f"Follow-through: this function calls your {names}, which is not right yet. It was marked "
        "with a right one in its place, so that the slip costs you only once."
    )
    return again


def _explain(attempt: _Attempt, session: Session) -> None:
    job, result = attempt.job, attempt.result
    if result["status"] == "grader_fault" or result["diagnoses"]:
        return
    if result["status"] == "timeout":
        job = replace(job, limits=Limits(_SECONDS_AFTER_TIMEOUT, job.limits.memory_mb))
    try:
        attempt.rubric.add_feedback(result, attempt.trials, Sandboxed(session, job))
    except Exception as error:
        result["remarks"].append(f"The mark stands, but explaining it failed ({_origin(error)}).")
    unrun.blame_syntax_error(result, job.program)


def _fault(rubric: Rubric, error: Exception) -> ExerciseResult:
    result = rubric.result("grader_fault")
    cause = str(error) if isinstance(error, SandboxFault) else _origin(error)
    result["remarks"].append(
        f"The grader failed here ({cause}). That is not your fault, and no mark has been given. "
        "Tell your instructor."
    )
    return result


def _origin(error: Exception) -> str:
    """Where it arose, without its text, which could quote a scored case."""
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((f for f in reversed(frames) if "solutions" in Path(f.filename).parts), frames[-1])
    return f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}"
