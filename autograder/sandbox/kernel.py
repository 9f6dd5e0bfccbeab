"""The Linux calls that confine a process. Only becoming another user needs root."""

import ctypes
import os
import signal
import stat
import struct
from collections.abc import Callable, Mapping
from functools import partial

# Only Landlock's first ABI is used, so every kernel from 5.13 on behaves alike. What later ABIs
# add (truncation, signals, sockets) is refused by the seccomp filter.
WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = (1 << bit for bit in range(1, 6))
MAKE_DIR, MAKE_FILE = 1 << 7, 1 << 8
READ = READ_FILE | READ_DIR
OWN = READ | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE
_EVERY_RIGHT = (1 << 13) - 1
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # the same on every architecture
_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 4, 22, 38
_SECCOMP_MODE_FILTER, _RULE_PATH_BENEATH, _CAPABILITY_VERSION = 2, 1, 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)
_fork = ctypes.PyDLL(None, use_errno=True).fork


def _bound(function: str, *arguments: int | bytes) -> Callable[[], int]:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    return partial(getattr(_libc, function), *words)


def _checked(result: int) -> int:
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number))
    return result


def _call(function: str, *arguments: int | bytes) -> int:
    return _checked(_bound(function, *arguments)())


def fork() -> int:
    """For a process with one thread. `os.fork` also runs Python's hooks, which copy 50 pages."""
    return _checked(_fork())


def landlock_ruleset(rights: Mapping[str, int]) -> int:
    """A descriptor for rules that grant these rights beneath these paths, and nothing else."""
    ruleset = _call("syscall", _CREATE_RULESET, struct.pack("Q", _EVERY_RIGHT), 8, 0)
    for path, granted in rights.items():
        try:
            target = os.open(path, os.O_PATH)
        except FileNotFoundError, PermissionError:
            continue
        if not stat.S_ISDIR(os.fstat(target).st_mode):
            granted &= READ_FILE | WRITE_FILE
        rule = struct.pack("=Qi", granted, target)
        _call("syscall", _ADD_RULE, ruleset, _RULE_PATH_BENEATH, rule, 0)
        os.close(target)
    return ruleset


def confinement(seccomp_filter: bytes, ruleset: int | None, user: int | None) -> Callable[[], None]:
    """What gives up, for good, everything that the filter and the ruleset or user do not allow.

    The calls are put together beforehand, which spares each new child the work.
    """
    address = ctypes.cast(ctypes.c_char_p(seccomp_filter), ctypes.c_void_p).value
    program = struct.pack("HP", len(seccomp_filter) // 8, address)
    steps = [
        _bound("capset", struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24)),
        _bound("prctl", _PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0),
        _bound("prctl", _PR_SET_DUMPABLE, 0, 0, 0, 0),  # or a crash would run the system's handler
        _bound("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
    ]
    if ruleset is not None:
        steps += [_bound("syscall", _RESTRICT_SELF, ruleset, 0), _bound("close", ruleset)]
    steps.append(_bound("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program, 0, 0))

    def confine(_kept_at_its_address: bytes = seccomp_filter) -> None:
        if user is not None:
            os.setgroups([])
            os.setgid(user)
            os.setuid(user)
        for step in steps:
            _checked(step())

    return confine
