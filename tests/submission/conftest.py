import json
import textwrap

import pytest

from autograder.course.assignment import load_assignment
from autograder.course.folder import find_course
from autograder.grading.grader import Grader
from autograder.submission.discovery import find_hand_ins
from autograder.submission.reading import read_hand_in


@pytest.fixture(scope="module")
def grader():
    course = find_course(None)
    with Grader(load_assignment(course, "regression")) as grader:
        yield grader


@pytest.fixture
def grade(grader, tmp_path_factory):
    """Grade a script, a list of notebook cells, or a dict of either by file name."""

    def run(work):
        if not isinstance(work, dict):
            work = {"hw.py" if isinstance(work, str) else "hw.ipynb": work}
        root = tmp_path_factory.mktemp("class")
        for name, content in work.items():
            if isinstance(content, list):
                cells = [{"cell_type": "code", "source": textwrap.dedent(c)} for c in content]
                content = json.dumps({"cells": cells})
            path = root / "ada" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content, "utf-8")
        (hand_in,) = find_hand_ins(root, "regression")
        return grader.grade(read_hand_in(hand_in, grader.functions))

    return run
