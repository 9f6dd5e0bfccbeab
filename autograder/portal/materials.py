"""Handouts and quiz pages, which take seconds to make and so are made ahead of time."""

import io
import logging
import threading
import time
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from zipfile import ZIP_DEFLATED, ZipFile

from autograder.course.assignment import Assignment
from autograder.errors import UserError
from autograder.handout.files import handout_files
from autograder.portal.catalogue import Catalogue
from autograder.portal.database import Database
from autograder.quiz.pages import faq_page, quiz_page

log = logging.getLogger(__name__)

HOME = "../../"  # from a week's pages
_QUIET_SECONDS = 5
_making = threading.Lock()


def handout(assignment: Assignment) -> dict[str, bytes]:
    """Its files by name, and a zip of them all."""
    with _making:
        return _handout(assignment)


@lru_cache(maxsize=32)
def _handout(assignment: Assignment) -> dict[str, bytes]:
    files = {name: text.encode() for name, text in handout_files(assignment).items()}
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"{assignment.name}/{name}", content)
    return files | {f"{assignment.name}.zip": data.getvalue()}


def prepare(db: Database, catalogue: Catalogue) -> None:
    """Fill the caches, whenever no uploads are coming in."""
    time.sleep(_QUIET_SECONDS)
    for step in _steps(catalogue):
        latest = "SELECT at FROM submissions ORDER BY id DESC LIMIT 1"
        while time.time() - (db.value(latest) or 0) < _QUIET_SECONDS:
            time.sleep(1)
        try:
            step()
        except (UserError, OSError) as error:
            log.error("%s", error)


def _steps(catalogue: Catalogue) -> Iterator[Callable[[], object]]:
    for week in catalogue.weeks.values():
        yield partial(faq_page, week, HOME)
        yield partial(quiz_page, week, HOME)
    for offer in catalogue.offers.values():
        yield partial(handout, offer.assignment)
