"""Grading again, being interrupted, and sharing a folder with other files."""

import os
import shutil
import signal
from pathlib import Path

import pytest

from autograder.grading.output import Output
from tests.grading.support import (
    ENDLESS,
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

# Right answers that leave a trace of having run, which takes --no-sandbox.
TRACED = """
def trace(name):
    with open({log!r}, "a") as log:
        print({student!r}, name, file=log)

def total(x):
    trace("total")
    return sum(x)

def largest(x):
    trace("largest")
    return max(x)
"""


def cases(course):
    return {path.name: path.stat().st_mtime_ns for path in course.glob("cases/sums/*.cases")}


def test_only_what_changed_is_run_again(course, grade):
    log = course / "log"
    students = ("ada", "bob")
    write(course / "class", {f"{s}.py": TRACED.format(log=str(log), student=s) for s in students})

    def ran():
        log.write_text("")
        grade("--no-sandbox", "--jobs", 1)
        return set(log.read_text().splitlines())

    assert ran() == {"ada total", "ada largest", "bob total", "bob largest"}
    assert ran() == set()
    edit(course / "class/bob.py", "max(x)", "min(x)")
    assert ran() == {"bob total", "bob largest"}
    edit(course / "solutions/sums/total.py", "points=3", "points=4")
    assert ran() == {"ada total", "bob total"}
    grade("--no-sandbox", out="fresh")
    assert outputs(course / "out") == outputs(course / "fresh")
    assert [result(course / "out", each)["score"] for each in students] == [6, 4]


def test_cases_are_drawn_again_only_for_an_exercise_that_changed(course, grade):
    before = cases(course)
    edit(course / "assignments/sums/largest.py", "Return it", "Please return it")
    edit(course / "solutions/sums/total.py", "x.sum()", "2 * x.sum()")
    done = grade()
    after = cases(course)
    assert [name.split("-")[0] for name in after if after[name] != before.get(name)] == ["total"]
    assert "ada: 5 → 2 (total 3 → 0)" in done.stdout
    assert "bob: 2 → 5 (total 0 → 3)" in done.stdout


def test_stale_results_go_and_other_files_stay(course, grade):
    out = course / "out"
    mine = {"notes.txt": "mine", "reports/notes.html": "mine too", "results/x.txt": "and this"}
    write(out, mine | {"grades.csv": "edited by hand"})
    edit(out / "results/ada.json", '"score": 3', '"score": 99')
    (course / "class/bob.py").rename(course / "class/cy.py")
    done = grade()
    assert sorted(path.name for path in out.glob("results/*.json")) == ["ada.json", "cy.json"]
    assert not (out / "reports/bob.html").exists()
    assert "bob" not in (out / "index.html").read_text() + (out / "grades.csv").read_text()
    assert result(out, "ada")["score"] == 5
    assert {name: (out / name).read_text() for name in mine} == mine
    assert (out / "edited/1/grades.csv").read_text() == "edited by hand"
    assert "results were removed (1):\n  bob" in done.stdout


@pytest.mark.parametrize("name", ["grades.csv", "reports/ada.html", "results"])
def test_a_file_in_the_way_is_refused(course, grade, name):
    write(course / "theirs", {name: "mine"})
    done = grade(out="theirs", check=False)
    assert done.returncode == 1
    assert f"theirs/{name} was not written by the grader" in done.stderr
    assert (course / "theirs" / name).read_text() == "mine"


def test_a_file_that_appears_during_the_run_is_kept(tmp_path):
    with Output(tmp_path) as output:
        output.claim([])
        write(tmp_path, {"index.html": "mine"})
        (kept,) = output.publish(output.stage("index.html", "the grader's"))
    assert (kept.read_text(), (tmp_path / "index.html").read_text()) == ("mine", "the grader's")


def test_ctrl_c_waits_until_every_file_is_in_place(tmp_path, monkeypatch):
    replace = Path.replace

    def interrupted(path, target):
        signal.raise_signal(signal.SIGINT)
        return replace(path, target)

    with Output(tmp_path) as output:
        files = output.stage("index.html", "page") | output.stage("results/ada.json", "{}")
        monkeypatch.setattr(Path, "replace", interrupted)
        with pytest.raises(KeyboardInterrupt):
            output.publish(files)
    assert outputs(tmp_path) == {"index.html": b"page", "results/ada.json": b"{}"}


@pytest.mark.parametrize(
    ("jobs", "stop"),
    [
        (2, lambda run: os.killpg(run.pid, signal.SIGINT)),
        (1, lambda run: os.killpg(run.pid, signal.SIGINT)),
        (2, lambda run: run.kill()),
        (2, lambda run: [each.kill() for each in run.children() if "grade" in each.cmdline()]),
    ],
    ids=["ctrl-c", "ctrl-c with one job", "kill -9", "kill -9 of the workers"],
)
def test_a_stopped_run_leaves_nothing_behind_and_resumes(course, grade, tmp_path, jobs, stop):
    out, scratch = course / "out", tmp_path / "scratch"
    scratch.mkdir()
    before = outputs(out)
    write(course / "class", {"cy.py": WRONG, "y.py": ENDLESS, "z.py": ENDLESS})
    arguments = ("-m", "autograder", "grade", "sums", "class", "--out", "out", "--jobs", jobs)
    with started(*arguments, cwd=course, env={"TMPDIR": scratch}) as run:
        wait_until(lambda: len(staged(out)) == 3)
        count = 3 * jobs - (jobs == 1)  # a worker, its warm parent and the endless loop
        family = wait_until(lambda: len(found := run.children(recursive=True)) >= count and found)
        stop(run)
        _, errors = run.communicate(timeout=30)
    assert run.returncode != 0
    assert "Traceback" not in errors
    wait_until(lambda: not any(map(is_running, family)), 30)
    assert not any(scratch.iterdir())
    assert outputs(out) == before

    # A mark in the waiting result shows that it is taken up, not worked out again.
    edit(staged(out)[2], '"behaviour": null', '"behaviour": "waited"')
    write(course / "class", {"y.py": RIGHT, "z.py": RIGHT})
    grade()
    assert result(out, "cy")["exercises"]["largest"]["behaviour"] == "waited"
    assert [result(out, each)["score"] for each in ("ada", "bob", "cy", "y")] == [5, 2, 2, 5]
    assert sorted(path.name for path in out.glob(".autograder/*")) == ["ledger.json", "lock"]


def test_two_runs_cannot_share_a_folder(course, grade):
    with Output(course / "out"):
        done = grade(check=False)
    assert "Another `autograder grade` is writing to out" in done.stderr


def test_a_fault_in_a_criterion_is_the_graders(course, grade):
    with (course / "solutions/sums/total.py").open("a") as file:
        file.write(
            '@total.criterion("sign", points=1, given=vectors)\n'
            "def sign(got, want, x):\n"
            "    return got == want or {}[x[0]]\n"
        )
    edit(course / "class/ada.py", "sum(x)", "x.sum()")
    done = grade(check=False)
    assert done.returncode == 1
    assert "The grader itself failed on 1, such as bob" in done.stderr
    bob = result(course / "out", "bob")
    total = bob["exercises"]["total"]
    assert (bob["score"], total["score"], total["status"]) == (None, None, "grader_fault")
    assert "not your fault" in total["remarks"][0]
    assert "float64" not in str(bob), "the exception quotes a scored case"
    assert "\nbob,,6,2,," in (course / "out/grades.csv").read_text()
    assert result(course / "out", "ada")["score"] == 6


def test_broken_maths_in_a_statement_names_its_file(course, grade):
    edit(course / "assignments/sums/total.py", "N(0, 1)", r"\left( N")
    done = grade(check=False)
    assert "assignments/sums/total.py: the statement cannot be typeset" in done.stderr


def test_files_of_version_1_still_open(autograder, tmp_path):
    course = shutil.copytree(Path(__file__).parent / "samples" / "version-1", tmp_path / "course")
    old = result(course / "out", "bob")
    stored = cases(course)
    edit(course / "class/bob.py", "2 * sum(x)", "sum(x)")
    done = autograder("grade", "sums", "class", "--out", "out", cwd=course)
    assert cases(course) == stored
    assert "bob: 2 → 5 (total 0 → 3)" in done.stdout
    assert not (course / "out/edited").exists()
    new = result(course / "out", "bob")
    assert old.keys() <= new.keys()
    assert old["exercises"]["total"].keys() <= new["exercises"]["total"].keys()


def test_half_a_staged_file_is_replaced(course, grade):
    before = outputs(course / "out")
    halves = {name: before[name][:50].decode() for name in ("results/bob.json", "reports/bob.html")}
    write(course / "out/.autograder/staging", halves)
    grade()
    assert outputs(course / "out") == before


def test_an_edit_that_keeps_a_solutions_size_and_time_is_seen(course, grade):
    path, env = course / "solutions/sums/largest.py", os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    grade(env=env)
    assert any(path.parent.glob("__pycache__/largest.*"))
    stat = path.stat()
    edit(path, "x.max()", "x.min()")
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert "ada: 5 → 3 (largest 2 → 0)" in grade(env=env).stdout


def test_a_damaged_cache_of_predictions_changes_nothing(course, grade):
    damaged = [path.write_bytes(path.read_bytes()[:40]) for path in course.rglob("*.predictions")]
    grade(out="fresh")
    assert damaged and outputs(course / "fresh") == outputs(course / "out")


def test_students_with_equal_answers_keep_their_own_reports(course, grade):
    talker = "def total(x):\n    print({!r})\n    return 2 * sum(x)\n".format
    write(course / "class", {"cy.py": talker("words of cy"), "di.py": talker("words of di")})
    grade("--jobs", 1)
    for student, other in [("cy", "di"), ("di", "cy")]:
        text = str(result(course / "out", student))
        assert f"words of {student}" in text and f"words of {other}" not in text


def test_a_strategy_can_be_given_as_a_function(course, grade):
    edit(course / "solutions/sums/total.py", "given=vectors", "given=lambda: vectors")
    done = grade()
    assert [result(course / "out", each)["score"] for each in ("ada", "bob")] == [5, 2]
    assert not done.stderr
