"""Workers take a class in groups."""

from hypothesis import given
from hypothesis import strategies as st

from autograder.grading.workers import in_groups
from tests.grading.support import RIGHT, WRONG, result, write, write_course


@given(st.integers(0, 500), st.integers(1, 16))
def test_everybody_is_in_one_group_and_each_worker_ends_on_a_single_student(count, jobs):
    groups = in_groups(range(count), jobs)
    assert [each for group in groups for each in group] == list(range(count))
    assert all(len(group) == 1 for group in groups[-jobs:])


def test_a_large_file_in_the_middle_of_a_group_changes_nobody_s_mark(autograder, tmp_path):
    files = {f"{number:02}.py": WRONG if number % 2 else RIGHT for number in range(20)}
    files["02.py"] += "# notes\n" * 40_000
    course, students = write_course(tmp_path / "course"), write(tmp_path / "class", files)
    autograder(
        "grade", "sums", students, "--out", tmp_path / "out", "--jobs", 1, "--course", course
    )
    assert [result(tmp_path / "out", name[:2])["score"] for name in files] == [5, 2] * 10
