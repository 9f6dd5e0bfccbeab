"""The system calls that students' code may make. Any other fails with an error."""

import errno
import fcntl
import os
import tempfile
from contextlib import suppress
from functools import cache

lazy import pyseccomp as seccomp

# Landlock decides which paths the calls that take one can reach.
_ALLOWED = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync fdatasync
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate
    brk mmap munmap mremap mprotect madvise mbind membarrier
    futex rseq set_robust_list sched_yield sched_getaffinity exit exit_group restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack pause
    setitimer getitimer alarm nanosleep clock_nanosleep poll ppoll select pselect6
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit getrandom getcpu
    getpid gettid getuid geteuid getgid getegid uname sysinfo
"""
_CLONE_THREAD = 0x10000
_FIOCLEX = 0x5451
_ACCESS_MODE = 3


@cache
def seccomp_filter() -> bytes:
    def masked(argument: int, mask: int, value: int) -> object:
        return seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value)

    def equal(argument: int, value: int) -> object:
        return masked(argument, 0xFFFFFFFF, value)

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    with suppress(OSError):  # a search tree is quicker to install, but needs libseccomp 2.5
        rules.set_attr(seccomp.Attr.CTL_OPTIMIZE, 2)
    for name in _ALLOWED.split():
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
            rules.add_rule(seccomp.ALLOW, name)
    # Landlock's first ABI does not check truncation, so it needs a mode that asks to write.
    for name, flags in [("open", 1), ("openat", 2)]:
        rules.add_rule(seccomp.ALLOW, name, masked(flags, _ACCESS_MODE | os.O_TRUNC, os.O_RDONLY))
        for mode in (os.O_WRONLY, os.O_RDWR):
            rules.add_rule(seccomp.ALLOW, name, masked(flags, _ACCESS_MODE, mode))
    # The other commands can lock files or have signals sent to another process.
    for command in ("F_GETFD", "F_SETFD", "F_GETFL", "F_DUPFD", "F_DUPFD_CLOEXEC"):
        rules.add_rule(seccomp.ALLOW, "fcntl", equal(1, getattr(fcntl, command)))
    rules.add_rule(seccomp.ALLOW, "ioctl", equal(1, _FIOCLEX))
    rules.add_rule(seccomp.ALLOW, "prlimit64", equal(0, 0), seccomp.Arg(2, seccomp.EQ, 0))
    # Threads but no processes. A filter cannot read clone3's flags; ENOSYS makes libc use clone.
    rules.add_rule(seccomp.ALLOW, "clone", masked(0, _CLONE_THREAD, _CLONE_THREAD))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
