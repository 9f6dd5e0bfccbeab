"""`python check.py` and `pytest`, as a student runs them."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.handout.support import TEXTBOOK, python, reports_in, sample
from tests.sandbox.support import TRIPLE, doing, make_course, results_in, write

# What Windows lacks, taken away before anything else runs.
LIKE_WINDOWS = """
import os, signal, sys
sys.modules.update(dict.fromkeys(["resource", "fcntl", "termios", "pwd"]))
for name in "SIGALRM SIGPROF SIGUSR1 setitimer alarm pthread_kill".split():
    delattr(signal, name)
del os.fork
"""


@pytest.fixture
def folder(released, tmp_path):
    return shutil.copytree(released("regression"), tmp_path / "my work é")


@pytest.fixture(scope="module")
def times(autograder, tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("course"))
    autograder("release", "times", "--out", "out", cwd=course)
    return course / "out"


def fill(folder, **chosen):
    code = "\n\n".join(sample(name, chosen.get(name)) for name in TEXTBOOK)
    return write(folder / "regression.py", code)


def test_it_needs_only_numpy_and_nothing_of_posix(folder, tmp_path):
    home = tmp_path / "python"
    python("-m", "venv", "--without-pip", home, cwd=tmp_path)
    (packages,) = home.glob("lib/*/site-packages")
    for path in Path(np.__file__).parents[1].glob("numpy*"):
        (packages / path.name).symlink_to(path)
    write(packages / "like_windows.py", LIKE_WINDOWS)
    write(packages / "like_windows.pth", "import like_windows")
    fill(folder, fit_mle="bad_observations_in_columns", fit_ridge="bad_subtracts_penalty")
    done = python(
        "check.py", cwd=folder, program=home / "bin/python", env={"PYTHONIOENCODING": "ascii"}
    )
    reports = reports_in(done.stdout)
    assert done.returncode == 1 and "4 of 6 pass" in done.stdout
    assert "one observation per column" in reports["fit_mle"]
    assert "You subtract the penalty" in reports["fit_ridge"]
    assert "print(fit_ridge(" in reports["fit_ridge"]

    (packages / "numpy").unlink()
    assert "pip install numpy" in python("check.py", cwd=folder, program=home / "bin/python").stderr


def test_its_hints_are_the_graders(folder, autograder, tmp_path):
    script = fill(
        folder,
        fit_mle="bad_stray_two",
        fit_ridge="bad_scalar_added",
        fit_lasso="bad_sklearn_scaling",
        expected_mse="bad_caret",
        bayes_posterior="bad_missing_transpose",
        kfold_cv="bad_pooled_mse",
    )
    reports = reports_in(python("check.py", cwd=folder).stdout)
    autograder("grade", "regression", script, "--out", tmp_path / "out")
    for name, graded in results_in(tmp_path / "out")["regression"]["exercises"].items():
        assert reports[name].startswith("FAIL")
        assert graded["diagnoses"][0]["message"].partition(" In the example")[0] in reports[name]


def test_pytest_runs_it(folder):
    fill(folder, fit_ridge="bad_scalar_added")
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = python("-m", "pytest", cwd=folder, env=environment)
    assert done.returncode == 1 and "1 failed, 5 passed" in done.stdout
    assert "belongs on the diagonal" in done.stdout


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 2 * (x", "cannot read `double` at line 2"),
        ("return 2 * y", "`y` is not defined"),
        ("while True: pass", "line 2 when it was stopped"),
        ("while True:\n  try:\n    while x: pass\n  except: pass", "ran out of time"),
        ("input()", "waits for typed input"),
        ("sys.exit()", "exits the program"),
        ("os._exit(0)", "ended or crashed Python"),
        ("ctypes.string_at(0)", "ended or crashed Python"),
        ("from sklearn.linear_model import Ridge; Ridge()", "off limits"),
        ("import no_such_package; no_such_package.f()", "The grader does not have"),
    ],
)
def test_trouble_in_one_exercise_is_explained_and_the_next_is_checked(times, tmp_path, body, said):
    done = python("check.py", write(tmp_path / "mine.py", doing(body)), cwd=times)
    reports = reports_in(done.stdout)
    assert done.returncode == 1 and said in reports["double"]
    assert reports["triple"].startswith("PASS")


def test_scratch_code_plots_and_files_with_pythons_names_do_not_matter(times, tmp_path):
    folder = shutil.copytree(times, tmp_path / "work")
    write(folder / "random.py", "raise SystemExit('mine')")
    write(folder / "helpers.py", "def twice(x):\n    return 2 * x\ninput()")
    code = (
        "import matplotlib.pyplot as plt\nfrom helpers import twice\n# caf\xe9\n!pip list\n"
        f"def double(x):\n    print(x); plt.show()\n    return twice(x)\n{TRIPLE}while True: pass\n"
    )
    (folder / "times.py").write_bytes(code.replace("\n", "\r\n").encode("cp1252"))
    done = python(folder / "check.py", cwd=tmp_path)
    assert done.returncode == 0 and "2 of 2 pass" in done.stdout


def test_it_finds_the_file_that_has_been_worked_on(times, tmp_path):
    folder = shutil.copytree(times, tmp_path / "work")
    untouched = python("check.py", cwd=folder)
    assert untouched.returncode == 1 and untouched.stdout.count("Not attempted") == 2
    notebook = (folder / "times.ipynb").read_text()
    write(folder / "times.ipynb", notebook.replace("raise NotImplementedError", "return 2 * x"))
    done = python("check.py", "double", cwd=folder)
    assert done.returncode == 0 and "Checking times.ipynb" in done.stdout

    assert "neither a file nor an exercise" in python("check.py", "dubble", cwd=folder).stderr
    write(folder / "times.ipynb", notebook[:500])
    assert "damaged" in python("check.py", cwd=folder).stderr
    for path in folder.glob("times.*"):
        path.unlink()
    assert "There is no times.py" in python("check.py", cwd=folder).stderr
