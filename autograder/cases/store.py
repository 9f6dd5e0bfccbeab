"""Stored cases. A file is named after its exercise's fingerprint, so an edit makes a new one."""

import time
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from autograder.cases.drawing import draw_suite
from autograder.course.assignment import Assignment, Task
from autograder.course.folder import Course
from autograder.errors import UserError
from autograder.files import write_atomically
from autograder.verdict.criteria import Case
from autograder.verdict.plain import dumps, loads

FORMAT = 1


@dataclass(frozen=True, eq=False)
class StoredSuite:
    scored: list[Case]  # never shown
    examples: list[Case]  # never scored; easiest to read first
    seconds: float = 0  # that the reference took on the first scored case


def cases_folder(course: Course) -> Path:
    # The bundled course may be installed where it cannot be written to.
    return (
        user_cache_path("ml-autograder") / "cases" if course.is_bundled else course.root / "cases"
    )


def cases_path(assignment: Assignment, task: Task) -> Path:
    name = f"{task.name}-{task.fingerprint}.cases"
    return cases_folder(assignment.course) / assignment.name / name


def load_cases(assignment: Assignment, task: Task) -> list[StoredSuite]:
    """An exercise's cases, one entry a suite. The first call draws and stores them."""
    path = cases_path(assignment, task)
    if not path.exists():
        write_atomically(path, _build(assignment, task))
    try:
        stored = loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise UserError(f"{path} is from a newer ml-autograder. Upgrade to use it.")
        return [
            StoredSuite(
                [Case(*row) for row in suite["scored"]],
                [Case(*row) for row in suite["examples"]],
                suite.get("seconds", 0),
            )
            for suite in stored["suites"]
        ]
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path} is damaged. Restore it, or delete it to draw anew.") from error


def _seconds(task: Task, case: Case) -> float:
    """In whole hundredths of a second, or zero, so that a quick exercise's file is repeatable."""
    start = time.thread_time()
    task.exercise.answer(case.arguments)
    return (time.thread_time() - start) // 0.01 * 0.01


def _build(assignment: Assignment, task: Task) -> bytes:
    course, suites = assignment.course, []
    for index, suite in enumerate(task.exercise.suites):
        seed = f"{course.seed}/{assignment.name}/{task.name}/{index}"
        try:
            drawn = draw_suite(task.exercise, suite, seed)
        except Exception as error:
            raise course.author_error(error, task.path, "while drawing cases: ") from error
        rows = {key: [(c.regime, c.arguments, c.expected) for c in drawn[key]] for key in drawn}
        suites.append(rows | {"seconds": _seconds(task, drawn["scored"][0])})
    return dumps({"format": FORMAT, "suites": suites})
