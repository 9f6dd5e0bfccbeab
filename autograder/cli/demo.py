"""`autograder demo`."""

from pathlib import Path
lazy import tempfile

import click

from autograder.files import BUNDLED, write_atomically
lazy from autograder.cli._grading import grade_class
lazy from autograder.course.folder import find_course
lazy from autograder.course.samples import make_class, read_answers
lazy from autograder.course.stubs import read_outline
lazy from autograder.sandbox.host import NoSandbox

_SAMPLES = BUNDLED / "solutions" / "demo"  # holds one folder, named after its assignment
_STUDENTS, _BUGGY = 40, 0.7


@click.command()
@click.option(
    "--out",
    default="demo-out",
    show_default=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the results go.",
)
def command(out: Path) -> None:
    """Grade a sample class, and say which page to open."""
    course, (samples,) = find_course(BUNDLED), _SAMPLES.glob("[!_.]*")
    exercises = [stub.name for stub in read_outline(course, samples.name).stubs]
    right, wrong = (read_answers(samples, label, exercises) for label in ("ok", "bad"))
    with tempfile.TemporaryDirectory(prefix="autograder-demo-") as folder:
        for student, source in make_class(right, wrong, _STUDENTS, _BUGGY).items():
            write_atomically(Path(folder, f"{student}.py"), source)
        try:
            grade_class(course, samples.name, Path(folder), out)
        except NoSandbox:
            click.echo("This system has no sandbox. The sample class is safe to run without one.")
            grade_class(course, samples.name, Path(folder), out, confined=False)
