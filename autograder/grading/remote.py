"""A grader in a process of its own, on a machine that does not have the course.

A process of its own, because a cluster's threads share one interpreter and its BLAS settings, and
because it can still delete the course after the worker that started it has been killed.
"""

import os
import pickle
import platform
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Self

from autograder.cases.store import cases_folder, cases_path
from autograder.course.assignment import load_assignment
from autograder.course.folder import SETTINGS, find_course
from autograder.errors import UserError
from autograder.files import write_atomically
from autograder.grading.grader import Grader
from autograder.sandbox.launching import ONE_THREAD
from autograder.submission.model import Submission

_IDLE_SECONDS = 120  # after which the instructor's own process may well have been killed
_START = "import sys; sys.path[:] = sys.argv[2:]; import autograder.grading.remote as r; r.serve()"


@dataclass(frozen=True)
class Shipment:
    """All that it takes to build the same grader elsewhere."""

    assignment: str
    files: dict[str, bytes]  # by their path in the course
    cases: dict[str, bytes]  # by their path in its folder of cases
    confined: bool
    versions: str
    fingerprints: list[str]

    @classmethod
    def of(cls, grader: Grader, confined: bool) -> Self:
        assignment, course = grader.assignment, grader.assignment.course
        files = [course.root / SETTINGS]
        for top in (course.root / "assignments" / assignment.name, course.root / "solutions"):
            for folder, inner, names in os.walk(top, followlinks=True):
                inner[:] = [name for name in inner if not name.startswith((".", "__pycache__"))]
                files += filter(Path.is_file, (Path(folder, name) for name in names))
        cases = [cases_path(assignment, task) for task in assignment.tasks]
        return cls(
            assignment.name,
            _contents(files, course.root),
            _contents(cases, cases_folder(course)),
            confined,
            versions(),
            _fingerprints(grader),
        )

    def unpack(self, root: Path) -> Grader:
        for name, content in self.files.items():
            write_atomically(root / name, content)
        course = find_course(root)
        for name, content in self.cases.items():
            write_atomically(cases_folder(course) / name, content)
        grader = Grader(load_assignment(course, self.assignment), confined=self.confined)
        if _fingerprints(grader) != self.fingerprints:
            raise UserError(
                f"It has another version of the grader ({versions()}) than this machine "
                f"({self.versions}), or an edited copy. Install the same on both."
            )
        return grader


def versions() -> str:
    packages = [f"{name} {version(name)}" for name in ("ml-autograder", "numpy")]
    return ", ".join([*packages, f"Python {platform.python_version()}"])


def _contents(files: list[Path], root: Path) -> dict[str, bytes]:
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in files}


def _fingerprints(grader: Grader) -> list[str]:
    """Equal for two graders only if their code, course and cases are."""
    return [each["fingerprint"] for each in grader.grade(Submission(""))["exercises"].values()]


class RemoteGrader:
    """The near end of that process. Messages stay pickled, and none comes from students' code."""

    def __init__(self, shipment: bytes) -> None:
        self._connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _START, str(theirs.fileno()), *sys.path],
                env=os.environ | ONE_THREAD,
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # it outlives its worker just long enough to clean up
            )
        if refusal := self.ask(shipment):
            self.close()
            raise UserError(refusal.decode())

    def ask(self, message: bytes) -> bytes:
        """From the arguments of `Grader.grade` to its result."""
        try:
            self._connection.send_bytes(message)
            return self._connection.recv_bytes()
        except EOFError, OSError:
            self.close()
            raise ChildProcessError("A grading process ended. See the workers' logs.") from None

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        self._connection.close()
        self._process.wait()


def serve() -> None:
    """The far end. The sandbox hides this copy of the course as it does any other."""
    connection = Connection(int(sys.argv[1]))
    with (
        tempfile.TemporaryDirectory(prefix="autograder-course-") as folder,
        suppress(EOFError, ConnectionError),
    ):
        try:
            grader = pickle.loads(connection.recv_bytes()).unpack(Path(folder))
        except UserError as error:
            connection.send_bytes(str(error).encode(errors="replace"))
            return
        with grader:
            connection.send_bytes(b"")
            while connection.poll(_IDLE_SECONDS):
                result = grader.grade(*pickle.loads(connection.recv_bytes()))
                connection.send_bytes(pickle.dumps(result))
