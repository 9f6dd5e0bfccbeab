"""`demo` and `init`, from the package as it is installed."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

from tests.grading.support import outputs, result, started, write

CHECKOUT = Path(__file__).parents[2]


def test_the_demo_runs_from_a_wheel(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=CHECKOUT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if name.endswith(".pyc")]
        archive.extractall(tmp_path / "site")
    script = "from autograder import cli, files; print(files.BUNDLED); cli.main()"
    with started("-c", script, "demo", cwd=tmp_path, env={"PYTHONPATH": tmp_path / "site"}) as run:
        printed, errors = run.communicate()
    assert run.returncode == 0, errors
    assert printed.startswith(f"{tmp_path}/site/autograder/bundled\n")
    assert printed.endswith("Open demo-out/index.html\n")
    out = tmp_path / "demo-out"
    scores = [result(out, path.stem)["score"] for path in out.glob("reports/*.html")]
    assert len(scores) >= 30
    assert min(scores) < max(scores) == 60
    assert len(outputs(out)) == 2 * len(scores) + 2


def test_a_zip_of_a_plain_folder_is_not_mistaken_silently(autograder, course):
    shutil.make_archive(course / "all", "zip", course / "class")
    done = autograder("grade", "sums", "all.zip", "--out", "new", cwd=course)
    assert "ambiguous" in result(course / "new", "all")["problem"]
    assert "If all.zip holds a whole class, unpack it" in done.stdout


def test_without_a_sandbox_only_the_demo_runs(autograder, course, tmp_path):
    site = write(tmp_path / "site", {"pyseccomp.py": "raise ImportError('not installed')"})
    options = {"cwd": course, "env": os.environ | {"PYTHONPATH": str(site)}}
    refused = autograder("grade", "sums", "class", "--out", "new", check=False, **options)
    assert refused.returncode == 1
    assert "--no-sandbox" in refused.stderr
    assert not (course / "new").exists()
    assert "This system has no sandbox" in autograder("demo", **options).stdout
    assert (course / "demo-out/index.html").is_file()


def test_each_course_has_its_own_seed_and_cases(autograder, tmp_path):
    seeds, cases = set(), set()
    write(tmp_path, {"ada.py": "def laplace_lambda(sigma, b):\n    return sigma**2 / b\n"})
    for course in (tmp_path / "one", tmp_path / "two"):
        assert "as public as this project" in autograder("init", course).stdout
        seeds.add(tomllib.loads((course / "course.toml").read_text())["seed"])
        (course / "assignments/bayesian/assignment.toml").unlink()
        for stub in course.glob("assignments/bayesian/*.py"):
            if stub.stem != "laplace_lambda":  # one exercise is enough, and quicker
                stub.unlink()
        out = course / "out"
        autograder("grade", "bayesian", tmp_path / "ada.py", "--out", out, "--course", course)
        assert result(out, "ada")["score"] == result(out, "ada")["max_score"]
        (stored,) = course.glob("cases/bayesian/*.cases")
        cases.add(stored.read_bytes())
    assert len(seeds - {"public"}) == len(cases) == 2


def test_init_replaces_nothing(autograder, tmp_path):
    write(tmp_path, {"solutions/mine.py": "mine"})
    done = autograder("init", tmp_path, check=False)
    assert "solutions already exists" in done.stderr
    assert [path.name for path in tmp_path.rglob("*")] == ["solutions", "mine.py"]
