"""The samples that were written with no sight of the catalogue."""

import csv
from contextlib import ExitStack
from pathlib import Path

import pytest

from autograder.course.assignment import load_assignment
from autograder.course.folder import find_course
from autograder.files import BUNDLED
from autograder.grading.grader import Grader
from autograder.submission.reading import read_upload

BLIND = Path(__file__).parents[1] / "samples" / "blind"


@pytest.fixture(scope="module")
def grade():
    course, graders = find_course(BUNDLED), {}
    with ExitStack() as stack:
        for name in course.assignment_names():
            grader = stack.enter_context(Grader(load_assignment(course, name), catalogue=False))
            graders |= dict.fromkeys(grader.functions, grader)

        def result(sample):
            path = BLIND / sample
            grader = graders[path.parent.name]
            submission = read_upload("ada", path.name, path.read_bytes(), grader.functions)
            return grader.grade(submission)["exercises"][path.parent.name]

        yield result


def test_full_marks_go_to_the_right_ones_alone(grade, monkeypatch):
    monkeypatch.setattr("autograder.grading.rubric.Rubric.add_feedback", lambda *_: None)
    rows = csv.DictReader((BLIND / "labels.csv").read_text("utf-8").splitlines())
    labels = {f"{row['exercise']}/{row['file']}": row["label"] == "ok" for row in rows}
    results = {sample: grade(sample) for sample in labels}
    assert len(results) == 243
    assert {sample: r["score"] == r["max_score"] for sample, r in results.items()} == labels


@pytest.mark.parametrize(
    ("sample", "false_cause"),
    [
        ("fit_lasso/bad_jacobi.py", "wrong_option"),
        ("select_lambda/bad_slices.py", "argument_ignored"),
        ("select_lambda/bad_helper.py", "argument_ignored"),
        ("select_lambda/bad_search.py", "argument_centred"),
    ],
)
def test_a_coincidence_is_not_named_as_the_cause(grade, sample, false_cause):
    result = grade(sample)
    assert result["status"] == "wrong"
    assert false_cause not in [each["id"] for each in result["diagnoses"]]


@pytest.mark.parametrize(
    ("sample", "words"),
    [
        ("predictive/bad_matrix.py", "a tuple whose value 2 is an array of shape"),
        ("predictive/bad_accumulate.py", "`beta` is a Python integer"),
    ],
)
def test_the_message_names_what_differs(grade, sample, words):
    assert words in " ".join(each["message"] for each in grade(sample)["diagnoses"])
