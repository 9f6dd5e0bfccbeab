"""`autograder release`."""

from pathlib import Path

import click

from autograder.cli._lists import echo_list
from autograder.cli._options import course_option
from autograder.errors import UserError
from autograder.files import write_atomically
lazy from autograder.course.assignment import load_assignment
lazy from autograder.course.folder import find_course
lazy from autograder.handout.files import make_handout
lazy from autograder.submission.codefile import read_code
lazy from autograder.submission.model import Unreadable
lazy from autograder.submission.survey import answers


@click.command()
@click.argument("assignment")
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the handout goes.",
)
@course_option
def command(assignment: str, out: Path, course_folder: Path | None) -> None:
    """Write the handout: starter files, the statement and a self-check."""
    course = find_course(course_folder)
    if any(out.resolve().is_relative_to(course.root / own) for own in ("assignments", "solutions")):
        raise UserError("The handout would be taken for part of the course. Give another --out.")
    loaded = load_assignment(course, assignment)
    handout = make_handout(loaded)
    for name in (f"{assignment}.py", f"{assignment}.ipynb"):
        _keep_answers(out / name, handout.files[name], [task.name for task in loaded.tasks])
    for name, text in handout.files.items():
        write_atomically(out / name, text)
        click.echo(out / name)
    echo_list("Criteria that only the grader will check", handout.notes)


def _keep_answers(path: Path, new: str, functions: list[str]) -> None:
    def written(data: bytes) -> dict[str, str]:
        return answers(read_code(path.name, data), frozenset(functions))

    try:
        if path.exists() and written(path.read_bytes()).items() - written(new.encode()).items():
            raise UserError(f"{path} has answers in it. Move it, or give another --out.")
    except Unreadable as error:
        raise UserError(f"{path} is not a handout. Move it, or give another --out.") from error
