"""Options that several commands share."""

from pathlib import Path

import click


def _or_before_the_command(ctx: click.Context, _: click.Parameter, path: Path | None) -> object:
    return path or ctx.find_root().params.get("course")


course_option = click.option(
    "--course",
    "course_folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    callback=_or_before_the_command,
    help="The course. Default: the current folder if it is one, else the bundled course.",
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(min=1), help="Submissions graded at once. Default: one per core."
)
no_sandbox_option = click.option(
    "--no-sandbox",
    is_flag=True,
    help="Run students' code with all of your own access. Only for code that you trust.",
)
