"""A slip costs only once, along a chain of exercises that each call the one before."""

import pytest

from tests.grading.support import STUB, edit, outputs, result, write

# By name, `average` comes before the exercise that it calls.
CHAIN = {"double": None, "total": "double", "average": "total"}
BODIES = {"double": "2 * x", "total": "double(x).sum()", "average": "total(x) / len(x)"}
SOLUTION = """\
from autograder import exercise, rngs
{imports}

@exercise(seconds=1, uses=[{used}])
def {name}(x):
    return {body}

{name}.compare("the value", points=1, given=rngs().map(lambda rng: rng.normal(size=3)), cases=8)
"""
RIGHT = "".join(f"def {name}(x):\n    return {body}\n\n" for name, body in BODIES.items())
CLASS = {
    "right.py": RIGHT,
    "slip.py": RIGHT.replace("2 * x", "3 * x"),
    "endless.py": RIGHT.replace("return 2 * x", "while True: pass"),
    "both.py": RIGHT.replace("return 2 * x", "while True: pass").replace(".sum()", ".max()"),
}


@pytest.fixture
def grade(autograder, tmp_path):
    files = {"course.toml": 'seed = "for tests"\n'}
    for name, used in CHAIN.items():
        imports = f"from .{used} import {used}" if used else ""
        files[f"assignments/chain/{name}.py"] = STUB.format(name)
        files[f"solutions/chain/{name}.py"] = SOLUTION.format(
            name=name, body=BODIES[name], used=used or "", imports=imports
        )
    course, students = write(tmp_path / "course", files), write(tmp_path / "class", CLASS)

    def grade(out):
        autograder("grade", "chain", students, "--out", tmp_path / out, "--course", course)
        return tmp_path / out

    return grade


def test_only_the_function_with_the_fault_loses_its_mark(grade):
    out = grade("out")
    statuses = {
        student: [result(out, student)["exercises"][name]["status"] for name in CHAIN]
        for student in ("right", "slip", "endless", "both")
    }
    assert statuses == {
        "right": ["correct", "correct", "correct"],
        "slip": ["wrong", "correct", "correct"],
        "endless": ["timeout", "correct", "correct"],
        "both": ["timeout", "wrong", "correct"],
    }


def test_regrading_the_last_link_alone_gives_what_a_fresh_run_does(grade, tmp_path):
    grade("again")
    edit(tmp_path / "course/solutions/chain/average.py", "cases=8", "cases=9")
    assert outputs(grade("again")) == outputs(grade("fresh"))
