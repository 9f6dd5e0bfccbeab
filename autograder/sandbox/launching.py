"""Starts the process of a warm parent, which then waits for its settings."""

import os
import socket
import subprocess
import sys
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
    "MALLOC_ARENA_MAX": "1",  # each further arena would reserve 64 MB of the memory limit
    # Large arrays then reuse each other's pages, and do not fault in new ones.
    "MALLOC_MMAP_THRESHOLD_": str(2**24),
    "MALLOC_TRIM_THRESHOLD_": str(2**25),
    **ONE_THREAD,
}
# Without these the child might not find Python's library, or might round differently.
_INHERITED = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONPYCACHEPREFIX")

Launched = tuple[socket.socket, subprocess.Popen[bytes]]
_ahead: list[Launched] = []


def launch_ahead() -> None:
    """Let the first parent import NumPy on another core, while this process loads the course."""
    if hasattr(os, "fork"):
        _ahead.append(launch())
        os.register_at_fork(after_in_child=_disown)


def _disown() -> None:
    while _ahead:
        _ahead.pop()[0].close()


def launch() -> Launched:
    if _ahead:
        return _ahead.pop()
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
