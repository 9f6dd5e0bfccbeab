"""`autograder roster`: who can sign in to the portal."""

from pathlib import Path

import click

from autograder.cli._lists import echo_list
from autograder.cli._options import course_option
from autograder.cli._portal import open_database, url_option
from autograder.errors import UserError
lazy from autograder.people import Person
lazy from autograder.portal import accounts
lazy from autograder.portal.actions import COMMAND_LINE, record
lazy from autograder.portal.address import base_url, sign_in_link
lazy from autograder.portal.enrolment import import_roster
lazy from autograder.submission.names import safe_id


@click.group()
def command() -> None:
    """Give students and instructors their links to the portal."""


@command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The CSV of tokens and links to write.",
)
@url_option
@course_option
def import_(file: Path, out: Path, url: str | None, course_folder: Path | None) -> None:
    """Enrol the students in FILE: `student,name,email`, or a roster from an LMS.

    Those already enrolled keep their work and their links.
    """
    db = open_database(course_folder, url)
    done = import_roster(db, file, out)
    click.echo(f"Students: {done.added} new, {done.kept} already enrolled.")
    click.echo(f"Their links are in {out}, and nowhere else. Send each student their own.")
    if not db.setting("url"):
        click.echo(f"The links lead to {base_url(db)}. To change that, import again with --url.")
    if done.set_aside:
        click.echo(f"{out} held tokens unknown to this course, so it is now {done.set_aside}.")
    echo_list("Given a second link, since no file has their first. Both work", done.relinked)
    echo_list("Given a new link, since theirs had been revoked", done.unrevoked)
    echo_list("Recognised under another id", done.renamed)
    echo_list("Not in this roster, but let in until `autograder roster revoke`", done.unlisted)


@command.command()
@click.argument("name")
@url_option
@course_option
def instructor(name: str, url: str | None, course_folder: Path | None) -> None:
    """Print a sign-in link for the instructor NAME, whose actions are recorded under it."""
    if not name.strip():
        raise UserError("Give the instructor's name.")
    db = open_database(course_folder, url)
    with db.transaction():
        account = accounts.save(db, "instructor", Person(safe_id(name)))
        token = accounts.issue_token(db, account)
        record(db, COMMAND_LINE, f"Gave instructor {account.student} a link")
    click.echo(sign_in_link(base_url(db), token))


@command.command()
@click.argument("name")
@click.option("--instructor", "is_instructor", is_flag=True, help="NAME is an instructor's.")
@course_option
def revoke(name: str, is_instructor: bool, course_folder: Path | None) -> None:
    """End the links and the sessions of the student NAME. Their work stays."""
    db = open_database(course_folder)
    role: accounts.Role = "instructor" if is_instructor else "student"
    if not (account := accounts.by_login(db, role, safe_id(name))):
        hint = "" if is_instructor else " For an instructor, add --instructor."
        raise UserError(f"There is no {role} {name!r}.{hint}")
    accounts.revoke(db, account, COMMAND_LINE)
    click.echo(f"{account.student} can no longer sign in.")
