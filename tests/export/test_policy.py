from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from autograder.course.folder import Course
from autograder.errors import UserError
from autograder.people import Person
from autograder.policy import add_extension, add_override, read_policy

POINTS = {"f": 10, "g": 10}
SCORES = {"f": 10, "g": 5}
DEADLINES = """timezone = "America/New_York"
[hw]
due = "2026-02-01 23:59"
closes = 2026-02-05
late_percent_per_day = 10
"""
EXTENSIONS = "assignment,student,due,reason\n"
OVERRIDES = "assignment,student,exercise,score,reason\n"


@pytest.fixture
def course(tmp_path):
    for folder in ("assignments/hw", "policy"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "assignments/hw/f.py").touch()
    (tmp_path / "policy/deadlines.toml").write_text(DEADLINES)
    return Course(tmp_path, "seed", ())


def mark(course, when, who="ada"):
    at = when and datetime.fromisoformat(when)
    return read_policy(course, "hw", POINTS).mark(who, SCORES, at)


@pytest.mark.parametrize(
    ("when", "score"),
    [
        ("2026-02-01 23:59:59", 15),
        ("2026-02-02 04:59Z", 15),
        ("2026-02-02 05:00Z", 13.5),
        ("2026-02-02 23:59:59", 13.5),
        ("2026-02-03 00:00", 12),
        ("2026-02-05 23:59", 9),
        ("2026-02-06 00:00", 0),
    ],
)
def test_each_day_begun_costs_a_share_of_the_marks(course, when, score):
    assert mark(course, when).score == score


def test_grace(course):
    (course.root / "policy/deadlines.toml").write_text(DEADLINES + "grace_minutes = 15")
    assert [mark(course, f"2026-02-02 00:{minute}").score for minute in (14, 15)] == [15, 13.5]


def test_without_a_time_nothing_is_charged_and_that_is_flagged(course):
    assert (mark(course, None).score, mark(course, None).time_unknown) == (15, True)


def test_without_policy_files_marks_stand(course):
    (course.root / "policy/deadlines.toml").unlink()
    result = mark(course, "2099-01-01 00:00")
    assert (result.score, result.notes, result.time_unknown) == (15, (), False)


def test_an_extension_moves_one_students_deadline_until_withdrawn(course):
    add_extension(course, "hw", "ada@x.edu", "2026-02-10", "ill")
    ada = Person("okoyeada_1", ids={"email": "Ada@x.edu"})
    assert [mark(course, "2026-02-10 23:00", who).score for who in (ada, "bo")] == [15, 0]
    assert "10 February 2026, 23:59 EST" in mark(course, "2026-02-10 23:00", ada).notes[0]
    add_extension(course, "hw", "ada@x.edu", datetime(2026, 2, 2, 4, 59, tzinfo=UTC))
    assert mark(course, "2026-02-02 23:00", ada).score == 13.5


def test_overrides(course):
    add_override(course, "hw", POINTS, "ada", "g", 10, '=right, "after all"')
    late = mark(course, "2026-02-02 12:00")
    assert (late.score, late.late_penalty, late.scores["g"]) == (18, 2, 10)
    assert late.notes[0].endswith(': =right, "after all"')
    assert "\"'=right" in (course.root / "policy/overrides.csv").read_text()
    add_override(course, "hw", POINTS, "ada", None, 19, "appeal")
    assert mark(course, "2026-02-02 12:00").score == 19
    add_override(course, "hw", POINTS, "ada", None, None, "withdrawn")
    assert mark(course, "2026-02-02 12:00").score == 18


def test_adding_keeps_a_file_that_a_spreadsheet_saved(course):
    saved = "Spring\r\nStudent;Assignment;Score;Exercise;Reason;By\r\n42;hw;7,5;g;très bien;TA"
    path = course.root / "policy/overrides.csv"
    path.write_bytes(saved.encode("cp1252"))
    add_override(course, "hw", POINTS, "bo", "f", 1.5, "a; b")
    assert [mark(course, None, who).score for who in ("0042", "bo")] == [17.5, 6.5]
    assert path.read_text("utf-8-sig").startswith(saved.replace("\r", ""))
    assert read_policy(course, "hw", POINTS).unknown_students(["0042"]) == ["bo"]


def test_simultaneous_additions_are_all_kept(course):
    with ThreadPoolExecutor(8) as pool:
        list(
            pool.map(lambda n: add_override(course, "hw", POINTS, f"s{n}", "f", 1, "x"), range(40))
        )
    assert len(read_policy(course, "hw", POINTS).overrides) == 40


@pytest.mark.parametrize(
    ("score", "reason"), [(11, "x"), (-1, "x"), (float("nan"), "x"), (float("inf"), "x"), (1, " ")]
)
def test_a_bad_override_is_not_saved(course, score, reason):
    with pytest.raises(UserError, match="Not saved"):
        add_override(course, "hw", POINTS, "ada", "f", score, reason)
    assert not (course.root / "policy/overrides.csv").exists()


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("deadlines.toml", DEADLINES.replace("[hw]", "[hww]"), "hww"),
        ("deadlines.toml", DEADLINES.replace("America/", ""), "not a time zone"),
        ("deadlines.toml", DEADLINES.partition("\n")[2], "begin with a time zone"),
        ("deadlines.toml", DEADLINES.replace("= 10", '= "10%"'), "from 0 to 100"),
        ("deadlines.toml", DEADLINES.replace("closes", "close"), "unknown setting"),
        ("deadlines.toml", DEADLINES.replace("02-05", "01-05"), "closes before"),
        ("deadlines.toml", "format = 2", "newer"),
        ("extensions.csv", EXTENSIONS + "hw,ada,03/02/2026,", "line 2.*day or the month"),
        ("extensions.csv", EXTENSIONS + "hw,ada,3 February,", "needs a year"),
        ("extensions.csv", EXTENSIONS + "hw,ada,46056,", "line 2"),
        ("extensions.csv", EXTENSIONS + "hw,ada,2026-02-03 12:00 CST,", "time zone"),
        ("extensions.csv", EXTENSIONS + "hw2,ada,2026-02-03,", "no assignment 'hw2'"),
        ("overrides.csv", OVERRIDES + "hw,ada,h,1,x", "no exercise 'h'"),
        ("overrides.csv", OVERRIDES + "hw,ada,f,,x", "not a number"),
        ("overrides.csv", OVERRIDES + "hw,ada,f,1,", "needs a reason"),
        ("override.csv", OVERRIDES, "would be ignored"),
    ],
)
def test_a_fault_in_a_policy_file_names_its_cause(course, file, text, cause):
    (course.root / "policy" / file).write_text(text)
    with pytest.raises(UserError, match=cause):
        read_policy(course, "hw", POINTS)


@pytest.mark.parametrize(
    "due", ["2026-02-13 17:00", "13/02/2026 17:00", "2/13/26 5:00 PM", "13 Feb 2026 5pm"]
)
def test_dates_as_spreadsheets_save_them(course, due):
    (course.root / "policy/extensions.csv").write_text(f"{EXTENSIONS}hw,ada,{due},\n")
    deadline = read_policy(course, "hw", POINTS).deadline_for("ada")
    assert deadline.due == datetime(2026, 2, 13, 22, tzinfo=UTC)
