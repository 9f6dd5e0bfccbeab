"""Hands the queue's jobs to grading processes, and stores what comes back."""

import json
import logging
import multiprocessing
import socket
import threading
import time
from collections import Counter
from contextlib import suppress
from multiprocessing.connection import wait

from autograder.portal import accounts, queue, submissions
from autograder.portal.catalogue import Catalogue, edition
from autograder.portal.database import Database, StorageError
from autograder.portal.marks import blank_result
from autograder.portal.queue import Job
from autograder.portal.worker import Blocked, Graded, Order, Setup, work

log = logging.getLogger(__name__)

_TRIES = 3  # before a fault of the grader is stored as one
_PAUSE_SECONDS = 2  # before trying again after trouble
_HUNG_SECONDS = 1800  # far beyond what the sandbox's own limits allow


class Worker:
    def __init__(self, setup: Setup) -> None:
        # A fork would copy the server's threads' locks, its sockets and its secrets.
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=work, args=(theirs, setup))
        with theirs:
            self.process.start()
        self.warm: set[str] = set()
        self.assignment: str | None = None  # None while it is idle
        self.job: Job | None = None  # None also while it warms up
        self.since = 0.0

    def give(self, assignment: str, job: Job | None, message: Order | str) -> None:
        self.assignment, self.job, self.since = assignment, job, time.monotonic()
        self.warm.add(assignment)
        with suppress(OSError):  # a dead worker shows when its answer is read
            self.connection.send(message)

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


class Dispatcher(threading.Thread):
    def __init__(self, db: Database, catalogue: Catalogue, workers: int, confined: bool) -> None:
        super().__init__(name="dispatcher", daemon=True)
        self.blocked: dict[str, str] = {}  # why an assignment cannot be graded
        self._db, self._catalogue, self._size = db, catalogue, workers
        self._setup = Setup(catalogue.course.root, db.folder, confined)
        self._workers: list[Worker] = []
        self._held_until: dict[str, float] = {}
        self._failures: Counter[int] = Counter()
        self._stopping = threading.Event()
        self._bell, self._ear = socket.socketpair()
        self._bell.setblocking(False)

    def wake(self) -> None:
        with suppress(BlockingIOError):
            self._bell.send(b".")

    def stop(self) -> None:
        """Jobs that are under way stay in the queue for the next start."""
        self._stopping.set()
        self.wake()
        self.join()
        for worker in self._workers:
            worker.end()

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._hand_out()
                self._collect()
            except Exception as error:  # grading must resume once the disk has room, say
                unexpected = not isinstance(error, StorageError)
                log.error("Grading is paused. %s", error, exc_info=unexpected)
                self._stopping.wait(_PAUSE_SECONDS)

    def _hand_out(self) -> None:
        while len(self._workers) < self._size:
            self._workers.append(Worker(self._setup))
        held = [name for name, until in self._held_until.items() if until > time.monotonic()]
        # The first idle worker is always chosen, so that a quiet portal keeps one of them hot.
        for worker in [each for each in self._workers if not each.assignment]:
            running = [each.job for each in self._workers if each.job]
            allow_heavy = sum(job.is_heavy for job in running) < max(1, self._size // 2)
            busy = [job.attempt.account for job in running]
            if not (job := queue.next_job(self._db, busy, held, allow_heavy)):
                self._warm_one_up()
                return
            worker.give(job.attempt.assignment, job, self._order(job.attempt))

    def _order(self, attempt: submissions.Attempt) -> Order:
        return Order(
            accounts.by_id(self._db, attempt.account),
            attempt,
            submissions.file_of(self._db, attempt),
            submissions.last_result(self._db, attempt),
        )

    def _warm_one_up(self) -> None:
        """Only while nothing else runs, so that new cases are drawn once and nobody waits."""
        if not any(worker.assignment for worker in self._workers):
            for worker in self._workers:
                for name in self._catalogue.offers:
                    if name not in worker.warm:
                        worker.give(name, None, name)
                        return

    def _collect(self) -> None:
        ready = wait([self._ear, *(each.connection for each in self._workers)], _PAUSE_SECONDS)
        if self._ear in ready:
            self._ear.recv(4096)
        for worker in list(self._workers):
            if worker.connection in ready and not self._stopping.is_set():
                self._receive(worker)
            elif worker.assignment and time.monotonic() - worker.since > _HUNG_SECONDS:
                worker.process.kill()

    def _receive(self, worker: Worker) -> None:
        name, job, worker.assignment, worker.job = worker.assignment, worker.job, None, None
        try:
            reply = worker.connection.recv()
        except EOFError, OSError:
            log.error("A grading process ended. Starting another.")
            self._workers.remove(worker)
            worker.end()
            reply = None
            if not job:
                self._stopping.wait(_PAUSE_SECONDS)
        if name and isinstance(reply, Blocked):
            self._hold(name, reply.reason)
        elif job:
            self.blocked.pop(job.attempt.assignment, None)
            self._settle(job, reply, time.monotonic() - worker.since)

    def _hold(self, name: str, reason: str) -> None:
        if self.blocked.get(name) != reason:
            log.error("Uploads for %s are kept, but cannot be graded yet. %s", name, reason)
        self.blocked[name], self._held_until[name] = reason, time.monotonic() + _PAUSE_SECONDS

    def _settle(self, job: Job, graded: Graded | None, seconds: float) -> None:
        attempt = job.attempt
        if graded is None or graded.is_fault:
            self._failures[attempt.id] += 1
            if self._failures[attempt.id] < _TRIES:
                return
            log.error("The grader failed on %s, which has no mark.", attempt.receipt)
        if graded is None:
            if not (offer := self._catalogue.offers.get(attempt.assignment)):
                self._hold(attempt.assignment, "Loading it ends the grading process.")
                return
            result = blank_result(offer.assignment, "grader_fault")
            result["submitted_at"] = attempt.submitted_at.isoformat()
            graded = Graded(edition(offer.assignment), True, json.dumps(result))
        queue.finish(self._db, job, graded, seconds)
        self._failures.pop(attempt.id, None)
