import json

import pytest

STUB = 'def {name}(x):\n    """The {name} of `x`."""\n    raise NotImplementedError\n'
SOLUTION = """\
from autograder import exercise, rngs

@exercise
def {name}(x):
    return {value}

{name}.compare("the value", points=10, cases=10, given=rngs().map(lambda r: (r.normal(size=5),)))

@{name}.mistake
def first_entry(x):
    '''This is only the first entry.'''
    return x[0]
"""


class Teaching:
    """A course with one assignment, `stats`, whose `total` and `largest` are worth 10 each."""

    def __init__(self, root, autograder):
        self.root, self._autograder = root, autograder
        self.write("course.toml", 'format = 1\nseed = "test"\n')
        for name, value in {"total": "x.sum()", "largest": "x.max()"}.items():
            self.write(f"assignments/stats/{name}.py", STUB.format(name=name))
            self.set_reference(name, value)

    def set_reference(self, name, value):
        self.write(f"solutions/stats/{name}.py", SOLUTION.format(name=name, value=value))

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")

    def run(self, *arguments, check=True):
        done = self._autograder(*arguments, cwd=self.root, check=check)
        return done.stdout + done.stderr

    def grade(self, submissions, *options):
        return self.run("grade", "stats", submissions, "--out", "graded", "--jobs", 1, *options)

    def scores(self):
        files = self.root.glob("graded/results/*.json")
        return {path.stem: json.loads(path.read_bytes())["score"] for path in files}

    @staticmethod
    def answers(total="sum(x)", largest="max(x)"):
        return f"def total(x):\n    return {total}\n\ndef largest(x):\n    return {largest}\n"


@pytest.fixture
def teaching(tmp_path, autograder):
    return Teaching(tmp_path, autograder)
