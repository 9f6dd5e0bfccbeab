import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from autograder.course.stubs import Outline, Stub
from autograder.report.markup import markdown
from autograder.report.maths import mathml
from autograder.report.overview import class_page
from autograder.report.summary import ExerciseSummary, Summary
from autograder.report.values import as_text, bars, side_by_side


@pytest.mark.parametrize(
    ("latex", "spaced"),
    [
        (r"n \log x", "n log x"),
        (r"\ln(x) + \exp\left(x\right)", "ln(x)+exp(x)"),
        (r"2 \log_2 n", "2 log2 n"),
        (r"\ln \frac{a}{b}", "ln ab"),
        (r"\begin{aligned} a &= b \\ c &= d \end{aligned}", "a=bc=d"),
        (r"\log\, x", "log x"),
        (r"\arg\min_w f", "arg minw f"),
        (r"\log p(y) - \log |A|", "log p(y)−log |A|"),
    ],
)
def test_a_function_is_set_apart_from_its_neighbours(latex, spaced):
    assert re.sub("<.*?>", "", re.sub("<mspace.*?>", " ", mathml(latex, False))) == spaced


def test_operators_are_operators_and_text_is_text():
    assert "<mo>∼</mo>" in mathml(r"w \sim N", False)
    assert "<mo>±</mo>" in mathml(r"a \pm b", False)
    assert '<mo form="prefix">−</mo>' in mathml("a = -b", False)
    assert "&lt;b&gt;" in mathml(r"\text{<b>}", False)


def test_a_doctest_ends_with_its_last_line():
    assert "&gt;&gt;&gt; 1\n1\n</code>" in markdown("```python\n>>> 1\n1\n\n```")


def test_vectors_are_plotted_in_any_form():
    plot = bars([3, -1], [1, 0])
    assert plot == (0.75, [(0.75, 0.25), (-0.25, 0)], None)
    assert bars([3, -1], [[1], [0]]) == plot
    covariance = [[1, 0], [0, 1]]
    assert bars([[3, -1], covariance], [[1, 0], covariance]) == plot._replace(part=1)


@pytest.mark.parametrize(
    ("expected", "got"),
    [(1, 2), ([1, 2], None), ([1, 2], [1, "nan"]), ([1, 2], [1, 2.001]), ([1, 2], [1, 2, 3])],
)
def test_no_plot_where_it_would_show_nothing(expected, got):
    assert bars(expected, got) is None


numbers = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-(2**63), 2**63)
answers = st.recursive(
    numbers | st.none() | st.booleans() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.just("w"), inner),
)


@given(answers)
def test_any_answer_can_be_shown(got):
    for expected in (1.5, [1.5, 2], [[1.5, 2], [[1, 0], [0, 1]]]):
        assert side_by_side(expected, got)[0] == as_text(expected)
        plot = bars(expected, got)
        assert plot is None or all(abs(height) <= 1 for pair in plot.pairs for height in pair)


def page_of(*rows):
    summaries = [
        Summary(f"s{n}", None, row.score, 1, None, None, 0, False, {"f": row})
        for n, row in enumerate(rows)
    ]
    outline = Outline("a", "A", "", (Stub("f", None, "", "", ()),))
    return BeautifulSoup(class_page(outline, summaries, str), "html.parser")


def wrong(behaviour, **diagnoses):
    return ExerciseSummary("wrong", 0, 1, {"value": False}, diagnoses, behaviour)


def test_failures_are_grouped_by_cause_or_else_by_behaviour():
    causes = [wrong("a", factor="Twice."), wrong("b", factor="Twice."), wrong("c", factor="Half.")]
    page = page_of(*causes, wrong("a"), wrong("d"), wrong("d"))
    assert [" ".join(item.text.split()) for item in page.select(".groups li")] == [
        "3 students in f, for example: Twice. s0, s1, s2",
        "2 students in f s4, s5",
        "1 student in f s3",
    ]


def test_a_large_class_lists_everyone_and_hides_no_failure():
    right = ExerciseSummary("correct", 1, 1, {"value": True}, {}, None)
    page = page_of(*[right] * 600, wrong("a"))
    assert len(page.select("details .marks a")) == 601
    assert page.find("meter").parent.text.strip() == "99%"
