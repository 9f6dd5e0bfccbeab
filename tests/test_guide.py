"""docs/authoring.md, followed as an author would: its code blocks are the course."""

import ast
import json
import re
from pathlib import Path

import pytest

GUIDE = (Path(__file__).parents[1] / "docs" / "authoring.md").read_text("utf-8")
FILES = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL))

# Each differs from its reference in the way that the guide says is allowed.
RIGHT = """
import numpy as np
from scipy.spatial.distance import cdist

def distances(A, B):
    return cdist(A, B).tolist()

def principal_axis(X):
    axis = np.linalg.eigh(np.cov(X.T))[1][:, -1]
    return axis * np.sign(axis[0])

def neighbours(X, point, radius):
    gaps = np.linalg.norm(X - point, axis=1)
    return [i for i in np.argsort(gaps) if gaps[i] < radius]

def random_directions(count, rng):
    z = rng.normal(size=(count, 2))
    return z / np.linalg.norm(z, axis=1, keepdims=True)

class BoundingBox:
    def fit(self, X):
        self.X = X
        return self

    def contains(self, queries):
        return [all(min(c) <= v <= max(c) for v, c in zip(q, self.X.T)) for q in queries]
"""
WRONG = """
import numpy as np

def distances(A, B):
    return np.array([[sum((a - b) ** 2) for b in B] for a in A])

def principal_axis(X):
    return np.linalg.svd(X)[2][0]

def neighbours(X, point, radius):
    return np.where(distances(X, point.reshape(1, -1))[:, 0] < radius)[0]

def random_directions(count, rng):
    z = rng.uniform(-1, 1, size=(count, 2))
    return z / np.linalg.norm(z, axis=1, keepdims=True)

class BoundingBox:
    def fit(self, X):
        self.low, self.high = X.min(0), X.max(0)
        return self

    def contains(self, queries):
        return np.all((self.low < queries) & (queries < self.high), axis=1)
"""


def stub_for(name, solution):
    (reference,) = (n for n in ast.parse(solution).body if getattr(n, "name", "") == name)
    is_class = isinstance(reference, ast.ClassDef)
    head = f"class {name}" if is_class else f"def {name}({ast.unparse(reference.args)})"
    return f'{head}:\n    """Write {name}."""\n'


@pytest.fixture(scope="module")
def course(tmp_path_factory, autograder):
    root = tmp_path_factory.mktemp("guide")
    autograder("init", root)
    stubs = {
        name.replace("solutions/", "assignments/"): stub_for(Path(name).stem, source)
        for name, source in FILES.items()
    }
    students = {"submissions/right.py": RIGHT, "submissions/wrong.py": WRONG}
    for name, source in (stubs | FILES | students).items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(source, "utf-8")
    return root


@pytest.fixture(scope="module")
def printed(course, autograder):
    commands = re.findall(r"^autograder (.*)", GUIDE, re.MULTILINE)
    return {line.split()[0]: autograder(*line.split(), cwd=course).stdout for line in commands}


@pytest.fixture(scope="module")
def results(course, printed):
    files = course.glob("graded/results/*.json")
    return {file.stem: json.loads(file.read_text("utf-8")) for file in files}


def test_every_python_block_is_a_file_of_the_course():
    assert len(FILES) == GUIDE.count("```python")


def test_a_first_exercise_takes_at_most_15_lines():
    lines = FILES["solutions/geometry/distances.py"].splitlines()
    assert len([line for line in lines if line]) <= 15


def test_the_assignment_verifies(printed):
    assert "the stubs score 0 of 25" in printed["verify"]
    assert "No faults." in printed["verify"]


def test_the_handout_holds_no_reference(course, printed):
    texts = [file.read_text("utf-8") for file in (course / "handout").iterdir()]
    assert any("def distances(A, B)" in text for text in texts)
    assert not any("A[:, None] - B" in text for text in texts)


def test_other_right_answers_earn_full_marks(results):
    assert results["right"]["score"] == results["right"]["max_score"] == 25


def test_wrong_answers_lose_their_points_once(results):
    assert {name: each["score"] for name, each in results["wrong"]["exercises"].items()} == {
        "distances": 0,
        "principal_axis": 0,
        "neighbours": 5,
        "random_directions": 1,
        "BoundingBox": 0,
    }


def test_the_known_mistake_is_named(results):
    (diagnosis,) = results["wrong"]["exercises"]["distances"]["diagnoses"]
    assert diagnosis["id"] == "no_square_root"
