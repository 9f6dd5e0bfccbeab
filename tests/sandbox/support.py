"""A small course, and ways to run the grader as another user or on an older kernel."""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import textwrap
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import pytest

from autograder.files import PACKAGE
from autograder.sandbox.inputs import packed
from autograder.sandbox.limits import Limits
from autograder.sandbox.session import Job, Session
from autograder.submission.model import Source, Submission
from autograder.submission.program import Code

NOBODY = 65534
LIBRARIES = sysconfig.get_path("purelib")
IMPORT_PATH = f"{PACKAGE.parent}:{LIBRARIES}"
DOUBLE, TRIPLE = "def double(x):\n    return 2 * x\n", "def triple(x):\n    return 3 * x\n"
SOLUTION = """
from hypothesis import strategies as st

from autograder import exercise


@exercise(seconds=1.5, memory_mb=200)
{reference}

{name}.compare("the value", points=1, cases=3, given=st.integers(1, 99))
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def make_course(root):
    """Its one assignment is `times`."""
    write(root / "course.toml", 'seed = "a decoy seed"\n')
    for name, reference in [("double", DOUBLE), ("triple", TRIPLE)]:
        stub = f'def {name}(x):\n    """Multiply."""\n    raise NotImplementedError\n'
        write(root / f"assignments/times/{name}.py", stub)
        write(root / f"solutions/times/{name}.py", SOLUTION.format(name=name, reference=reference))
    return root


def doing(body):
    """A submission whose `double` runs `body` first."""
    imports = "import ctypes, fcntl, os, resource, signal, socket, subprocess, sys, threading, time"
    inside = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    return f"def double(x):\n{inside}\n    return 2 * x\n\n{imports}\n\n{TRIPLE}"


def right_if_refused(attempt):
    return doing(f"try:\n    {attempt}\nexcept OSError:\n    pass\nelse:\n    return None")


def answer(sandbox, source, limits=None):
    """What `f()` gives, in a child of its own."""
    code = Code(Submission("ada", sources=(Source("a.py", source),)), ["f"])
    job = Job(code.program("f"), limits or Limits())
    with Session(sandbox, job.imports) as session:
        return session.run(job, packed([()]), 1).answers[0]


def results_in(out):
    return {path.stem: json.loads(path.read_text()) for path in out.glob("results/*.json")}


def on_kernel(kernel, python=sys.executable):
    """What to put before a command."""
    return [python, str(Path(__file__).with_name("older_kernel.py")), kernel] if kernel else []


@contextmanager
def open_folder():
    """Other users cannot enter pytest's own folders."""
    with tempfile.TemporaryDirectory(prefix="autograder-test-") as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@cache
def python_for_anyone():
    """Root's own Python is often in a folder that nobody else can enter."""
    if os.geteuid():
        pytest.skip("only root can become another user")
    for python in [
        sys.executable,
        os.path.realpath(sys.executable),
        "/usr/bin/python{}.{}".format(*sys.version_info),
    ]:
        with suppress(OSError, subprocess.CalledProcessError):
            subprocess.run(
                [python, "-c", "import numpy, autograder.files"],
                env={"PYTHONPATH": IMPORT_PATH},
                cwd="/",
                check=True,
                capture_output=True,
                **as_user(NOBODY),
            )
            return python
    pytest.skip("other users cannot run this Python with this package")


def as_user(user):
    return {"user": user, "group": user, "extra_groups": []}
