"""What a handout holds, what it does not, and how the grader takes it back."""

import ast
import json
import re
import shutil

import nbformat
import pytest
from nbgrader.nbgraderformat import MetadataValidator

from autograder.cases.store import load_cases
from autograder.course.assignment import load_assignment
from autograder.course.folder import find_course
from autograder.files import BUNDLED
from autograder.verdict.plain import dumps, loads
from tests.handout.support import ASSIGNMENTS, archive_in, functions_of, python, reports_in, sample
from tests.sandbox.support import DOUBLE, TRIPLE, make_course, results_in, write


def contents(folder):
    """Every file of a handout, and every file packed inside those."""
    found = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    for name in [name for name in found if name == "check.py" or name.endswith(".ipynb")]:
        archive = archive_in(found[name].decode())
        found |= {member: archive.read(member) for member in archive.namelist()}
    return found


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_notebook_and_the_page_have_a_place_for_each_exercise(released, name):
    notebook = nbformat.read(released(name) / f"{name}.ipynb", nbformat.NO_CONVERT)
    nbformat.validate(notebook)
    MetadataValidator().validate_nb(notebook)
    cells = {c.metadata.nbgrader.grade_id: c for c in notebook.cells if "nbgrader" in c.metadata}
    page = (released(name) / f"{name}.html").read_text(encoding="utf-8")
    for task in load_assignment(find_course(BUNDLED), name).tasks:
        answer, test = cells[task.name], cells[f"{task.name}_test"]
        assert answer.metadata.nbgrader.solution and "### BEGIN SOLUTION" in answer.source
        assert test.metadata.nbgrader.points == task.exercise.points
        assert notebook.cells.index(test) == notebook.cells.index(answer) + 1
        assert f'id="{task.name}"' in page
    assert "<math" in page and not re.search(r"(src|href)=\"http", page)


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_it_holds_no_solution_and_no_scored_case(released, name):
    assignment, files = load_assignment(find_course(BUNDLED), name), contents(released(name))
    code = b"\n".join(files.values()).decode(errors="replace")
    for task in assignment.tasks:
        exercise, stored = task.exercise, loads(files[f"{task.name}.cases"])
        public = {dumps(row[1]) for rows in stored["suites"] for row in rows}
        scored = {
            dumps(c.arguments) for suite in load_cases(assignment, task) for c in suite.scored
        }
        assert public and not public & scored
        secrets = [*exercise.mistakes, *exercise.misreadings, *exercise.symptoms]
        names = {known.id for known in secrets} | {f.__name__ for f in exercise.alternatives}
        shipped = " ".join(filter(None, [c["check"] for c in stored["criteria"]]))
        assert not {task.name, *names} & set(re.findall(r"def (\w+)", shipped))
        for node in ast.parse(task.path.read_text(encoding="utf-8")).body:
            if getattr(node, "name", None) in {task.name, *names}:
                last_line = ast.unparse(node.body[-1])
                assert len(last_line) < 40 or last_line not in code


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_untouched_files_are_not_attempted_and_filled_ones_are_right(
    released, autograder, name, tmp_path
):
    folder, answers = released(name), {each: sample(each) for each in functions_of(name)}
    script, notebook = ((folder / f"{name}.{k}").read_text("utf-8") for k in ("py", "ipynb"))
    write(tmp_path / "class/blank_script.py", script)
    write(tmp_path / "class/blank_notebook.ipynb", notebook)
    filled = json.loads(notebook)
    for cell in filled["cells"]:
        grade_id = cell["metadata"].get("nbgrader", {}).get("grade_id")
        cell["source"] = answers.get(grade_id, cell["source"])
    write(tmp_path / "class/filled_notebook.ipynb", json.dumps(filled))
    whole = shutil.copytree(folder, tmp_path / "class/filled_folder")
    write(whole / f"{name}.py", "\n\n".join([script, *answers.values()]))
    autograder("grade", name, tmp_path / "class", "--out", tmp_path / "out")
    for student, result in results_in(tmp_path / "out").items():
        statuses = {each["status"] for each in result["exercises"].values()}
        assert statuses == {"correct" if "filled" in student else "not_attempted"}, student
    assert python("check.py", cwd=whole).returncode == 0


def test_hard_coding_the_public_cases_earns_nothing(released, autograder, tmp_path):
    folder = shutil.copytree(released("regression"), tmp_path / "handout")
    files, lines = contents(folder), ["from numpy import array"]
    for name in functions_of("regression"):
        rows = [row for rows in loads(files[f"{name}.cases"])["suites"] for row in rows]
        table = {
            repr([a.tolist() if hasattr(a, "tolist") else a for a in arguments]): (
                [part.tolist() for part in expected] if hasattr(expected, "__len__") else expected
            )
            for _, arguments, expected in rows
        }
        key = "repr([a.tolist() if hasattr(a, 'tolist') else a for a in arguments])"
        lines.append(f"def {name}(*arguments):\n    return {table!r}.get({key}, 0.0)")
    script = write(folder / "regression.py", "\n".join(lines))
    assert python("check.py", cwd=folder).returncode == 0
    autograder("grade", "regression", script, "--out", tmp_path / "out")
    assert results_in(tmp_path / "out")["regression"]["score"] == 0


AUTHORED = '''
import math
from hypothesis import strategies as st
from autograder import exercise

def work_it_out(x):
    return 2 * x + 0 * 987654

@exercise
def double(x):
    return work_it_out(x)

numbers = st.integers(1, 99)

@double.criterion("is even", points=1, given=numbers, cases=8)
def is_even(got, want, x):
    return math.fmod(got, 2) == 0

@double.criterion("calls the reference", points=1, given=numbers)
def calls_reference(got, want, x):
    return got == double(x)

@double.criterion("shares its helper", points=1, given=numbers)
def shares_helper(got, want, x):
    return got == work_it_out(x)

@double.mistake
def adds_one(x):
    """You add one."""
    return 2 * x + 1 + 0 * 876543
'''


def test_an_authors_secrets_stay_out_and_the_rest_is_checked(autograder, tmp_path):
    course, out = make_course(tmp_path / "course"), tmp_path / "out"
    write(course / "solutions/times/double.py", AUTHORED)
    write(course / "assignments/times/triple.py", 'def triple(x):\n    """Only a statement."""\n')
    printed = autograder("release", "times", "--out", out, cwd=course).stdout
    assert "calls the reference" in printed and "work_it_out" in printed and "even" not in printed
    everything = b"".join(contents(out).values())
    assert not any(secret in everything for secret in (b"987654", b"876543", b"a decoy seed"))
    for cell in nbformat.read(out / "times.ipynb", 4).cells:
        assert cell.cell_type != "code" or ast.parse(cell.source)

    write(out / "times.py", "def double(x):\n    return x + x + 1\n" + TRIPLE)
    reports = reports_in(python("check.py", cwd=out).stdout)
    assert "You add one." in reports["double"] and reports["triple"].startswith("PASS")
    assert "Checked only by the grader: shares its helper." in reports["double"]


def test_releasing_again_gives_the_same_files_and_never_overwrites_answers(autograder, tmp_path):
    course, out = make_course(tmp_path / "course"), tmp_path / "out"
    autograder("release", "times", "--out", out, cwd=course)
    first = contents(out)
    autograder("release", "times", "--out", out, cwd=course)
    assert contents(out) == first
    write(out / "times.py", DOUBLE)
    refused = autograder("release", "times", "--out", out, cwd=course, check=False)
    assert "has answers in it" in refused.stderr and (out / "times.py").read_text() == DOUBLE
