"""The grader's side of the warm parents: starting them, and asking them for children."""

import marshal
import os
import socket
import struct
import sys
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import CalledProcessError
from typing import Any, Self

from autograder.errors import UserError
from autograder.files import PACKAGE
from autograder.sandbox import scratch_folder
from autograder.sandbox.channel import NUMBER, Channel
from autograder.sandbox.launching import launch
from autograder.sandbox.names import BRANCH, RANDOM

# What a warm parent may import for its children. Importing runs code, outside the sandbox, so
# the names come from this list and never from a submission.
_PRELOADABLE = """scipy scipy.linalg scipy.optimize scipy.sparse scipy.sparse.linalg scipy.special
scipy.stats pandas tqdm sklearn.linear_model sklearn.metrics sklearn.model_selection
numpy.ma"""
_REFUSALS = {
    2: "there is no Landlock, and other users can reach the solutions or the results",
    3: "there is no Landlock, and other users cannot read this Python's library",
}


class NoSandbox(UserError):
    def __init__(self, reason: str) -> None:
        super().__init__(
            f"Students' code cannot be sandboxed here: {reason}.\n"
            "Grade on Linux 5.13 or later with Landlock enabled and libseccomp installed: on "
            "Windows use WSL 2, and on macOS a Linux virtual machine.\n"
            "If you trust every file, --no-sandbox runs them with all of your own access."
        )


class SandboxFault(Exception):
    """The grader's own machinery failed, through no fault of the student's."""


@dataclass(frozen=True)
class Child:
    pid: int
    socket: socket.socket
    parent: "WarmParent"


class WarmParent:
    def __init__(self, settings: dict[str, Any], origin: "WarmParent | None" = None) -> None:
        """Given an `origin`, it is a copy of that one, which spares it the same imports."""
        self._owns_scratch = origin is None
        with _talking():
            if origin:
                self._control, self._process = origin._request(BRANCH), None
                self.scratch: str = origin.scratch
            else:
                self._control, self._process = launch()
                channel = Channel(self._control.fileno())
                cores = os.sched_getaffinity(0) if sys.platform == "linux" else None
                channel.send(marshal.dumps(settings | {"cores": cores}))
                self.scratch = os.fsdecode(channel.receive())

    def _request(self, request: bytes) -> socket.socket:
        """Ask for a fork, and return a socket to it."""
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self._control, [request], [theirs.fileno()])
        return ours

    def _number(self) -> int:
        return int(*NUMBER.unpack(self._control.recv(NUMBER.size, socket.MSG_WAITALL)))

    def fork(self, preload: list[str], memory_mb: int) -> Child:
        with _talking():
            ours = self._request(marshal.dumps((preload, memory_mb), 2))
            pid = self._number()
        child = Child(pid, ours, self)
        try:
            failure = Channel(ours.fileno()).receive().decode()
        except (EOFError, OSError):
            failure = "it ended at once"
        if failure:
            self.reap(child)
            raise SandboxFault(f"the kernel refused to confine a process ({failure})")
        return child

    def reap(self, child: Child) -> int:
        """Kill the child, empty its scratch folder, and return its exit code."""
        with child.socket, _talking():
            self._control.send(b".")
            return self._number()

    @property
    def is_alive(self) -> bool:
        """Between children it has nothing to say, so anything to read is its end."""
        try:
            self._control.recv(1, socket.MSG_DONTWAIT)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def close(self) -> None:
        if self._owns_scratch and not self.is_alive:  # killed, so it could not clean up
            with suppress(OSError, CalledProcessError):
                scratch_folder.remove(self.scratch)
        self._control.close()
        if self._process:
            self._process.wait()


@contextmanager
def _talking() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError, struct.error) as error:
        raise SandboxFault("the sandbox's parent process ended") from error


class Sandbox:
    """A source of confined children, one at a time. Processes start at first use."""

    def __init__(
        self,
        allow: Collection[str] = (),
        private: Collection[Path] = (),
        confined: bool = True,
        spare_user: int | None = None,
    ) -> None:
        """Where there is no Landlock, root can give a `spare_user`: an id that owns nothing.

        Children then run as that user, and can read whatever anyone can. That suits only a
        container that holds nothing but this package and `private`, both closed to other users.
        """
        if not hasattr(os, "fork"):
            raise UserError("Grading needs Linux. On Windows, install and run it inside WSL 2.")
        from autograder.sandbox import access

        modules = access.importable(allow)
        seccomp_filter, user = _confinement(spare_user, private) if confined else (b"", None)
        self._settings = {
            "modules": modules,
            "temporary": tempfile.gettempdir(),
            "filter": seccomp_filter,
            "user": user,
            "rights": access.file_rights(modules, private) if confined and user is None else None,
        }
        self._preloadable = [name for name in _PRELOADABLE.split() if name.split(".")[0] in modules]
        # Any other library may draw from NumPy's generator.
        self._may_be_random = {RANDOM, *modules} - {"numpy"}
        self._parents: dict[frozenset[str], WarmParent] = {}

    def fork(self, imports: Collection[str], memory_mb: int) -> Child:
        preload = [name for name in self._preloadable if name in imports]
        preload += [] if self._may_be_random.isdisjoint(imports) else [RANDOM]
        # Forking costs more with every library loaded, so each set of them has its own parent.
        key = frozenset(name.split(".")[0] for name in preload)
        key = key - {"numpy"} or key  # beside another library it adds little
        if not all(self._parents[each].is_alive for each in self._parents if each <= key):
            self.close()
        if not self._parents:
            self._parents[frozenset()] = WarmParent(self._settings)
        if key not in self._parents:
            nearest = max((each for each in self._parents if each < key), key=len)
            self._parents[key] = WarmParent(self._settings, self._parents[nearest])
        return self._parents[key].fork(preload, memory_mb)

    def close(self) -> None:
        while self._parents:  # the last first, since each waits for its copies
            self._parents.popitem()[1].close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _confinement(spare_user: int | None, private: Collection[Path]) -> tuple[bytes, int | None]:
    """The seccomp filter and the user, once a throw-away process has shown that they confine."""
    if sys.platform != "linux":
        raise NoSandbox("this is not Linux")
    from autograder.sandbox import kernel, syscalls

    try:
        seccomp_filter = syscalls.seccomp_filter()
    except (ImportError, RuntimeError, OSError) as error:
        raise NoSandbox(f"libseccomp is missing or unusable ({error})") from error
    ruleset = user = None
    try:
        ruleset = kernel.landlock_ruleset({})
    except OSError as error:
        if spare_user is None or os.geteuid():
            raise NoSandbox(f"the kernel offers no Landlock ({error.strerror})") from error
        user = spare_user
    secrets = [path.resolve() for path in (PACKAGE, *private)]
    pid = os.fork()
    if pid == 0:
        try:
            kernel.confinement(seccomp_filter, ruleset, user)()
            if user is not None and any(os.access(path, os.X_OK) for path in secrets):
                os._exit(2)
            os._exit(0 if user is None or os.access(os.__file__, os.R_OK) else 3)
        finally:
            os._exit(1)
    if ruleset is not None:
        os.close(ruleset)
    if code := os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]):
        raise NoSandbox(_REFUSALS.get(code, "the kernel refuses seccomp or Landlock"))
    return seccomp_filter, user
