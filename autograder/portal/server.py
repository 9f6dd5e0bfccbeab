"""Runs the pages on waitress, with the dispatcher and its grading processes beside them."""

import fcntl
import logging
import multiprocessing
import resource
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.utilities import Error, RequestEntityTooLarge

from autograder.course.folder import Course
from autograder.errors import UserError
from autograder.grading.workers import STOP_SIGNALS
from autograder.portal.address import base_url, set_public_url
from autograder.portal.catalogue import Catalogue
from autograder.portal.database import Database, data_folder
from autograder.portal.dispatcher import Dispatcher
from autograder.portal.enrolment import correct_links
from autograder.portal.marks import Marks
from autograder.portal.materials import prepare
from autograder.portal.submissions import UPLOAD_MB
from autograder.portal.web.app import create_app
from autograder.portal.web.context import Portal
from autograder.portal.web.refusals import NO_ROOM, TOO_LARGE
from autograder.sandbox.host import Sandbox
from autograder.submission.limits import MB

log = logging.getLogger(__name__)

_FILES = 8192


class _NoRoom(Error):
    code, reason = 507, "Insufficient Storage"


class _Parser(HTTPRequestParser):
    """waitress spools a large body to disk before the application sees it, or refuses it."""

    def received(self, data: bytes) -> int:
        try:
            consumed = super().received(data)
        except OSError:
            self.error, self.completed = _NoRoom(NO_ROOM), True
            return len(data)
        if isinstance(self.error, RequestEntityTooLarge):
            self.error = RequestEntityTooLarge(TOO_LARGE)
        return consumed


class _Channel(HTTPChannel):
    parser_class = _Parser

    def writable(self) -> bool:
        # waitress polls an idle connection once more after closing it. If a new visitor has taken
        # its descriptor by then, that visitor is cut off.
        return self.socket is not None and super().writable()


def serve(
    course: Course,
    address: tuple[str, int],
    url: str | None,
    workers: int,
    confined: bool,
    announce: Callable[[Portal], None],
) -> None:
    """Until Ctrl-C or SIGTERM."""
    Sandbox(course.allow, confined=confined)  # says now if this system cannot grade
    db = Database(data_folder(course))
    with _only_server(db.folder), _listen(*address) as listener:
        catalogue = Catalogue(course)
        set_public_url(db, url)
        is_first_start = not db.setting("served_at")
        db.remember("served_at", _url_of(listener))
        if is_first_start and (links := correct_links(db)):
            log.info("The links in %s now lead to %s.", links, base_url(db))
        portal = Portal(db, catalogue, Marks(db), Dispatcher(db, catalogue, workers, confined))
        server = _web_server(portal, listener)
        # A thread that wakes from SQLite or a socket waits this long behind one that computes.
        sys.setswitchinterval(0.0005)
        _on_stop(_stop_once)
        threading.Thread(target=prepare, args=(db, catalogue), daemon=True).start()
        portal.dispatcher.start()
        try:
            announce(portal)
            server.run()
        finally:
            portal.dispatcher.stop()
            for process in multiprocessing.active_children():  # one may be making a handout
                process.kill()


def _on_stop(handler: Callable[..., None]) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, handler)


def _stop_once(*_: object) -> None:
    """A second Ctrl-C would cut short the ending of the workers, and exit then waits for them."""
    _on_stop(lambda *_: None)
    raise KeyboardInterrupt


def _web_server(portal: Portal, listener: socket.socket) -> Any:
    public = urlsplit(portal.db.setting("url"))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server: Any = create_server(
        create_app(portal),
        sockets=[listener],
        threads=8,
        connection_limit=_room_for_connections(),
        asyncore_use_poll=True,
        cleanup_interval=5,
        channel_timeout=30,
        recv_bytes=2**18,
        # Up to this size a body is read whole, so that its sender is sure to see the refusal.
        max_request_body_size=3 * UPLOAD_MB * MB,
        url_scheme=public.scheme or "http",
        url_prefix=public.path,
        trusted_proxy="127.0.0.1",
        trusted_proxy_headers={"x-forwarded-proto"},
    )
    server.channel_class = _Channel
    return server


def _room_for_connections() -> int:
    """Browsers keep theirs open, and past the limit a new visitor would wait for one to lapse."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = max(soft, _FILES if hard == resource.RLIM_INFINITY else min(hard, _FILES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return min(files, _FILES) // 3  # each may also spool its request and its response


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise UserError(
            f"Cannot listen on {host}, port {port}: {reason}. Give another --port or --host."
        ) from error


def _url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@contextmanager
def _only_server(folder: Path) -> Iterator[None]:
    with (folder / "lock").open("a") as lock:
        try:
            fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError, PermissionError:
            raise UserError("This course is already being served. Stop that one first.") from None
        yield
