"""An instructor's own week: what works, and what each slip is told."""

import re

import pytest

from autograder.files import BUNDLED
from autograder.quiz.notation import tex
from autograder.quiz.pages import faq_page
from autograder.quiz.plain_text import plain
from autograder.quiz.verify import verify_quizzes
from autograder.quiz.week import load_week

ENTRY = "# Week 5\n\n## Why?\nPractice: family\n"


def family(answer, text="Take {{ a }}.", grid="a=range(2, 14)"):
    return f'@question({grid})\ndef family(a):\n    r"""{text}"""\n    return {answer}\n'


def choice(right, *wrong, more=""):
    mistakes = ", ".join(f'Mistake({value}, "No.")' for value in wrong)
    return f'Choice({right}, explanation="So.", mistakes=[{mistakes}]{more})'


def problems(course):
    return "\n".join(problem for _, found in verify_quizzes(course) for problem in found)


def test_the_manual_s_example_week_works(own_course, autograder, tmp_path):
    manual = (BUNDLED / "docs/quizzes.md").read_text()
    faq, questions = (
        re.search(f"(?s)```{kind}\n(.*?)```", manual)[1] for kind in ("markdown", "python")
    )
    course = own_course(questions, faq.replace("regression/fit_ridge", "sums/add"))
    assert problems(course) == ""
    autograder("quiz", "build", "5", "--out", tmp_path / "out", cwd=course.root)
    assert "<svg" in (tmp_path / "out/faq.html").read_text()
    assert "Return the sum." in (tmp_path / "out/faq.html").read_text()


@pytest.mark.parametrize(
    ("questions", "message"),
    [
        (
            family('Number(a * a, explanation="So.", mistakes=[Mistake(2 * a, "No.")])'),
            "family(a=2): the mistake 4 collides with the answer",
        ),
        (
            family('Number(a, explanation="So.", mistakes=[Mistake(a + 0.004, "No.")])'),
            "collides with the answer (and 11 more",
        ),
        (family(choice("a", "-a", "-a")), "collides with another option"),
        (
            family(choice("a + 20", "a + 40", "a + 60", more=", ordered=True")),
            "option A is right 100%",
        ),
        (family(choice('f"{a} exactly"', '"1"', '"0"')), "the longest option is right 100%"),
        (family(choice("a", '"none of these"', '"all of these"')), "the shortest option is right"),
        (
            family(choice('"it is the one with all of the careful wording"', '"no"'), grid="a=[1]"),
            "far longer",
        ),
        (family('TrueFalse(a > 2, explanation="So.")'), "the answer is True in 11 of 12"),
        (family('TrueFalse(a, explanation="So.")'), "takes True or False"),
        (family('Number(a, explanation="")'), "no worked solution"),
        (family('Number(a, explanation="So.")', text="Guess."), "11 of its variants repeat"),
        (family('Number(a / 1e6, explanation="So.")'), "Canvas would read as zero"),
        (family('Number(a, explanation="`def add(a, b): return a + b`")'), "code for add"),
        (
            family('Number(a, explanation="So.")', text=r"$\lamda = {{ a }}$"),
            r"'\\lamda' would be shown",
        ),
        (
            family('Number(a, explanation="So.")', text="${{ a }}^$"),
            "family: this cannot be typeset",
        ),
        (family('Number(a, explanation="So.")', text="{{ b }}"), "'b' is undefined"),
        (
            family('Number(1 / (a - 2), explanation="So.")'),
            "week_5.py, line 5: family(a=2): ZeroDiv",
        ),
        (family('Number(float("nan"), explanation="So.")'), "should be finite"),
        (family('Number([a, a], explanation="So.")'), "Number takes one number"),
        (family(choice("a")), "from 2 to 10 options"),
        (family("a"), "Return a Number"),
        (family("None"), "no point of its grid"),
        (family("None", grid="b=[1]"), "does not fit the arguments"),
        (family("None", grid="a=3"), "should be a list"),
        (family("None", text=r"$\frac12$").replace('r"""', '"""'), 'start it with r"""'),
        ("", "no function marked with @question"),
    ],
)
def test_verify_names_a_fault_in_a_question(own_course, questions, message):
    assert message in problems(own_course(questions))


