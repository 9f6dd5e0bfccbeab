"""`autograder quiz`: take, build and export a week's practice quiz."""

from pathlib import Path

import click

from autograder.cli._options import course_option
lazy from autograder.course.folder import find_course
lazy from autograder.files import write_atomically
lazy from autograder.quiz import terminal
lazy from autograder.quiz.moodle import moodle_xml
lazy from autograder.quiz.pages import faq_page, quiz_page
lazy from autograder.quiz.qti import qti_zip
lazy from autograder.quiz.verify import refuse_collisions
lazy from autograder.quiz.week import Week, load_week


def _load(course_folder: Path | None, week: str) -> Week:
    return load_week(find_course(course_folder), week)


@click.group()
def command() -> None:
    """Weekly FAQ pages and practice quizzes."""


@command.command()
@click.argument("week")
@click.option("--student", default="me", help="Whose variants and progress.", show_default=True)
@click.option(
    "--attempt",
    type=click.IntRange(min=1),
    help="Ask this attempt from its start. Default: go on where you stopped.",
)
@course_option
def take(week: str, student: str, attempt: int | None, course_folder: Path | None) -> None:
    """Take a week's quiz in the terminal."""
    terminal.take(_load(course_folder, week), student.strip(), attempt)


@command.command()
@click.argument("week")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    metavar="DIR",
    help="Where to write the pages.",
)
@course_option
def build(week: str, out: Path, course_folder: Path | None) -> None:
    """Write a week's faq.html and quiz.html, which work offline."""
    loaded = _load(course_folder, week)
    refuse_collisions(loaded)
    for name, page in {"faq.html": faq_page(loaded), "quiz.html": quiz_page(loaded)}.items():
        write_atomically(out / name, page)
        click.echo(f"Wrote {out / name}")


@command.command()
@click.argument("week")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["moodle", "qti"], case_sensitive=False),
    required=True,
    help="Moodle XML, or a QTI .zip for Canvas.",
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    metavar="FILE",
    help="The file to write.",
)
@course_option
def export(week: str, kind: str, out: Path, course_folder: Path | None) -> None:
    """Write a week's questions as a question bank for Moodle or Canvas."""
    loaded = _load(course_folder, week)
    refuse_collisions(loaded)
    write_atomically(out, moodle_xml(loaded) if kind == "moodle" else qti_zip(loaded))
    count = sum(len(family.variants) for family in loaded.families.values())
    click.echo(f"Wrote {out} (families: {len(loaded.families)}, questions: {count}).")
    click.echo(
        'Import it into the question bank as "Moodle XML format", then add a random question '
        "from each category to a quiz."
        if kind == "moodle"
        else 'In Canvas, choose Import Course Content, then "QTI .zip file".'
    )
