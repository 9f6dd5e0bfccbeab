"""`autograder grade`."""

from pathlib import Path

import click

from autograder.cli._options import course_option, jobs_option, no_sandbox_option
lazy from autograder.cli._grading import grade_class
lazy from autograder.course.folder import find_course
lazy from autograder.grading.workers import available_cores
lazy from autograder.sandbox.launching import launched_ahead

_MOST_AHEAD = 8  # sandboxes, which a run that finds nothing changed starts in vain


@click.command()
@click.argument("assignment")
@click.argument("submissions", type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the results go. Grading into it again reruns only what has changed.",
)
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A CSV of the class, to add names and ids and to list who handed in nothing.",
)
@jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@no_sandbox_option
@course_option
def command(
    assignment: str,
    submissions: Path,
    out: Path,
    roster: Path | None,
    jobs: int | None,
    scheduler: str | None,
    no_sandbox: bool,
    course_folder: Path | None,
) -> None:
    """Grade a file, a folder or an LMS download."""
    jobs = jobs or available_cores()
    likely = len(list(submissions.iterdir())) if submissions.is_dir() else 1
    with launched_ahead(0 if scheduler else min(jobs, likely, _MOST_AHEAD)):
        course = find_course(course_folder)
        grade_class(course, assignment, submissions, out, jobs, not no_sandbox, roster, scheduler)
