"""`autograder export gradescope`."""

from pathlib import Path

import click

from autograder.cli._options import course_option
from autograder.files import write_atomically
lazy from autograder.course.assignment import load_assignment
lazy from autograder.course.folder import find_course
lazy from autograder.export.gradescope import autograder_zip


@click.command()
@click.argument("assignment")
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.zip",
    help="The zip to write.",
)
@course_option
def gradescope(assignment: str, out: Path, course_folder: Path | None) -> None:
    """Make a Gradescope autograder for ASSIGNMENT."""
    loaded = load_assignment(find_course(course_folder), assignment)
    write_atomically(out, autograder_zip(loaded))
    click.echo(
        f"In Gradescope, make a programming assignment with {loaded.points:g} autograder points, "
        f"and upload {out} under Configure Autograder.\n"
        "It holds the solutions and the hidden cases, so keep it from students."
    )
