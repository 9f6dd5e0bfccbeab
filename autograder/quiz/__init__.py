"""Weekly FAQ pages and practice quizzes. These names are all that a quiz's author needs."""

from autograder.quiz.answers import Choice, Choices, Mistake, Number, TrueFalse, Vector, if_clear
from autograder.quiz.family import combinations, question
from autograder.quiz.notation import tex
from autograder.quiz.plot import Area, Line, Plot, Points

__all__ = [
    "Area",
    "Choice",
    "Choices",
    "Line",
    "Mistake",
    "Number",
    "Plot",
    "Points",
    "TrueFalse",
    "Vector",
    "combinations",
    "if_clear",
    "question",
    "tex",
]
