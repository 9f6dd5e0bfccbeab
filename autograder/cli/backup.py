"""`autograder backup`."""

from pathlib import Path

import click

from autograder.cli._options import course_option
lazy from autograder.course.folder import find_course
lazy from autograder.portal.backup import write_backup


@click.command()
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip to write.",
)
@course_option
def command(out: Path, course_folder: Path | None) -> None:
    """Save the course and the portal's data as one zip, even while serving."""
    uploads = write_backup(find_course(course_folder), out)
    click.echo(f"Wrote {out}, with {uploads} upload{'s' * (uploads != 1)}. Keep it from students.")
    click.echo("To restore it, unzip it into a new folder and run `autograder serve` there.")
