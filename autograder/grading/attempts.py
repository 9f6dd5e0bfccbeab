"""Runs one student's exercises: for marks in one process, and for feedback in another."""

import re
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from autograder.course.exercise import Exercise
from autograder.course.portable import portable_source
from autograder.diagnosis.evidence import Trial
from autograder.diagnosis.experiments import KEEPS_STATE
from autograder.grading import unrun
from autograder.grading.follow_through import stand_in
from autograder.grading.result import ExerciseResult
from autograder.grading.rubric import Portion, Rubric
from autograder.grading.subjects import Sandboxed
from autograder.sandbox.host import Sandbox, SandboxFault
from autograder.sandbox.limits import Limits
from autograder.sandbox.outcomes import Batch
from autograder.sandbox.session import Job, Session
from autograder.submission.program import Code, Program

_SECONDS_AFTER_TIMEOUT = 1.25  # for finding a small example of code that is known to hang
_FURTHER_ROUNDS = 11
_FOLLOW_THROUGH = "Follow-through:"
_KEEPS_STATE = re.compile(r"^\s*(global|nonlocal) |^(\w+ |def .*)= ?[\[{]|\w\.\w+ [-+]= 1\b", re.M)
Results = Mapping[str, ExerciseResult]
Done = dict[str, ExerciseResult]  # by exercise, added to as each is settled


@dataclass
class _Attempt:
    rubric: Rubric
    job: Job
    trials: list[Trial]
    result: ExerciseResult


def plan_jobs(rubrics: Iterable[Rubric], code: Code, done: Done) -> dict[Rubric, Job]:
    """What is left to run, once the exercises that need no running are added to `done`."""
    jobs = {}
    for rubric in rubrics:
        if rubric.name not in done:
            program, exercise = code.program(rubric.name), rubric.exercise
            if result := unrun.result(rubric, code, program):
                done[rubric.name] = result
            else:
                driver = portable_source(exercise.call) if exercise.call else None
                jobs[rubric] = Job(program, exercise.limits, driver)
    return jobs


def run_jobs(jobs: Mapping[Rubric, Job], code: Code, done: Done, sandbox: Sandbox) -> None:
    """Add the result of each job to `done`."""
    attempts, marked = [], done.copy()
    with Session(sandbox, _imports(jobs.values())) as session:
        for rubric in sorted(jobs, key=lambda each: _depth(each.exercise)):
            attempts.append(_best_attempt(rubric, jobs[rubric], code, marked, session))
            marked[rubric.name] = attempts[-1].result
    wrong = [each for each in attempts if each.result["status"] != "correct"]
    # A fresh process, which has seen no scored case and so cannot print one.
    with Session(sandbox, _imports(each.job for each in wrong)) as session:
        for attempt in attempts:
            if attempt.result["status"] != "correct":
                _explain(attempt, session)
            attempt.result["remarks"] += unrun.choice_of_definition(code, attempt.rubric.name)
            done[attempt.rubric.name] = attempt.result


def _imports(jobs: Iterable[Job]) -> set[str]:
    return {module for job in jobs for module in job.imports}


def _depth(exercise: Exercise[..., Any]) -> int:
    """Sorting by it puts each exercise after those that it may call."""
    return 1 + max(map(_depth, exercise.uses), default=0)


def _best_attempt(
    rubric: Rubric, job: Job, code: Code, marked: Results, session: Session
) -> _Attempt:
    """With the student's own helpers, or else with right ones for those that are wrong."""
    helpers = (used for used in rubric.exercise.uses if used.name in marked)
    called = (used for used in helpers if job.program.uses(used.name))
    wrong = [used for used in called if not _is_right_unaided(marked[used.name])]
    if any(marked[used.name]["status"] == "timeout" for used in wrong):
        aided = _mark_with_right(wrong, rubric, job, session)
        if aided.result["status"] == "correct":
            return aided  # with no second wait for a function that is known to hang
    own = _best_reading(_mark(rubric, job, session), code, session)
    if own.result["status"] in ("correct", "grader_fault") or not wrong:
        return own
    aided = _mark_with_right(wrong, rubric, own.job, session)
    return own if (aided.result["score"] or 0) < (own.result["score"] or 0) else aided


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
        return _Attempt(rubric, job, [], grader_fault(rubric, error))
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


def _is_right_unaided(result: ExerciseResult) -> bool:
    is_aided = any(remark.startswith(_FOLLOW_THROUGH) for remark in result["remarks"])
    return result["status"] == "correct" and not is_aided


def _mark_with_right(
    helpers: Iterable[Exercise[..., Any]], rubric: Rubric, job: Job, session: Session
) -> _Attempt:
    stand_ins = {used.name: stand_in(used, rubric) for used in helpers}
    again = _mark(rubric, replace(job, replace=stand_ins), session)
    names = " and ".join(f"`{name}`" for name in stand_ins)
    again.result["remarks"].append(
        f"{_FOLLOW_THROUGH} this function calls your {names}, which is not right yet. It was "
        "marked with a right one in its place, so that the slip costs you only once."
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


def grader_fault(rubric: Rubric, error: Exception) -> ExerciseResult:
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