@pytest.mark.parametrize(
    ("faq", "message"),
    [
        ("No title\n", "start it with a title"),
        ("# Week 5\n## Why?\n", "lists it under `Practice:`"),
        (ENTRY + "Practice: other", "has no question 'other'"),
        (ENTRY + "Exercise: sums/subtract", "no exercise 'sums/subtract'"),
        (ENTRY + "![A](figure:missing)", "figure:missing needs a function"),
        (ENTRY + "![A](photo.png)", "would not work offline"),
        (ENTRY + "It is $x.", "dollar signs"),
        (ENTRY + "It costs $5 or $10.", "for a dollar sign"),
        (ENTRY + r"It is \(x^2\).", "between dollar signs"),
    ],
)
def test_verify_names_a_fault_in_the_faq(own_course, faq, message):
    assert message in problems(own_course(faq=faq))


def test_verify_notices_a_missing_half(own_course):
    course = own_course()
    (course.root / "assignments/faq/5.md").rename(course.root / "assignments/faq/6.md")
    assert "week_6.py, which is missing" in problems(course)
    assert "assignments/faq/5.md, is missing" in problems(course)


def test_shuffling_puts_the_answer_in_each_place_equally_often(own_course):
    week = load_week(own_course(family(choice("a", "a + 1", "a + 2", "a + 3"))), "5")
    places = [[o.right for o in v.options].index(True) for v in week.families["family"].variants]
    assert sorted(places) == sorted([0, 1, 2, 3] * 3)


def test_a_value_may_follow_a_brace_of_latex(own_course):
    questions = family('Number(a, explanation="So.")', r"$\frac{{{ a }}}{2}$", grid="a=[-3]")
    (variant,) = load_week(own_course(questions), "5").families["family"].variants
    assert variant.text == r"$\frac{-3}{2}$"


def test_a_huge_grid_is_sampled(own_course):
    grid = ", ".join(f"{name}=range(1000)" for name in "abcdefgh")
    questions = family('Number(a, explanation="So.")', grid=grid).replace("(a):", "(a, **rest):")
    assert len(load_week(own_course(questions), "5").families["family"].variants) == 20


def test_a_faq_from_windows_with_a_heading_in_its_code(own_course):
    faq = "\ufeff" + (ENTRY + "```\n## comment\nTopic: none\n```\n## Why?\n").replace("\n", "\r\n")
    week = load_week(own_course(faq=faq), "5")
    assert [entry.anchor for entry in week.entries] == ["why", "why-2"]
    assert week.topic("family") == "Why?"
    assert "<code>## comment\nTopic: none\n</code>" in faq_page(week)


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"E\|\hat{w} - w\|^2", "E‖ŵ − w‖²"),
        (r"(X^\top X + \lambda I)^{-1}", "(XᵀX + λI)⁻¹"),
        (r"\frac{a + b}{2\sigma^2}", "(a + b)/(2σ²)"),
        (r"\frac{1}{2} x - \sqrt{a + b}", "(1/2)x − √(a + b)"),
        (r"e^{-x/2} \cdot x_{\max}", "e^(−x/2) · x_max"),
        (r"\arg\min_w \tanh x + \log(y)", "arg min_w tanh x + log(y)"),
        (r"\binom{n}{k} w^\intercal", "(n choose k)wᵀ"),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", "a = b; = c"),
        (tex([[1, -0.5], [2 / 3, -1e-17]]), "[[1, −0.5], [2/3, 0]]"),
        (tex([2**0.5, 12345.678912]), "(1.414, 12345.68)"),
    ],
)
def test_maths_is_readable_in_a_terminal(latex, text):
    assert plain(f"${latex}$") == text
