"""`autograder verify`."""

from collections.abc import Iterable
from pathlib import Path

import click

from autograder.cli._options import course_option, no_sandbox_option
lazy from autograder.course.folder import find_course
lazy from autograder.errors import UserError
lazy from autograder.quiz.verify import verify_quizzes
lazy from autograder.verify.assignment import Finding, verify_assignment

_LISTED = 5
_QUIZZES = "quizzes"


@click.command()
@click.argument("assignment", required=False)
@click.option("--survivors", is_flag=True, help=f"List every survivor, not {_LISTED} an exercise.")
@no_sandbox_option
@course_option
def command(
    assignment: str | None, survivors: bool, no_sandbox: bool, course_folder: Path | None
) -> None:
    """Test an assignment itself, the `quizzes`, or the whole course."""
    course, findings = find_course(course_folder), []
    names = course.assignment_names()
    only_quizzes = assignment == _QUIZZES and assignment not in names
    for name in names if assignment is None else [] if only_quizzes else [assignment]:
        findings += _show(name, verify_assignment(course, name, confined=not no_sandbox), survivors)
    if assignment is None or only_quizzes:
        findings += _show(_QUIZZES, (Finding(*week) for week in verify_quizzes(course)), survivors)
    if not findings:
        raise UserError(f"{course.root} has nothing to verify. Add an exercise or a quiz.")
    if any(finding.survivors for finding in findings):
        click.echo(
            "A survivor is an edit of a reference that passes every case. Most change nothing. If "
            "one is wrong, add a regime that shows it."
        )
    if faults := sum(len(finding.faults) for finding in findings):
        raise UserError(f"{faults} fault{'s' * (faults > 1)} to put right before release.")
    click.echo("No faults.")


def _show(heading: str, findings: Iterable[Finding], in_full: bool) -> list[Finding]:
    shown: list[Finding] = []
    for finding in findings:
        if not shown:
            click.secho(heading, bold=True)
        mark = click.style("FAIL", fg="red") if finding.faults else click.style("ok  ", fg="green")
        click.echo(f"  {mark} {finding.summary}")
        for fault in finding.faults:
            click.echo(f"       {fault}")
        listed = finding.survivors if in_full else finding.survivors[:_LISTED]
        for survivor in listed:
            click.secho(f"       survivor: {survivor}", dim=True)
        if more := len(finding.survivors) - len(listed):
            click.secho(f"       and {more} more, which --survivors lists", dim=True)
        shown.append(finding)
    return shown
