"""A run of the grader as the terminal shows it, for `grade` and `demo`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click

from autograder.cases.store import cases_path
from autograder.cli._lists import echo_list
from autograder.course.assignment import Assignment, load_assignment
from autograder.course.folder import Course
from autograder.errors import UserError
from autograder.grading.classroom import Classroom, GradedClass, Receipt
from autograder.grading.grader import Grader
from autograder.grading.output import INDEX, Output
from autograder.grading.predictions import prepared_rubric
from autograder.grading.workers import available_cores, in_parallel
from autograder.people import Person
from autograder.policy import Policy, read_policy
from autograder.report.statistics import exercise_statistics
from autograder.report.summary import Summary
from autograder.report.templates import points
from autograder.roster import read_roster, take_attendance
from autograder.submission.discovery import find_hand_ins
from autograder.submission.model import HandIn
lazy from autograder.grading.cluster import grade_on_cluster


def grade_class(
    course: Course,
    name: str,
    submissions: Path,
    out: Path,
    jobs: int | None = None,
    confined: bool = True,
    roster: Path | None = None,
    scheduler: str | None = None,
) -> None:
    if out.resolve() == submissions.resolve():
        raise UserError("The results would be taken for hand-ins. Give another folder as --out.")
    assignment = load_assignment(course, name)
    policy = read_policy(course, name, {t.name: t.exercise.points for t in assignment.tasks})
    hand_ins = find_hand_ins(submissions, name, ignore=[out, *filter(None, [roster])])
    if not hand_ins:
        raise UserError(f"{submissions} holds no hand-ins.")
    hand_ins, absent, strangers = _with_roster(hand_ins, roster, policy)
    jobs = jobs or available_cores()
    _draw_missing_cases(assignment, jobs)
    with Grader(assignment, [submissions, out], confined) as grader, Output(out) as output:
        output.claim(hand_in.student for hand_in in hand_ins)
        classroom = Classroom(grader, policy, output)
        if scheduler:
            receipts = grade_on_cluster(classroom, hand_ins, scheduler, confined)
        else:
            receipts = classroom.grade_here(hand_ins, jobs)
        with closing(receipts):
            graded = classroom.publish(_with_progress(receipts, len(hand_ins)), absent)
    _echo_table(grader.functions, graded.summaries)
    echo_list("Handed in nothing", [person.student for person in absent])
    echo_list("Graded, but not on the roster", strangers)
    unknown = policy.unknown_students([*hand_ins, *absent])
    echo_list("Named in the policy files, but not in this class", unknown)
    _echo_lists(graded)
    if len(hand_ins) == 1 and graded.summaries[0].problem and submissions.suffix.lower() == ".zip":
        click.echo(f"\nIf {submissions} holds a whole class, unpack it and grade the folder.")
    click.echo(f"\nOpen {out / INDEX}")
    if failed := [each.student for each in graded.summaries if each.score is None]:
        raise UserError(f"The grader itself failed on {len(failed)}, such as {failed[0]}.")


def _draw_missing_cases(assignment: Assignment, jobs: int) -> None:
    """The grader would draw them itself, but on one core."""
    missing = [task for task in assignment.tasks if not cases_path(assignment, task).exists()]
    list(in_parallel(lambda t: prepared_rubric(assignment, t).name, missing, jobs, lambda: None))


def _with_roster(
    hand_ins: list[HandIn], roster: Path | None, policy: Policy
) -> tuple[list[HandIn], Sequence[Person], list[str]]:
    if roster is None:
        return hand_ins, [], []
    attendance = take_attendance(hand_ins, read_roster(roster))
    taken = {hand_in.student.casefold() for hand_in in hand_ins}
    # An override is a mark even where nothing was handed in.
    marked = [
        HandIn(each.student, problem="Nothing was handed in.", name=each.name, ids=each.ids)
        for each in attendance.absent
        if policy.overrides_for(each) and each.student.casefold() not in taken
    ]
    return [*attendance.hand_ins, *marked], attendance.absent, attendance.strangers


def _with_progress(receipts: Iterator[Receipt], count: int) -> Iterator[Receipt]:
    with click.progressbar(
        receipts, count, "Grading", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield from bar


def _echo_table(functions: Sequence[str], summaries: Sequence[Summary]) -> None:
    rows = [("Exercise", "Correct", "Mean", "Commonest mistake")]
    for name in functions:
        each = exercise_statistics(name, summaries)
        mistake = "".join(f"{g.id} ({len(g.students)})" for g in each.mistakes[:1])
        correct = f"{each.statuses['correct']}/{len(summaries)}"
        rows.append((name, correct, f"{each.mean:.1f}/{points(each.max_score)}", mistake))
    full = sum(each.score == each.max_score for each in summaries)
    scores = [each.score for each in summaries if each.score is not None]
    mean = f"{sum(scores) / max(len(scores), 1):.1f}/{points(summaries[0].max_score)}"
    rows.append(("Total", f"{full}/{len(summaries)}", mean, ""))
    first, second, third, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, correct, mean, mistake in rows:
        click.echo(f"{name:{first}}  {correct:>{second}}  {mean:>{third}}  {mistake}".rstrip())


def _echo_lists(graded: GradedClass) -> None:
    summaries = graded.summaries
    echo_list("Could not be marked", [f"{s.student}: {s.problem}" for s in summaries if s.problem])
    echo_list("Marks changed since the last run", graded.changes)
    echo_list("No longer among the hand-ins, so their results were removed", graded.removed)
    echo_list("Files that you had edited, kept here", [str(path) for path in graded.kept])
    if untimed := sum(each.time_unknown for each in summaries):
        click.echo(f"\nNo late penalty was applied to {untimed} with no time of hand-in.")
