"""`autograder serve`."""

from pathlib import Path
lazy import logging

import click

from autograder.cli._lists import echo_list
from autograder.cli._options import course_option, no_sandbox_option
from autograder.cli._portal import portal_course, url_option
lazy from autograder.grading.workers import available_cores
lazy from autograder.portal.accounts import has_any
lazy from autograder.portal.server import serve
lazy from autograder.portal.web.context import Portal

_SPARE_WORKERS = 2  # so that code which runs to its time limit leaves room for the rest


@click.command()
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), metavar="N")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@url_option
@click.option(
    "--jobs", type=click.IntRange(min=1), help="Uploads graded at once. Default: cores plus two."
)
@no_sandbox_option
@course_option
def command(
    port: int,
    host: str,
    url: str | None,
    jobs: int | None,
    no_sandbox: bool,
    course_folder: Path | None,
) -> None:
    """Run the web portal, where students hand in work and see feedback at once."""
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("autograder").setLevel(logging.INFO)
    workers = jobs or available_cores() + _SPARE_WORKERS
    serve(portal_course(course_folder), (host, port), url, workers, not no_sandbox, _announce)


def _announce(portal: Portal) -> None:
    here, public = portal.db.setting("served_at"), portal.db.setting("url")
    click.echo(f"Serving at {here}{f' for {public}' if public else ''} until Ctrl-C.")
    if not public.startswith("https:") and not here.startswith(("http://127.", "http://[::1]")):
        click.echo("Links and work will cross the network unencrypted. Use an HTTPS proxy.")
    if not has_any(portal.db, "student"):
        click.echo("To enrol students: autograder roster import ROSTER.csv --out links.csv")
    if not has_any(portal.db, "instructor"):
        click.echo("To sign in as an instructor: autograder roster instructor NAME")
    echo_list("Faults in the course's files", portal.faults)
