"""A small course that grades in no time, and ways to watch the real command."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

STUB = 'def {}(x):\n    r"""Return it for $x \\sim N(0, 1)$."""\n    raise NotImplementedError\n'
SOLUTION = """\
from autograder import exercise, rngs

vectors = rngs().map(lambda rng: rng.normal(size=3))


@exercise(seconds=60)
def {name}(x):
    return x.{method}()


{name}.compare("the value", points={points}, given=vectors, cases=8)
"""
RIGHT = "def total(x):\n    return sum(x)\n\ndef largest(x):\n    return max(x)\n"
WRONG = RIGHT.replace("sum(x)", "2 * sum(x)")
ENDLESS = RIGHT.replace("return sum(x)", "while True: pass")
OUTPUTS = ("index.html", "grades.csv", "reports/*.html", "results/*.json")


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def write_course(folder):
    files = {"course.toml": 'seed = "for tests"\n'}
    for name, method, points in [("total", "sum", 3), ("largest", "max", 2)]:
        files[f"assignments/sums/{name}.py"] = STUB.format(name)
        files[f"solutions/sums/{name}.py"] = SOLUTION.format(
            name=name, method=method, points=points
        )
    return write(folder, files)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def outputs(out):
    paths = (path for pattern in OUTPUTS for path in out.glob(pattern))
    return {path.relative_to(out).as_posix(): path.read_bytes() for path in paths}


def result(out, student):
    return json.loads((out / "results" / f"{student}.json").read_text())


def staged(out):
    return sorted(out.glob(".autograder/staging/results/*.json"))


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@contextmanager
def started(*arguments, env=None, **options):
    """`python ARGUMENTS` in a process group of its own, as a terminal would run it."""
    argv = [sys.executable, *map(str, arguments)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    env = os.environ | {name: str(value) for name, value in (env or {}).items()}
    with psutil.Popen(argv, env=env, text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()
