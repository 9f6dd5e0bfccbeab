"""Handouts and quiz pages, which take seconds to make and so are made ahead of time."""

import io
import logging
import multiprocessing
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary
from zipfile import ZIP_DEFLATED, ZipFile

from autograder.course.assignment import Assignment, load_assignment
from autograder.course.folder import find_course
from autograder.handout.files import handout_files
from autograder.portal.catalogue import Catalogue
from autograder.portal.database import Database
from autograder.portal.worker import run_behind_the_pages
from autograder.quiz.pages import faq_page, quiz_page

log = logging.getLogger(__name__)

HOME = "../../"  # from a week's pages
_QUIET_SECONDS = 5
_handouts = WeakKeyDictionary[Assignment, dict[str, bytes]]()
_making: dict[str, threading.Lock] = {}
_waiting = threading.Semaphore(4)  # any more would leave too few threads for the other pages


def handout(assignment: Assignment) -> dict[str, bytes] | None:
    """Its files by name, with a zip of them all. None if too many are waiting for it."""
    if assignment not in _handouts and _waiting.acquire(blocking=False):
        try:
            with _making.setdefault(assignment.name, threading.Lock()):
                if assignment not in _handouts:
                    _handouts[assignment] = _made_elsewhere(assignment)
        finally:
            _waiting.release()
    return _handouts.get(assignment)


def _made_elsewhere(assignment: Assignment) -> dict[str, bytes]:
    """In this process it would slow every page."""
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, run_behind_the_pages) as pool:
        return pool.submit(_make, assignment.course.root, assignment.name).result()


def _make(root: Path, name: str) -> dict[str, bytes]:
    texts = handout_files(load_assignment(find_course(root), name))
    files, data = {file: text.encode() for file, text in texts.items()}, io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for file, content in files.items():
            archive.writestr(f"{name}/{file}", content)
    return files | {f"{name}.zip": data.getvalue()}


def prepare(db: Database, catalogue: Catalogue) -> None:
    """Fill the caches, whenever no uploads are coming in."""
    time.sleep(_QUIET_SECONDS)
    for step in _steps(catalogue):
        latest = "SELECT at FROM submissions ORDER BY id DESC LIMIT 1"
        while time.time() - (db.value(latest) or 0) < _QUIET_SECONDS:
            time.sleep(1)
        try:
            step()
        except BrokenExecutor:  # the portal is stopping
            return
        except Exception as error:
            log.error("A handout or quiz cannot be made: %r", error)


def _steps(catalogue: Catalogue) -> Iterator[Callable[[], object]]:
    for offer in catalogue.offers.values():
        yield partial(handout, offer.assignment)
    for week in catalogue.weeks.values():
        yield partial(faq_page, week, HOME)
        yield partial(quiz_page, week, HOME)
