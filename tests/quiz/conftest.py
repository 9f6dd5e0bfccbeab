import textwrap

import pytest

from autograder.course.folder import find_course
from autograder.files import BUNDLED
from autograder.quiz.week import load_week

FAQ = """\
# Week 5: Sums

## How do I add?
Practice: family

Count on, as in $1 + 1 = 2$.
"""
QUESTIONS = '''
@question(a=[1, 2, 3], b=[5, 7])
def family(a, b):
    """What is ${{ a }} + {{ b }}$?"""
    return Number(a + b, explanation="Count on.", mistakes=[Mistake(a - b, "That subtracts.")])
'''


@pytest.fixture(scope="session")
def weeks():
    return {name: load_week(find_course(BUNDLED), name) for name in "1234"}


@pytest.fixture(scope="session")
def families(weeks):
    return {name: family for week in weeks.values() for name, family in week.families.items()}


@pytest.fixture
def own_course(tmp_path):
    """Write an instructor's course whose only week is 5."""

    def write(questions=QUESTIONS, faq=FAQ):
        files = {
            "course.toml": 'seed = "test"',
            "assignments/faq/5.md": faq,
            "assignments/sums/add.py": 'def add(a, b):\n    """Return the sum."""\n',
            "solutions/quizzes/week_5.py": "from autograder.quiz import *\n"
            + textwrap.dedent(questions),
        }
        for name, content in files.items():
            path = tmp_path / "course" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode())
        return find_course(tmp_path / "course")

    return write


@pytest.fixture(scope="session")
def answer_to():
    """What a student would type to be right, or to make a known mistake."""

    def answer(variant, right=True):
        if variant.targets:
            return " ".join(f"{value:.4f}" for value in variant.targets[not right].values)
        letters = [chr(65 + i) for i, option in enumerate(variant.options) if option.right == right]
        return " ".join(letters if right else letters[:1])

    return answer
