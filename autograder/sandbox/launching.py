"""Starts the process of a warm parent, which then waits for its settings."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from autograder.files import PACKAGE
from autograder.sandbox.channel import NUMBER

ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_START = """import sys
sys.path += sys.argv[2:]
from autograder.sandbox.inside.zygote import main
main()"""
_ENVIRONMENT = {
    "PATH": os.defpath,
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MALLOC_ARENA_MAX": "1",  # each further arena would reserve 64 MB of the memory limit
    # Large arrays then reuse each other's pages, and do not fault in new ones.
    "MALLOC_MMAP_THRESHOLD_": str(2**24),
    "MALLOC_TRIM_THRESHOLD_": str(2**25),
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",  # and new ones come 512 at a time
    **ONE_THREAD,
}
# Without these the child might not find Python's library, or might round differently.
_INHERITED = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONPYCACHEPREFIX")

_ahead: list[socket.socket] = []  # each a queue, from which any forked process can take one


@contextmanager
def launched_ahead(count: int) -> Iterator[None]:
    """Let the first parents import NumPy on other cores, while this process loads the course."""
    if not hasattr(os, "fork"):
        yield
        return
    inlet, outlet = socket.socketpair()
    with ExitStack() as processes, inlet, outlet:
        for _ in range(count):
            control, process = _start()
            processes.callback(process.wait)
            with control:
                socket.send_fds(inlet, [NUMBER.pack(process.pid)], [control.fileno()])
        outlet.setblocking(False)
        _ahead.append(outlet)
        processes.callback(_ahead.pop)
        yield


def launch() -> tuple[socket.socket, subprocess.Popen[bytes] | None]:
    """The socket that controls a new parent, and its process if the caller has to wait for it."""
    for queue in _ahead:
        with suppress(BlockingIOError):
            pid, (descriptor,), *_ = socket.recv_fds(queue, NUMBER.size, 1)
            with suppress(AttributeError, OSError):
                os.sched_setaffinity(NUMBER.unpack(pid)[0], os.sched_getaffinity(0))
            return socket.socket(fileno=descriptor), None
    return _start()


def _start() -> tuple[socket.socket, subprocess.Popen[bytes]]:
    numpy = find_spec("numpy")
    assert numpy and numpy.origin
    paths = [PACKAGE.parent, Path(numpy.origin).parents[1]]
    control, theirs = socket.socketpair()
    with theirs:
        return control, subprocess.Popen(
            [sys.executable, "-S", "-s", "-P", "-c", _START, str(theirs.fileno()), *paths],
            env=_ENVIRONMENT | {k: os.environ[k] for k in _INHERITED if k in os.environ},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
            start_new_session=True,  # it outlives a Ctrl-C just long enough to clean up
        )
