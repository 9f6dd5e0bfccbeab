import shutil

import pytest

from tests.grading.support import RIGHT, WRONG, write, write_course


@pytest.fixture(scope="session")
def first_run(tmp_path_factory, autograder):
    root = write_course(tmp_path_factory.mktemp("small"))
    write(root / "class", {"ada.py": RIGHT, "bob.py": WRONG})
    autograder("grade", "sums", "class", "--out", "out", "--jobs", 1, cwd=root)
    return root


@pytest.fixture
def course(first_run, tmp_path):
    """The small course, with `class/` (ada is right, bob is wrong) graded into `out/`."""
    return shutil.copytree(first_run, tmp_path / "course")


@pytest.fixture
def grade(course, autograder):
    def run(*more, out="out", **options):
        return autograder("grade", "sums", "class", "--out", out, *more, cwd=course, **options)

    return run
