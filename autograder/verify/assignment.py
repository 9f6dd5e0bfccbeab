"""Puts one assignment through every check, an exercise at a time."""

import multiprocessing
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from autograder.course.assignment import Assignment, Task, load_assignment
from autograder.course.folder import Course
from autograder.errors import UserError
from autograder.grading.grader import Grader
from autograder.grading.workers import available_cores, in_parallel
from autograder.submission.model import Source, Submission
from autograder.verify import right, wrong
from autograder.verify.bench import Bench
from autograder.verify.mutants import mutate


@dataclass(frozen=True)
class Finding:
    summary: str
    faults: list[str]  # each starts with its file, and ends with the remedy
    survivors: list[str] = field(default_factory=list)
    can_be_graded: bool = True


def verify_assignment(course: Course, name: str, confined: bool = True) -> Iterator[Finding]:
    try:
        assignment = load_assignment(course, name)
    except UserError as error:
        yield Finding("cannot be loaded", [str(error)])
        return
    early: dict[int, Finding] = {}
    shown: list[Finding] = []
    work, places = partial(_verify_at, assignment), range(len(assignment.tasks))
    for place, finding in in_parallel(work, places, available_cores(), finish=lambda: None):
        early[place] = finding
        while len(shown) in early:
            shown.append(early[len(shown)])
            yield shown[-1]
    if all(finding.can_be_graded for finding in shown):
        yield _verify_stubs(assignment, confined)


def _verify_at(assignment: Assignment, place: int) -> tuple[int, Finding]:
    task = assignment.tasks[place]
    if multiprocessing.parent_process():
        # LAPACK prints a complaint, from C, whenever a mutant hands it NaN.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    try:
        return place, _verify_exercise(assignment, task)
    except UserError as error:
        fault = error
    except Exception as error:  # raised by a criterion or a `scale`
        fault = assignment.course.author_error(error, task.path, "while judging an answer: ")
    return place, Finding(f"{task.name}: cannot be graded", [str(fault)], can_be_graded=False)


def _verify_exercise(assignment: Assignment, task: Task) -> Finding:
    bench, exercise = Bench(assignment, task), task.exercise
    opening = f"{task.name}: {_count(len(bench.scored), 'case')}"
    faults = [*right.faults_of_parts(bench)] or [*right.faults_of_right_solutions(bench)]
    if faults:  # wrong solutions cannot be told from right ones until these pass
        return Finding(opening, faults)
    faults += right.faults_of_statement(bench, assignment.course.name_of(task.stub.path))
    faults += wrong.faults_of_fixed_answer(bench)
    faults += wrong.faults_of_mistakes(bench)
    faults += wrong.faults_of_misreadings(bench)
    faults += wrong.faults_of_symptoms(bench)
    mutation = mutate(bench)
    caught = mutation.tried - len(mutation.survivors) - len(mutation.faults)
    counts = [
        opening,
        _count(1 + len(exercise.alternatives), "right solution"),
        _count(len(exercise.mistakes) + len(exercise.misreadings), "known mistake"),
        f"{caught} of {_count(mutation.tried, 'mutant')} caught",
    ]
    return Finding(", ".join(counts), faults + mutation.faults, mutation.survivors)


def _verify_stubs(assignment: Assignment, confined: bool) -> Finding:
    """Hand in the stubs untouched, as a student might."""
    places = {task.name: assignment.course.name_of(task.stub.path) for task in assignment.tasks}
    sources = tuple(Source(places[task.name], task.stub.source) for task in assignment.tasks)
    with Grader(assignment, confined=confined) as grader:
        results = grader.grade(Submission("stubs", sources))["exercises"]
    faults = []
    for name, result in results.items():
        if result["score"] is None:
            faults.append(f"{places[name]}: {result['remarks'][0]}")
        elif result["score"]:
            met = ", ".join(repr(each["name"]) for each in result["criteria"] if each["score"])
            faults.append(
                f"{places[name]}: the untouched stub earns {result['score']:g} points, for {met}. "
                "End it with `raise NotImplementedError`, or give that criterion an `after`."
            )
    score = sum(result["score"] or 0 for result in results.values())
    return Finding(f"the stubs score {score:g} of {assignment.points:g}", faults)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
