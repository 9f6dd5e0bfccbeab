"""`python older_kernel.py KERNEL COMMAND...` runs the command as if on that kernel."""

import errno
import os
import sys

import pyseccomp as seccomp

_PR_SET_SECCOMP = 22


def main(kernel, *command):
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    if kernel == "no Landlock":
        rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    elif kernel == "Landlock ABI 1":
        # Later ABIs have a longer ruleset, for the network and signals, and more kinds of rule.
        longer = seccomp.Arg(1, seccomp.GT, 8)
        rules.add_rule(seccomp.ERRNO(errno.E2BIG), "landlock_create_ruleset", longer)
        not_a_path = seccomp.Arg(1, seccomp.GT, 1)
        rules.add_rule(seccomp.ERRNO(errno.EINVAL), "landlock_add_rule", not_a_path)
    elif kernel == "no seccomp":
        setting = seccomp.Arg(0, seccomp.EQ, _PR_SET_SECCOMP)
        rules.add_rule(seccomp.ERRNO(errno.EINVAL), "prctl", setting)
    else:
        raise ValueError(kernel)
    rules.load()
    os.execv(command[0], command)


if __name__ == "__main__":
    main(*sys.argv[1:])
