"""`autograder export`: marks to an LMS or to nbgrader."""

from importlib.util import find_spec
from pathlib import Path

import click

from autograder.cli._gradescope import gradescope
from autograder.cli._lists import echo_list
from autograder.cli._options import course_option
from autograder.errors import UserError
from autograder.files import write_atomically
lazy from autograder.course.folder import find_course
lazy from autograder.export.canvas import fill_gradebook
lazy from autograder.export.folder import read_graded
lazy from autograder.export.graded import Graded, Outcome
lazy from autograder.export.moodle import fill_worksheet
lazy from autograder.export.nbgrader import write_gradebook

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_DOWNLOAD = click.Path(exists=True, dir_okay=False, path_type=Path)
_NEW_FILE = click.Path(dir_okay=False, path_type=Path)

_graded = click.argument("graded", type=_FOLDER)
_out = click.option("--out", required=True, type=_NEW_FILE, help="The CSV file to write.")


@click.group()
def command() -> None:
    """Carry marks, or the grader, to another system.

    GRADED is the folder that `autograder grade` wrote.
    """


command.add_command(gradescope)


@command.command()
@_graded
@click.argument("gradebook", type=_DOWNLOAD)
@_out
@click.option("--column", help="The assignment's title or number in Canvas, if it differs.")
@course_option
def canvas(
    graded: Path, gradebook: Path, out: Path, column: str | None, course_folder: Path | None
) -> None:
    """Fill in the GRADEBOOK that Canvas exported with the marks in GRADED."""
    _keep(gradebook, out)
    text, outcome = fill_gradebook(_read(graded, course_folder), gradebook, column)
    write_atomically(out, text)
    _tell(outcome)
    click.echo(f"\nIn Canvas, choose Grades > Import and upload {out}")


@command.command()
@_graded
@click.argument("worksheet", type=_DOWNLOAD)
@_out
@click.option("--column", help="The heading of the grade column, if Moodle is not in English.")
@course_option
def moodle(
    graded: Path, worksheet: Path, out: Path, column: str | None, course_folder: Path | None
) -> None:
    """Fill in Moodle's grading WORKSHEET from GRADED, and zip the reports as feedback."""
    _keep(worksheet, out)
    text, feedback, outcome = fill_worksheet(_read(graded, course_folder), worksheet, column)
    archive = out.with_name(f"{out.stem}-feedback.zip")
    write_atomically(out, text)
    write_atomically(archive, feedback)
    _tell(outcome)
    click.echo(f'\nIn Moodle, choose "Upload grading worksheet" for {out}')
    click.echo(f'and "Upload multiple feedback files in a zip" for {archive}')


@command.command()
@_graded
@click.argument("nbgrader_course", type=_FOLDER)
@click.option("--assignment", help="Its name in nbgrader, if several there have its exercises.")
@course_option
def nbgrader(
    graded: Path, nbgrader_course: Path, assignment: str | None, course_folder: Path | None
) -> None:
    """Write the marks in GRADED into the gradebook of NBGRADER_COURSE, a folder."""
    if find_spec("nbgrader") is None:
        raise UserError("This needs nbgrader. Install it with: pip install nbgrader")
    _tell(write_gradebook(_read(graded, course_folder), nbgrader_course, assignment))


def _read(folder: Path, course_folder: Path | None) -> list[Graded]:
    return read_graded(folder, find_course(course_folder))


def _keep(download: Path, out: Path) -> None:
    if out.exists() and out.samefile(download):
        raise UserError(f"That would replace your download, {download}. Give another --out.")


def _tell(outcome: Outcome) -> None:
    click.echo(outcome.summary)
    for heading, lines in outcome.lists.items():
        echo_list(heading, lines)
