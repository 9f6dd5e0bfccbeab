import pytest

from autograder.course.assignment import load_assignment
from autograder.course.folder import find_course
from autograder.files import BUNDLED
from autograder.grading.grader import Grader
from autograder.submission.reading import read_upload


def _grading(catalogue):
    with Grader(load_assignment(find_course(BUNDLED), "regression"), catalogue=catalogue) as grader:

        def grade(exercise, source):
            submission = read_upload("ada", "ada.py", source.encode(), grader.functions)
            return grader.grade(submission)["exercises"][exercise]

        yield grade


@pytest.fixture(scope="session")
def grade():
    yield from _grading(catalogue=True)


@pytest.fixture(scope="session")
def grade_generically():
    yield from _grading(catalogue=False)
