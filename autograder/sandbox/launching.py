"""Starts the processes of warm parents, which then wait for their settings."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from autograder.files import PACKAGE

ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_START = """import sys
sys.path += sys.argv[2:]
from autograder.sandbox.inside.zygote import main
main()"""
_ENVIRONMENT = {
    "PATH": os.defpath,
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    # One heap, which `inside/heap.py` can leave with no holes.
    "PYTHONMALLOC": "default" if sys.abi_info.free_threaded else "malloc",
    "MALLOC_ARENA_MAX": "1",  # each further arena would reserve 64 MB of the memory limit
    # Arrays and objects then reuse each other's memory, and new pages come 512 at a time.
    "MALLOC_MMAP_THRESHOLD_": str(2**24),
    "MALLOC_TRIM_THRESHOLD_": str(2**25),
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.tcache_count=100",
    **ONE_THREAD,
}
# Without these the child might not find Python's library, or might round differently.
_INHERITED = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONPYCACHEPREFIX")

_ahead: list[socket.socket] = []  # each a queue, from which any forked process can take one


@contextmanager
def launched_ahead(count: int) -> Iterator[None]:
    """Let the first parents import NumPy on another core, while this process loads the course."""
    if not (count and hasattr(os, "fork")):
        yield
        return
    inlet, outlet = socket.socketpair()
    controls, process = _start(count)
    with process, inlet, outlet:
        for control in controls:
            with control:
                socket.send_fds(inlet, [b"."], [control.fileno()])
        outlet.setblocking(False)
        _ahead.append(outlet)
        try:
            yield
        finally:
            _ahead.pop()


def launch() -> tuple[socket.socket, subprocess.Popen[bytes] | None]:
    """The socket that controls a new parent, and its process if the caller has to wait for it."""
    for queue in _ahead:
        with suppress(BlockingIOError):
            _, (descriptor,), *_ = socket.recv_fds(queue, 1, 1)
            return socket.socket(fileno=descriptor), None
    (control,), process = _start(1)
    return control, process


def _start(count: int) -> tuple[list[socket.socket], subprocess.Popen[bytes]]:
    """One process, which imports NumPy and then forks until there are `count` of it."""
    numpy = find_spec("numpy")
    assert numpy and numpy.origin
    paths = [PACKAGE.parent, Path(numpy.origin).parents[1]]
    pairs = [socket.socketpair() for _ in range(count)]
    with ExitStack() as stack:
        theirs = [stack.enter_context(end).fileno() for _, end in pairs]
        return [control for control, _ in pairs], subprocess.Popen(
            [sys.executable, "-S", "-s", "-P", "-c", _START, " ".join(map(str, theirs)), *paths],
            env=_ENVIRONMENT | {k: os.environ[k] for k in _INHERITED if k in os.environ},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=theirs,
            start_new_session=True,  # it outlives a Ctrl-C just long enough to clean up
        )
