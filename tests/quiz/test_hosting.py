import pytest
from lxml import html

from autograder.errors import UserError
from autograder.quiz.hosting import content_security_policy, judge
from autograder.quiz.pages import Session, quiz_page
from autograder.quiz.schedule import Answered
from autograder.quiz.statistics import question_statistics, statistics_html
from autograder.quiz.week import load_week

QUESTIONS = '''
@question(a=[1, 2, 3], b=[5])
def family(a, b):
    """What is ${{ a }} + {{ b }}$?"""
    return Number(a + b, explanation="Count on.", mistakes=[Mistake(a - b, f"That takes {a} - 5.")])

@question(a=[2])
def even(a):
    """Which are multiples of {{ a }}?"""
    return Choices(["four", "six"], explanation="Halve.", mistakes=[Mistake("five", "It is odd.")])

@question(a=[2])
def unasked(a):
    """Is {{ a }} even?"""
    return TrueFalse(True, explanation="Halve.")
'''


@pytest.fixture
def week(own_course):
    return load_week(own_course(QUESTIONS), "5")


def post(week, **changes):
    variant = next(v for v in week.families["family"].variants if v.answer.value == 6)
    return {"attempt": 1, "family": "family", "variant": variant.id, "key": "k"} | changes


@pytest.mark.parametrize(("given", "right"), [("12/2", True), ("-4", False), (None, False)])
def test_the_server_marks_for_itself(week, given, right):
    posted = judge(week, post(week, given=given, right=not right), [])
    assert (posted.answered.right, posted.given, posted.key) == (right, given, "k")


@pytest.mark.parametrize(
    "changes",
    [
        {"attempt": 0},
        {"attempt": 5},
        {"attempt": "1"},
        {"family": ["family"]},
        {"family": "gone"},
        {"variant": "outdated"},
        {"given": 6},
        {"given": "six"},
        {"given": "6" * 201},
        {"given": "\ud800"},
        {"key": ""},
        {"key": "k" * 65},
    ],
)
def test_a_bad_post_is_refused(week, changes):
    log = [Answered(3, "family", "0", True)]
    assert judge(week, post(week, given="6", attempt=4), log).answered.right
    with pytest.raises(UserError):
        judge(week, post(week, given="6") | changes, log)


def test_a_name_cannot_add_to_the_policy(week):
    plain, marked_up = (
        content_security_policy(quiz_page(week, session=Session(name, [], "/answers", "token")))
        for name in ["ada", "</script>\n<script>alert(1)</script><style>*{}</style>"]
    )
    assert plain == marked_up
    assert plain.count("sha256") == 3 and "unsafe" not in plain


def test_statistics_count_first_answers_and_pool_a_mistake_over_variants(week):
    ids = {variant.answer.value: variant.id for variant in week.families["family"].variants}
    (even,) = week.families["even"].variants
    letter = {option.text: "ABC"[place] for place, option in enumerate(even.options)}
    rows = [
        ("ada", "family", ids[6], False, "-4"),
        ("ada", "family", ids[7], True, "7"),
        ("bo", "family", ids[7], False, "−3,0"),
        ("bo", "family", ids[6], False, "-8/2"),
        ("cy", "family", ids[8], True, "8"),
        ("cy", "family", ids[6], False, "99"),
        ("di", "family", ids[6], False, None),
        ("di", "family", "outdated", False, "1"),
        ("di", "removed", "outdated", False, "1"),
        ("ada", "even", even.id, False, letter["four"] + letter["five"]),
        ("bo", "even", even.id, False, letter["four"]),
    ]
    chosen, typed, unasked = question_statistics(week, rows)
    assert [each.difficulty for each in (chosen, typed, unasked)] == [1, 0.75, None]
    assert (typed.students, typed.answers, typed.right, typed.revealed) == (4, 8, 2, 1)
    assert [(w.count, w.example, w.why) for w in typed.wrong_answers + chosen.wrong_answers] == [
        (3, "-4", "That takes 1 - 5."),
        (1, "99", ""),
        (2, "Left out", "six"),
        (1, "five", "It is odd."),
    ]
    page = html.fromstring(statistics_html(week, rows))
    assert "Difficulty 75%" in page.get_element_by_id("family").text_content()
    assert "No answers yet" in page.get_element_by_id("unasked").text_content()
