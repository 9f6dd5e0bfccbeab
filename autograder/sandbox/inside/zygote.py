"""The warm parent: it imports the libraries once, and forks a confined child on request.

It never sees a reference, an expected value or a student's code. Each child gets those of them
that it may have over a socket of its own.
"""

import gc
import importlib
import marshal
import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from autograder.sandbox import kernel, limits
from autograder.sandbox.channel import Channel
from autograder.sandbox.inside import child, imports, seeding

_COMMON = "copy dataclasses decimal fractions functools itertools math numpy.ma numpy.typing typing"
_OPEN_TO_ALL = ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock")


def main() -> None:
    control = socket.socket(fileno=int(sys.argv[1]))
    channel = Channel(control.fileno())
    settings = marshal.loads(channel.receive())
    scratch = Path(tempfile.mkdtemp(prefix="autograder-", dir=settings["temporary"]))
    try:
        os.chdir(scratch)
        os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
        _warm_up(settings)
        confine = _confinement(settings, scratch)
        channel.send(bytes(scratch))
        while descriptors := socket.recv_fds(control, 1, 1)[1]:
            status = _supervise(channel, descriptors[0], confine)
            _empty(scratch)
            if settings["user"] is not None:
                _sweep(settings["user"])
            channel.send(marshal.dumps(status))
    except (EOFError, ConnectionError):
        pass  # the grader has gone
    finally:
        _empty(scratch)
        scratch.rmdir()
    os._exit(0)


def _warm_up(settings: dict[str, Any]) -> None:
    imports.install(settings["modules"])
    seeding.install()
    for name in _COMMON.split():
        importlib.import_module(name)
    # BLAS maps its buffers at first use, and aborts if a memory limit gets in the way.
    matrix = np.eye(80)
    np.linalg.lstsq(matrix @ matrix, np.linalg.solve(matrix, matrix[0]))
    child.rehearse()


def _confinement(settings: dict[str, Any], scratch: Path) -> Callable[[], None]:
    if not settings["filter"]:
        return lambda: None
    ruleset = None
    if settings["user"] is None:
        ruleset = kernel.landlock_ruleset({**settings["rights"], str(scratch): kernel.OWN})
    else:
        os.chown(scratch, -1, settings["user"])
        scratch.chmod(0o770)
    return partial(kernel.confine, settings["filter"], ruleset, settings["user"])


def _supervise(channel: Channel, descriptor: int, confine: Callable[[], None]) -> int:
    """Fork one child, kill it once the grader is done or gone, and return its exit code."""
    preload, memory_mb = marshal.loads(channel.receive())
    for name in preload:
        if name not in sys.modules:
            importlib.import_module(name)
            gc.collect()
    gc.freeze()  # or the child's collector would copy every page
    memory = _address_space() + memory_mb * 2**20
    pid = os.fork()
    if pid == 0:
        os.close(channel.descriptor)
        _become_child(Channel(descriptor), confine, memory)
    try:
        os.close(descriptor)
        channel.send(marshal.dumps(pid))
        channel.receive()
    finally:
        os.kill(pid, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    return status


def _become_child(channel: Channel, confine: Callable[[], None], memory: int) -> NoReturn:
    try:
        try:
            _lower(resource.RLIMIT_CORE, 0)
            _lower(resource.RLIMIT_FSIZE, limits.FILE_BYTES)
            _lower(resource.RLIMIT_NOFILE, limits.OPEN_FILES)
            if sys.platform == "linux":
                _lower(resource.RLIMIT_AS, memory)
            confine()
        except OSError as error:
            channel.send(str(error).encode())
        else:
            channel.send(b"")
            child.serve(channel)
    finally:
        os._exit(1)


def _lower(limit: int, value: int) -> None:
    hard = resource.getrlimit(limit)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(limit, (value, value))


def _address_space() -> int:
    if sys.platform != "linux":
        return 0
    return int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()


def _sweep(user: int) -> None:
    """Keeps a child that saw the scored cases from leaving them to one whose output is shown."""
    folders = filter(os.path.isdir, _OPEN_TO_ALL)
    own = ["-mindepth", "1", "-maxdepth", "1", "-ignore_readdir_race", "-uid", str(user)]
    subprocess.run(["find", *folders, *own, "-exec", "rm", "-rf", "{}", "+"], check=True)


def _empty(scratch: Path) -> None:
    # Unlike shutil.rmtree, these cope with unreadable folders and with any depth.
    if any(scratch.iterdir()):
        subprocess.run(["chmod", "-R", "u+rwx", scratch], check=False)
        subprocess.run(["find", scratch, "-mindepth", "1", "-delete"], check=True)
