import os
import re

import pytest

from autograder.errors import UserError
from autograder.quiz.schedule import Answered, current_attempt, next_family, next_variant


@pytest.fixture
def take(autograder, tmp_path):
    def run(week, *options, typed=(), **more):
        home = {"HOME": str(tmp_path), "XDG_STATE_HOME": str(tmp_path / "state")}
        lines = "".join(f"{line}\n" for line in typed)
        return autograder(
            "quiz", "take", week, *options, input=lines, env=os.environ | home, **more
        )

    return run


def play(week, student, attempt, log, is_right):
    """Finish an attempt, and return the variants that were asked."""
    asked = []
    while family := next_family(week, student, attempt, log):
        asked.append(next_variant(family, student, attempt, log))
        log.append(Answered(attempt, family.name, asked[-1].id, is_right(len(asked))))
    return asked


def test_a_whole_quiz_with_one_mistake(take, weeks, answer_to):
    asked = play(weeks["2"], "ada", 1, [], lambda number: number != 1)
    typed = [answer_to(variant, right=index > 0) for index, variant in enumerate(asked)]
    output = take("2", "--student", "ada", typed=["no idea!", *typed]).stdout
    assert output.count("Not quite.") == output.count("In the FAQ:") == 1
    assert f"Attempt 1 complete: {len(asked) - 1} of {len(asked)} right" in output
    assert "\\" not in output and "$" not in output
    assert "┤" in output
    assert "attempt 2" in take("2", "--student", "ada").stdout


def test_progress_is_kept_for_each_student(take, own_course):
    root = own_course().root
    first = take("5", typed=["1,000", "?", "q"], cwd=root).stdout
    assert "thousands or decimals" in first
    assert re.search(r"How do I add\? +0 of 1 right, to review", first)
    assert "Question 2" in take("5", cwd=root).stdout
    assert "not tried" in take("5", "--student", "../other", cwd=root).stdout


def test_an_attempt_can_be_asked_again_and_m_asks_another(take):
    outputs = [take("1", "--attempt", 3, typed=["?", "m", "?"]).stdout for _ in range(2)]
    assert outputs[0].split("Progress")[0] == outputs[1].split("Progress")[0]
    topics = re.findall(r"Question \d · (.*)", outputs[0])
    assert topics[0] == topics[2]


def test_a_missed_choice_is_shown_by_its_letter_and_m_outlasts_a_pause(take, weeks):
    week = weeks["2"]
    student = next(
        name for name in map(str, range(99)) if next_family(week, name, 1, []).variants[0].options
    )
    first = take("2", "--student", student, typed=["m", "?"]).stdout
    assert "Answer this first question" in first
    variant = play(week, student, 1, [], bool)[0]
    listed = re.findall(r"(?m)^  (\w)\) ", first.split("The answer:")[1].split("In the FAQ")[0])
    assert variant.mark(" ".join(listed)).right
    resumed = take("2", "--student", student, typed=["m"]).stdout
    assert re.findall(r"Question 2 · (.*)", resumed)[1] == re.search(r"1 · (.*)", first)[1]


def test_damaged_progress_is_named_and_left_alone(take, own_course, tmp_path):
    root = own_course().root
    take("5", typed=["?"], cwd=root)
    (path,) = tmp_path.rglob("quizzes/*.json")
    path.write_text("{")
    assert f"{path}: the saved progress is damaged" in take("5", cwd=root, check=False).stderr
    assert path.read_text() == "{"


def test_a_narrow_terminal_with_a_legacy_code_page(take, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    monkeypatch.setenv("COLUMNS", "60")
    output = take("1", typed=["no idea!", "?"]).stdout.replace("Answer: ", "")
    assert "‖" in output
    assert max(map(len, output.splitlines())) < 60


def test_an_unknown_week_lists_the_known(take):
    assert "Choose from: 1, 2, 3, 4." in take("9", check=False).stderr


def test_missed_families_come_back_with_fresh_numbers(weeks):
    week, log = weeks["1"], []
    count = len(week.families)
    first = play(week, "ada", 1, log, lambda number: False)
    assert log[4].family == log[0].family
    assert current_attempt(week, "ada", log) == 2
    second = play(week, "ada", 2, log, lambda number: True)
    third = play(week, "ada", 3, log, lambda number: True)
    assert [len(first), len(second), len(third)] == [2 * count, 2 * count, count]
    assert len({answered.variant for answered in log}) == len(log)


def test_variants_depend_on_the_student_and_reach_every_one(weeks):
    week = weeks["3"]
    ada, bo = (play(week, name, 1, [], lambda _: True) for name in ("ada", "bo"))
    assert len({v.id for v in ada} & {v.id for v in bo}) < len(ada) / 2
    for family in week.families.values():
        attempts = range(1, len(family.variants) + 1)
        assert len({next_variant(family, "ada", a, []).id for a in attempts}) == len(attempts)


def test_marking_for_a_server(weeks, answer_to):
    week = weeks["1"]
    variant = week.families["what_changes_the_error"].variants[0]
    assert week.variant("what_changes_the_error", variant.id) is variant
    assert variant.mark(answer_to(variant).lower().replace(" ", ",")).right
    assert not variant.mark("ABCD").right
    for given in ["E", "", 3, ["A"]]:
        with pytest.raises(UserError):
            variant.mark(given)
    for family, id_ in [("prediction", variant.id), ("none", "0"), ([], {})]:
        with pytest.raises(UserError, match="no longer in the quiz"):
            week.variant(family, id_)
    typed = week.families["prediction"].variants[0]
    assert typed.mark("1001/4").given == typed.mark("250,25").given == "250.25"
