"""The warm parent: it imports the libraries once, and forks a confined child on request.

It never sees a reference, an expected value or a student's code. Each child gets those of them
that it may have over a socket of its own.
"""

import importlib
import marshal
import os
import resource
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from autograder.imports import import_lightly
from autograder.sandbox import kernel, limits, scratch_folder
from autograder.sandbox.channel import NUMBER, Channel
from autograder.sandbox.inside import child, heap, imports
from autograder.sandbox.names import BRANCH, RANDOM

_COMMON = "copy dataclasses functools itertools math numpy.typing typing"
_SWEPT_IN = ("numpy.f2py", "numpy.testing")  # by SciPy, which imports every part of NumPy
_BUSY = 20  # forks since the last import, which suggest that many more will follow
_REQUEST_BYTES, _ONE_DESCRIPTOR = 2048, socket.CMSG_LEN(4)


def main() -> None:
    control = _warm_up(list(map(int, sys.argv[1].split())))
    channel, first, scratch = Channel(control.fileno()), os.getpid(), None
    try:
        settings = marshal.loads(channel.receive())
        scratch = Path(settings["temporary"], f"autograder-{os.urandom(8).hex()}")
        scratch.mkdir(0o700)
        _move_in(settings, scratch)
        confine = _confinement(settings, scratch)
        channel.send(bytes(scratch))
        heap.settle()
        _serve(control, confine, str(scratch), settings["user"])
    except EOFError, ConnectionError:
        pass  # the grader has gone
    finally:
        control.close()
        with suppress(ChildProcessError):
            while os.wait():  # for its copies, which may share the scratch folder
                pass
        if scratch and os.getpid() == first:
            scratch_folder.remove(str(scratch))
    os._exit(0)


def _warm_up(descriptors: list[int]) -> socket.socket:
    """What needs no settings, and so can be done while the grader is still loading the course."""
    for name in _COMMON.split():
        importlib.import_module(name)
    # BLAS maps its buffers at first use, and aborts if a memory limit gets in the way.
    matrix = np.eye(80)
    np.linalg.lstsq(matrix @ matrix, np.linalg.solve(matrix, matrix[0]))
    child.install()
    if len(descriptors) > 1:  # then there is a class to grade, and they can share this work
        heap.make_immortal()
    heap.settle()
    return socket.socket(fileno=_own_descriptor(descriptors))


def _own_descriptor(descriptors: list[int]) -> int:
    """Fork until each of these has a process of its own."""
    own = next((each for each in descriptors[1:] if os.fork() == 0), descriptors[0])
    for other in set(descriptors) - {own}:
        os.close(other)
    return own


def _move_in(settings: dict[str, Any], scratch: Path) -> None:
    if settings["cores"]:
        with suppress(OSError):
            os.sched_setaffinity(0, settings["cores"])
    os.chdir(scratch)
    os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
    imports.install(settings["modules"])


def _confinement(settings: dict[str, Any], scratch: Path) -> Callable[[], None]:
    if not settings["filter"]:
        return lambda: None
    ruleset = None
    if settings["user"] is None:
        ruleset = kernel.landlock_ruleset({**settings["rights"], str(scratch): kernel.OWN})
    else:
        os.chown(scratch, -1, settings["user"])
        scratch.chmod(0o770)
    return kernel.confinement(settings["filter"], ruleset, settings["user"])


def _serve(
    control: socket.socket, confine: Callable[[], None], scratch: str, user: int | None
) -> None:
    """Fork one child at a time, kill it once the grader is done or gone, and report its end.

    The loop does little, since every page that it touches after a fork has to be copied.
    """
    channel, prepared, forks = control.fileno(), b"", 0
    while True:
        request, attached, _, _ = control.recvmsg(_REQUEST_BYTES, _ONE_DESCRIPTOR)
        if not attached:
            return
        descriptor = int.from_bytes(attached[0][2], sys.byteorder)
        if request == BRANCH:
            if os.fork() == 0:
                os.dup2(descriptor, channel, inheritable=False)
            os.close(descriptor)
            continue
        if (forks := forks + 1) == _BUSY:
            heap.make_immortal()
            heap.settle()
            prepared = b""  # the memory limit counts from the heap's new size
        if request != prepared:
            modules = len(sys.modules)
            prepared, rlimits = request, _prepare(*marshal.loads(request))
            forks = forks if len(sys.modules) == modules else 0
        pid = kernel.fork()
        if pid == 0:
            os.close(channel)
            _become_child(descriptor, confine, rlimits)
        try:
            os.close(descriptor)
            os.write(channel, NUMBER.pack(pid))
            os.read(channel, 1)
        finally:
            os.kill(pid, signal.SIGKILL)
            status = os.waitpid(pid, 0)[1]
        scratch_folder.empty(scratch)
        if user is not None:
            scratch_folder.sweep(user)
        os.write(channel, NUMBER.pack(os.waitstatus_to_exitcode(status)))


def _prepare(preload: list[str], memory_mb: int) -> dict[int, tuple[int, int]]:
    """Import these libraries, and return the rlimits of a child."""
    missing = [name for name in preload if name not in sys.modules]
    for name in _SWEPT_IN if "scipy" in missing else ():
        import_lightly(name)
    for name in missing:
        importlib.import_module(name)
    if RANDOM in preload:
        child.install_seeding()
    if missing:
        heap.settle()
    wanted = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: limits.FILE_BYTES,
        resource.RLIMIT_NOFILE: limits.OPEN_FILES,
    }
    if sys.platform == "linux":
        wanted[resource.RLIMIT_AS] = _address_space() + memory_mb * 2**20
    return {limit: _lowered(limit, value) for limit, value in wanted.items()}


def _become_child(
    descriptor: int, confine: Callable[[], None], rlimits: dict[int, tuple[int, int]]
) -> NoReturn:
    try:
        channel = Channel(descriptor)
        try:
            for limit, values in rlimits.items():
                resource.setrlimit(limit, values)
            confine()
        except OSError as error:
            channel.send(str(error).encode())
        else:
            channel.send(b"")
            child.serve(channel)
    finally:
        os._exit(1)


def _lowered(limit: int, value: int) -> tuple[int, int]:
    hard = resource.getrlimit(limit)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    return value, value


def _address_space() -> int:
    return int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
