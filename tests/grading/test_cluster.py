"""Against a real scheduler and workers: separate processes, on loopback."""

import json
import shutil
import socket
import subprocess
from contextlib import ExitStack

import pytest
from distributed import Client

from autograder.files import PACKAGE
from autograder.verdict.plain import dumps, loads
from tests.grading.support import (
    RIGHT,
    WRONG,
    edit,
    is_running,
    outputs,
    result,
    staged,
    started,
    wait_until,
    write,
)

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
SLOW = "import time\n" + RIGHT.replace("return sum(x)", "time.sleep(0.02); return sum(x)")
SNOOP = """
import os

def total(x):
    for path in {paths!r}:
        try:
            os.listdir(path) if path.endswith("/") else open(path, "rb").read()
        except PermissionError:
            continue
        return 0
    return sum(x)
"""


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        file = folder / "scheduler.json"
        arguments = ("distributed.cli.dask_scheduler", *LOOPBACK, "--port", 0)
        self.scheduler = self.start(folder, *arguments, "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = stack.enter_context(Client(self.address, timeout=5, set_as_default=False))

    def start(self, folder, *arguments, **env):
        process = started("-m", *arguments, cwd=folder, env={"TMPDIR": folder, **env}, **QUIET)
        return self.stack.enter_context(process)

    def add_worker(self, name, threads=1, **env):
        (self.folder / name).mkdir()
        arguments = (self.address, *LOOPBACK, "--no-nanny", "--nthreads", threads)
        return self.start(self.folder / name, "distributed.cli.dask_worker", *arguments, **env)

    def wait_for(self, workers):
        wait_until(lambda: len(self.client.nthreads()) == workers)

    def courses(self, worker="*"):
        return list(self.folder.glob(f"{worker}/autograder-course-*"))

    def grading(self, course):
        arguments = ("grade", "sums", "class", "--out", "far", "--scheduler", self.address)
        return started("-m", "autograder", *arguments, cwd=course)


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture
def cluster(shared_cluster):
    """With no workers."""
    with ExitStack() as shared_cluster.stack:
        yield shared_cluster
    shared_cluster.wait_for(0)


def test_results_equal_a_local_run_although_a_worker_is_killed(cluster, course, grade):
    write(course / "class", {f"s{n:02}.py": SLOW if n % 3 else WRONG for n in range(24)})
    write(course / "class", {"empty.py": "", "exits.py": "import os\ndef total(x): os._exit(1)"})
    # Workers must use the stored cases, so make them differ from any that could be drawn.
    (path,) = course.glob("cases/sums/total-*.cases")
    stored = loads(path.read_bytes())
    stored["suites"][0]["scored"].pop()
    path.write_bytes(dumps(stored))
    doomed, _ = cluster.add_worker("doomed"), cluster.add_worker("steady", threads=2)
    grade("--jobs", 4)
    cluster.wait_for(2)
    with cluster.grading(course) as run:
        # A grading process, its warm parent, and a student's code that is running just now.
        helpers = wait_until(lambda: len(found := doomed.children(recursive=True)) >= 3 and found)
        assert len(cluster.courses("doomed")) == 1
        doomed.kill()
        assert len(staged(course / "far")) < 28
        _, errors = run.communicate(timeout=120)
    assert run.returncode == 0, errors
    assert outputs(course / "far") == outputs(course / "out")
    assert [result(course / "far", each)["score"] for each in ("s00", "s01")] == [2, 5]
    wait_until(lambda: not any(map(is_running, helpers)) and not cluster.courses())
    assert not cluster.client.run_on_scheduler(
        lambda dask_scheduler: dask_scheduler.worker_plugins.keys() - {"shuffle"}
    )


def test_a_late_worker_is_waited_for_and_hides_the_course(cluster, course):
    write(course / "class", {f"s{n:02}.py": SLOW for n in range(12)} | {"z.py": ""})
    with cluster.grading(course) as run:
        assert "no workers" in run.stderr.readline()
        cluster.add_worker("late")
        wait_until(lambda: staged(course / "far"))
        (copy,) = cluster.courses("late")
        secrets = [copy / "course.toml", *copy.glob("solutions/*/*.py"), *copy.glob("cases/*/*")]
        assert len(secrets) == 7
        # Hand-ins are read only a few ahead of the workers, so this one can still be written.
        paths = [*map(str, secrets), f"{copy}/", f"{copy.parent}/"]
        write(course / "class", {"z.py": SNOOP.format(paths=paths)})
        _, errors = run.communicate(timeout=120)
    assert run.returncode == 0, errors
    assert result(course / "far", "z")["exercises"]["total"]["status"] == "correct"


def another_version(folder):
    copy = shutil.copytree(PACKAGE, folder / "autograder")
    edit(copy / "grading" / "rubric.py", "import hashlib", "import hashlib  # changed")


def without(module):
    return lambda folder: write(folder, {f"{module}.py": "raise ImportError('not installed')"})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (another_version, "another version of the grader (ml-autograder "),
        (without("autograder"), "cannot import the grader. Install there: ml-autograder "),
        (without("pyseccomp"), "cannot be sandboxed here: libseccomp is missing"),
    ],
    ids=["version", "package", "sandbox"],
)
def test_an_unfit_worker_is_named(cluster, course, grade, tmp_path, spoil, message):
    spoil(tmp_path / "site")
    cluster.add_worker(tmp_path.name, PYTHONPATH=tmp_path / "site")
    cluster.wait_for(1)
    before = outputs(course / "out")
    done = grade("--scheduler", cluster.address, check=False)
    assert done.returncode == 1
    assert f"The worker {next(iter(cluster.client.nthreads()))}" in done.stderr
    assert message in done.stderr
    assert outputs(course / "out") == before


def test_a_lost_scheduler_is_reported(course, tmp_path):
    with ExitStack() as stack:
        own = Cluster(tmp_path, stack)
        own.client.close()
        with own.grading(course) as run:
            assert "no workers" in run.stderr.readline()
            own.scheduler.kill()
            _, errors = run.communicate(timeout=120)
    assert run.returncode == 1
    assert "Run the command again to resume" in errors
    assert "Traceback" not in errors


def test_an_unreachable_scheduler_is_reported(grade):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        done = grade("--scheduler", address, check=False)
    assert done.returncode == 1
    assert f"No Dask scheduler answers at {address}" in done.stderr


def test_the_missing_extra_is_named(course, tmp_path):
    site = without("distributed")(tmp_path / "site")
    arguments = ("grade", "sums", "class", "--out", "out", "--scheduler", "unused")
    with started("-m", "autograder", *arguments, cwd=course, env={"PYTHONPATH": site}) as run:
        _, errors = run.communicate()
    assert errors == "Error: --scheduler needs Dask. Run `pip install 'ml-autograder[dask]'`.\n"
