"""Grades a class on a Dask cluster, which shares no files with this machine.

Hand-ins are read and reports are written here. Dask decides where each is graded, and runs it
again if that worker dies.
"""

import hashlib
import logging
import pickle
import socket
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import islice
from typing import Any

from autograder.errors import UserError
from autograder.grading.classroom import Classroom, Order, Receipt
from autograder.grading.remote import RemoteGrader, Shipment, versions
from autograder.submission.model import HandIn

try:
    from distributed import Client, KilledWorker, WorkerPlugin, get_worker, wait
    from distributed.comm.core import CommClosedError
except ImportError as error:
    raise UserError("--scheduler needs Dask. Run `pip install 'ml-autograder[dask]'`.") from error

_AHEAD = 4  # hand-ins in flight for each of the cluster's threads; memory grows with these only
_RETRIES = 2  # after a grading process was killed; Dask itself sees to a killed worker
_CONNECT_SECONDS, _RECOUNT_SECONDS = 5, 2
_log = logging.getLogger(__name__)


class Graders(WorkerPlugin):
    """A worker's grading processes, one for each busy thread. Dask sends this to each worker."""

    def __init__(self, shipment: Shipment) -> None:
        self._shipment = pickle.dumps(shipment)
        self._idle: list[RemoteGrader] = []
        self._is_over = False

    def grade(self, arguments: bytes) -> bytes:
        grader = self._take()
        result = grader.ask(arguments)
        self._idle.append(grader)
        if self._is_over:
            self._close()
        return result

    def _take(self) -> RemoteGrader:
        with suppress(IndexError):
            while not (grader := self._idle.pop()).is_alive:
                grader.close()
            return grader
        return RemoteGrader(self._shipment)

    def teardown(self, worker: object) -> None:
        self._is_over = True
        self._close()

    def _close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()


def _grade(run: str, arguments: bytes) -> bytes | UserError:
    """A refusal is returned: if it were raised, Dask would try again."""
    worker = get_worker()
    graders = worker.plugins[run]
    assert isinstance(graders, Graders)
    try:
        return graders.grade(arguments)
    except UserError as error:
        return UserError(f"The worker {worker.address} cannot grade. {error}")


def grade_on_cluster(
    classroom: Classroom, hand_ins: Sequence[HandIn], scheduler: str, confined: bool
) -> Generator[Receipt]:
    # Named after the output folder, so that a resumed run replaces what a killed one left there.
    place = socket.gethostname().encode() + bytes(classroom.output.folder.resolve())
    run = f"autograder-{hashlib.sha256(place).hexdigest()[:16]}"
    graders = Graders(Shipment.of(classroom.grader, confined))
    with _connect(scheduler) as client:
        try:
            _require_package(client)
            client.register_plugin(graders, name=run)
            yield from _receipts(client, run, classroom, map(classroom.read, hand_ins))
        except Exception as error:
            is_lost = isinstance(error, (CancelledError, CommClosedError, KilledWorker))
            if client.status == "running" and not is_lost:
                raise
            raise UserError(
                f"The cluster at {scheduler} lost its scheduler, or one worker after another. "
                "Run the command again to resume."
            ) from error
        finally:
            if client.status == "running":
                with suppress(OSError, KeyError, ValueError):  # a worker has just come or gone
                    client.unregister_worker_plugin(run)


def _connect(scheduler: str) -> Client:
    for name in ("distributed", "distributed.client"):  # they log tracebacks of what they raise
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        return Client(scheduler, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise UserError(
            f"No Dask scheduler answers at {scheduler} ({error}). "
            "Give the address that `dask scheduler` printed, such as tcp://HOST:8786."
        ) from error


def _require_package(client: Client) -> None:
    """Dask's own report of a task that it cannot import would be a traceback, or silence."""

    def lacks_it() -> bool:  # nested, so that it is sent as code and not by name
        try:
            __import__("autograder.grading.cluster")
        except Exception:
            return True
        return False

    answers = client.run(lacks_it, on_error="ignore")
    lacking = [f"The worker {address}" for address, lacks in answers.items() if lacks]
    lacking += ["The scheduler"] * client.run_on_scheduler(lacks_it)
    if lacking:
        raise UserError(f"{lacking[0]} cannot import the grader. Install there: {versions()}.")


def _receipts(
    client: Client, run: str, classroom: Classroom, orders: Iterator[Order]
) -> Iterator[Receipt]:
    sent: dict[Any, Order] = {}
    threads = _count_threads(client)
    while True:
        for order in islice(orders, max(_AHEAD * max(threads, 1) - len(sent), 0)):
            arguments = pickle.dumps((order.submission, order.earlier))
            sent[client.submit(_grade, run, arguments, pure=False, retries=_RETRIES)] = order
        if not sent:
            return
        with suppress(TimeoutError):
            done = list(wait(list(sent), _RECOUNT_SECONDS, "FIRST_COMPLETED").done)
            for future, result in zip(done, client.gather(done), strict=True):
                if isinstance(result, UserError):
                    raise result
                yield classroom.record(sent.pop(future), pickle.loads(result))
        threads = _count_threads(client, threads)


def _count_threads(client: Client, before: int | None = None) -> int:
    threads: int = sum(client.nthreads().values())
    if not threads and before != 0:
        _log.warning("The cluster has no workers. Waiting for one; Ctrl-C stops.")
    return threads
