"""The terminal and the page read typed answers alike: both face this one table."""

import itertools

import pytest

from autograder.files import BUNDLED
from autograder.quiz.typed import MAX_LENGTH, MESSAGES, Unreadable, read_numbers

# Typed text, how many numbers are wanted, and those numbers or the reason for asking again.
TABLE = [
    *((text, 1, [0.75]) for text in ["3/4", ".75", "0,75", ",75", "7.5e-1", "75E-2", "+0.75"]),
    *((text, 1, [0.75]) for text in [" 3 / 4 ", "3⁄4", "1,5/2", "0,750", "(3/4)", "[0.75]"]),
    *((text, 1, [0.75]) for text in ["= 0.75", "w = .75", "R²≈0.75", "λ=3/4", "０．７５"]),
    *((text, 1, [0.75]) for text in ["0.75\u200b", "\xa00.75\t", "-3/-4"]),
    *((text, 1, [-2]) for text in ["-2", "−2", "–2", "- 2", "-2.", "−20e−1", "4/−2"]),
    ("1.000", 1, [1]),
    ("1,25", 1, [1.25]),
    *((text, 2, [1, 2]) for text in ["[1, 2]", "1 2", "1,2", "(1; 2)", "{1 , 2}", "[ 1  2 ]"]),
    *((text, 2, [1, 2]) for text in ["w = (1, 2)ᵀ", "[1. 2.]", "1\n2", "1，2"]),
    *((text, 2, [1.5, -0.5]) for text in ["1,5 -0,5", "1,5; −0,5", "1,5, -0,5", "3/2 -1/2"]),
    *((text, 2, [1.5, -0.5]) for text in ["1.5,-.5", "(3 / 2, - 1 / 2)"]),
    ("1,2, 3", 3, [1, 2, 3]),
    ("1,10,100", 3, [1, 10, 100]),
    *((text, 1, "empty") for text in ["", "  ", "[]"]),
    *((text, 1, "comma") for text in ["1,000", "-12,500", "1/1,000"]),
    ("1,250 2", 2, "comma"),
    *((text, 1, "one") for text in ["1 1/2", "1 000", "1, 5"]),
    *((text, 1, "number") for text in ["abc", "1/0", "nan", "inf", "1e999", "1_0", "0x10", "."]),
    *((text, 1, "number") for text in ["2²", "1½", "1+1", "1/2/3", "1.2.3", "75%", "(1", "٣"]),
    *((text, 1, "number") for text in ["1,234.5", "__import__('os')", "alert(1)", "<b>1</b>"]),
    *((text, 2, "number") for text in ["1 - 2", "1,5,2", "1,,2", "[1, 2)"]),
    *((text, 2, "count") for text in ["1", "1 2 3"]),
    ("1,5 2", 3, "count"),
    ("1" * (MAX_LENGTH + 1), 1, "long"),
]


def expected(size, outcome):
    return MESSAGES[outcome].format(size=size) if isinstance(outcome, str) else outcome


def in_python(text, size):
    try:
        return read_numbers(text, size)
    except Unreadable as error:
        return str(error)


@pytest.fixture(scope="module")
def in_browser(browser):
    page = browser.new_page()
    page.add_script_tag(path=BUNDLED / "templates/quiz/typed.js")
    script = """([cases, rules]) => cases.map(([text, size]) => {
        try { return readNumbers(text, size, rules); } catch (error) { return error.message; }
    })"""
    rules = {"maxLength": MAX_LENGTH, "messages": MESSAGES}
    return lambda cases: page.evaluate(script, [cases, rules])


@pytest.mark.parametrize(("text", "size", "outcome"), TABLE)
def test_python_reads_the_table(text, size, outcome):
    assert in_python(text, size) == expected(size, outcome)


def test_the_page_reads_the_table(in_browser):
    got = in_browser([[text, size] for text, size, _ in TABLE])
    assert got == [expected(size, outcome) for _, size, outcome in TABLE]


def test_both_agree_on_every_short_text(in_browser):
    texts = map("".join, itertools.product(["1", "250", *",. ;-/e"], repeat=4))
    cases = [[text, size] for text in texts for size in (1, 2)]
    assert in_browser(cases) == [in_python(*case) for case in cases]
