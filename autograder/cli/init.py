"""`autograder init`."""

import re
from pathlib import Path
lazy import secrets
lazy import shutil

import click

from autograder.errors import UserError
from autograder.files import BUNDLED, write_atomically
lazy from autograder.course.folder import SETTINGS, read_text

_FOLDERS = ("assignments", "solutions")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Copy the bundled course, with a fresh secret seed."""
    for name in (*_FOLDERS, SETTINGS):
        if (folder / name).exists():
            raise UserError(f"{folder / name} already exists. Give a new or empty folder.")
    for name in _FOLDERS:
        litter = shutil.ignore_patterns("__pycache__", "demo")
        shutil.copytree(BUNDLED / name, folder / name, ignore=litter, copy_function=shutil.copyfile)
    seed = f'seed = "{secrets.token_hex(16)}"'
    write_atomically(
        folder / SETTINGS, re.sub(r"(?m)^seed = .*", seed, read_text(BUNDLED / SETTINGS))
    )
    click.echo(
        f"Created a course in {folder}. Run commands there, or give --course {folder}.\n"
        f"Keep it from students: the seed in {SETTINGS} decides the hidden cases.\n"
        "The bundled solutions are as public as this project. For marks that matter, add "
        "exercises of your own."
    )
