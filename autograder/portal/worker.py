"""A grading process. It keeps its graders warm, and never opens the database."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path

from autograder.course.assignment import load_assignment
from autograder.errors import UserError
from autograder.grading.grader import Grader
from autograder.grading.workers import end_with_parent
from autograder.portal.accounts import Account
from autograder.portal.catalogue import CONTENT, edition, reopen, stamp
from autograder.portal.submissions import Attempt
from autograder.sandbox.host import Sandbox, SandboxFault
from autograder.sandbox.limits import Limits
from autograder.submission.reading import read_upload

_NICENESS = 5


@dataclass(frozen=True)
class Setup:
    course: Path
    data: Path
    confined: bool


@dataclass(frozen=True)
class Order:
    account: Account
    attempt: Attempt
    data: bytes
    earlier: str | None  # a result, of which the grader reuses whatever still holds


@dataclass(frozen=True)
class Graded:
    edition: str
    is_fault: bool
    result: str  # JSON


@dataclass(frozen=True)
class Blocked:
    """Nothing can be graded for this assignment until the instructor has put this right."""

    reason: str


class Graders:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._stamp: object = None
        self._graders: dict[str, Grader] = {}
        self._sandbox: Sandbox | None = None

    def _grader(self, name: str) -> Grader:
        if self._stamp != (now := stamp(self._setup.course, *CONTENT)):
            self.close()
            self._course, self._stamp = reopen(self._setup.course), now
        if name not in self._graders:
            assignment = load_assignment(self._course, name)
            grader = Grader(assignment, [self._setup.data], self._setup.confined)
            # One set of warm parents serves every assignment.
            grader.sandbox = self._sandbox = self._sandbox or grader.sandbox
            self._graders[name] = grader
        return self._graders[name]

    def warm_up(self, name: str) -> None:
        sandbox = self._grader(name).sandbox
        with suppress(SandboxFault):  # grading will meet it again, and report it
            for imports in ([], ["scipy", "scipy.linalg"]):
                child = sandbox.fork(imports, Limits().memory_mb)
                child.parent.reap(child)

    def grade(self, order: Order) -> Graded:
        who, attempt = order.account, order.attempt
        grader = self._grader(attempt.assignment)
        submission = read_upload(who.student, attempt.filename, order.data, grader.functions)
        earlier = json.loads(order.earlier)["exercises"] if order.earlier else None
        result = grader.grade(replace(submission, submitted_at=attempt.submitted_at), earlier)
        text = json.dumps(result, allow_nan=False)
        return Graded(edition(grader.assignment), result["score"] is None, text)

    def close(self) -> None:
        if self._sandbox:
            self._sandbox.close()
        self._graders, self._sandbox = {}, None


def run_behind_the_pages() -> None:
    """When the cores are all busy, a visitor's page goes ahead of this process."""
    end_with_parent()
    os.nice(_NICENESS)


def work(connection: Connection, setup: Setup) -> None:
    """Answer each message: an Order to grade, or the name of an assignment to get ready for."""
    run_behind_the_pages()
    graders = Graders(setup)
    with suppress(EOFError, ConnectionError):
        while message := connection.recv():
            reply: Graded | Blocked | None = None
            try:
                if isinstance(message, Order):
                    reply = graders.grade(message)
                else:
                    graders.warm_up(message)
            except (UserError, OSError) as error:
                reply = Blocked(str(error))
            connection.send(reply)
