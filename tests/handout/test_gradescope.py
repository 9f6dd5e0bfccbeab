"""The zip, unpacked and run in Gradescope's folders. Only `setup.sh`'s downloads are left out."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.sandbox import support

DUE = """timezone = "UTC"
[times]
due = "2026-02-01 12:00"
late_percent_per_day = 25
"""


@pytest.fixture(scope="module")
def archive(autograder, tmp_path_factory):
    course = support.make_course(tmp_path_factory.mktemp("course"))
    support.write(course / "policy/deadlines.toml", DUE)
    path = course / "autograder.zip"
    autograder("export", "gradescope", "times", "--out", path, cwd=course)
    return path


@pytest.fixture
def root():
    with support.open_folder() as folder:
        yield folder


def submit(archive, root, files, kernel=None, **metadata):
    """The contents of results.json, or what was printed if there is none."""
    python = support.python_for_anyone() if kernel == "no Landlock" else sys.executable
    with ZipFile(archive) as opened:
        opened.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    launcher = f'#!/bin/sh\nPYTHONPATH=$PYTHONPATH:{support.LIBRARIES} exec {python} "$@"\n'
    for path in support.write(root / "runtime/venv/bin/python", launcher), root / "run_autograder":
        path.chmod(0o755)
    (root / "submission").mkdir()
    for name, text in files.items():
        support.write(root / "submission" / name, text)
    about = {"created_at": "2026-02-01T03:00:00.000000-08:00", "users": []} | metadata
    support.write(root / "submission_metadata.json", json.dumps(about))
    support.write(root / "results/results.json", '{"score": "stale"}')
    command = [*support.on_kernel(kernel), str(root / "run_autograder")]
    environment = {"PATH": os.defpath, "HOME": str(root / "home")}
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    results = root / "results/results.json"
    assert results.exists() == (done.returncode == 0), done.stderr
    return json.loads(results.read_text()) if results.exists() else done.stderr


def test_the_zip_has_its_scripts_at_the_top_and_all_that_they_need(archive):
    with ZipFile(archive) as opened:
        for name in ("setup.sh", "run_autograder"):
            assert opened.getinfo(name).external_attr >> 16 & 0o111 == 0o111
            assert opened.read(name).startswith(b"#!") and b"\r" not in opened.read(name)
            subprocess.run(["bash", "-n"], input=opened.read(name), check=True)
        requirements = opened.read("requirements.txt").decode().split()
        cases = [name for name in opened.namelist() if name.startswith("course/cases/times/")]
    assert {"numpy", "pyseccomp"} <= {line.partition("==")[0] for line in requirements}
    assert not any("autograder" in line or "pytest" in line for line in requirements)
    assert len(cases) == 2


def test_marks_and_feedback_reach_results_json(archive, root):
    code = "def double(x):\n    return 4 * x  # <b>\n" + support.TRIPLE
    results = submit(archive, root, {"my work/HW1.PY": code})
    double, triple = results["tests"]
    assert results["score"] == 1 and results["test_output_format"] == "text"
    assert (double["name"], double["score"], double["status"]) == ("double", 0, "failed")
    assert (triple["score"], triple["max_score"], triple["status"]) == (1, 1, "passed")
    assert "Expected" in double["output"] and "multiplied by 2" in double["output"]


def test_a_hand_in_without_code_is_told_so(archive, root):
    results = submit(archive, root, {"answers.pdf": "%PDF-1.4"})
    assert results["score"] == 0 and "answers.pdf" in results["output"]


@pytest.mark.parametrize(("own_due", "score"), [("2026-02-01", 1), ("2026-02-04", 2)])
def test_lateness_comes_from_the_time_of_hand_in(archive, root, own_due, score):
    user = {"email": "ada@example.edu", "assignment": {"due_date": f"{own_due}T12:00:00Z"}}
    results = submit(
        archive,
        root,
        {"times.py": support.doing("pass")},
        created_at="2026-02-02T09:00:00.000000-08:00",
        assignment={"due_date": "2026-02-01T12:00:00Z"},
        users=[user],
    )
    assert results["score"] == score
    assert ("2 days late" in results["output"]) == (score < 2)


@pytest.mark.parametrize("kernel", [None, "no Landlock"])
def test_code_cannot_reach_the_solutions_or_the_results(archive, root, kernel):
    attempts = [
        f"open('{root}/source/course/solutions/times/double.py')",
        f"os.listdir('{root}/source/course/cases/times')",
        f"open('{root}/submission_metadata.json')",
        f"open('{root}/results/results.json', 'w')",
        f"os.rename('{root}/results', '{root}/moved')",
        f"open('{root}/runtime/venv/bin/python', 'a')",
        "socket.socket()",
        "os.fork() or os._exit(0)",
    ]
    body = "".join(f"try:\n  {each}\n  return 0\nexcept OSError:\n  pass\n" for each in attempts)
    honest = "import scipy.linalg, statistics; scipy.linalg.norm([x]); open('own', 'w').write('1')"
    results = submit(archive, root, {"times.py": support.doing(body + honest)}, kernel)
    assert results["score"] == 2, results


def test_without_landlock_scored_cases_cannot_be_passed_on_through_tmp(archive, root):
    note = Path("/tmp", f"{root.name}-note")
    body = f"""
        if os.path.exists('{note}') and open('{note}').read() != str(os.getpid()):
            raise ValueError("passed" + " on")
        open('{note}', 'w').write(str(os.getpid()))
        raise ValueError("nothing" + " there")
    """
    results = submit(archive, root, {"times.py": support.doing(body)}, "no Landlock")
    assert "nothing there" in results["tests"][0]["output"] and not note.exists()


def test_with_no_sandbox_at_all_there_is_no_mark(archive, root):
    printed = submit(archive, root, {"times.py": support.doing("pass")}, "no seccomp")
    assert "No mark was given" in printed and "Traceback" not in printed
