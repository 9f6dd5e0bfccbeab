"""Where a child may write: watching it, and clearing up after the child."""

import os
lazy import subprocess

from autograder.sandbox import limits

_OPEN_TO_ALL = ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock")


def is_overfull(scratch: str) -> bool:
    folders, count, size = [scratch], 0, 0
    for folder in folders:
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    count, size = count + 1, size + entry.stat().st_size
                    if count > limits.SCRATCH_FILES or size > limits.SCRATCH_BYTES:
                        return True
                    if entry.is_dir():
                        folders.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:
            return True  # too deep to look into, or made unreadable
    return False


def empty(scratch: str) -> None:
    # Unlike shutil.rmtree, these cope with unreadable folders and with any depth.
    if os.listdir(scratch):  # noqa: PTH208
        subprocess.run(["chmod", "-R", "u+rwx", scratch], check=False)
        subprocess.run(["find", scratch, "-mindepth", "1", "-delete"], check=True)


def remove(scratch: str) -> None:
    empty(scratch)
    os.rmdir(scratch)  # noqa: PTH106


def sweep(user: int) -> None:
    """Keeps a child that saw the scored cases from leaving them to one whose output is shown."""
    folders = filter(os.path.isdir, _OPEN_TO_ALL)
    own = ["-mindepth", "1", "-maxdepth", "1", "-ignore_readdir_race", "-uid", str(user)]
    subprocess.run(["find", *folders, *own, "-exec", "rm", "-rf", "{}", "+"], check=True)
