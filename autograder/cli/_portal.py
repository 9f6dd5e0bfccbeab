"""What the portal's commands share."""

from pathlib import Path

import click

lazy from autograder.course.folder import Course, find_course
lazy from autograder.portal.address import set_public_url
lazy from autograder.portal.database import Database, data_folder

url_option = click.option(
    "--url", help="The portal's public address, such as https://ml.example.edu. It is remembered."
)


def portal_course(folder: Path | None) -> Course:
    course = find_course(folder)
    if course.is_bundled:
        click.echo(
            f"This is the bundled course, for trying things out. Its data is in "
            f"{data_folder(course)}.\nFor a real class, with secret cases, deadlines and "
            "overrides, run `autograder init DIR` and work there.\n",
            err=True,
        )
    return course


def open_database(folder: Path | None, url: str | None = None) -> Database:
    db = Database(data_folder(portal_course(folder)))
    set_public_url(db, url)
    return db
