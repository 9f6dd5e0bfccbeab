"""Pieces that the weeks' questions share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from autograder.quiz import Choice, Choices, Mistake, Number, Vector, combinations, if_clear, tex

# The entries of a grid are short lists of small numbers; the references take float arrays.
Row = Sequence[float]
Rows = Sequence[Row]


def array(values: ArrayLike) -> NDArray[np.float64]:
    return np.array(values, dtype=float)


def column(values: ArrayLike) -> NDArray[np.float64]:
    return array(values).reshape(-1, 1)


def design(gram: ArrayLike) -> NDArray[np.float64]:
    """An X with this XᵀX, for questions that show only the latter."""
    return array(np.linalg.cholesky(array(gram)).T)


def data(gram: ArrayLike, moments: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """An X and a y with this XᵀX and this Xᵀy."""
    X = design(gram)
    return X, array(np.linalg.solve(X.T, array(moments)))


def by_hand[Typed: (Number, Vector)](answer: Typed) -> Typed | None:
    """The answer, if it is a short decimal or a simple fraction and no mistake gives it too."""
    for value in np.ravel(answer.value):
        if (
            min(abs(value - round(value, 3)), abs(value - Fraction(value).limit_denominator(12)))
            > 1e-9
        ):
            return None
    return if_clear(answer)


def factor(value: float) -> str:
    return tex([value]) if value < -1e-9 else tex(value)  # a vector of one is in brackets


def added(values: Iterable[float]) -> str:
    return " + ".join(map(tex, values)).replace("+ -", "- ")


def squares(values: Iterable[float]) -> str:
    return " + ".join(f"{factor(value)}^2" for value in values)


def products(left: Iterable[float], right: Iterable[float]) -> str:
    return " + ".join(rf"{factor(a)} \cdot {factor(b)}" for a, b in zip(left, right, strict=True))


def over(top: float, bottom: float) -> str:
    return rf"\frac{{{tex(top)}}}{{{tex(bottom)}}}"


class Claim(NamedTuple):
    text: str  # with @ where the value goes
    right: float
    wrong: float
    why: str


# Which of four claims get their right value.
SOME_OF_FOUR = [chosen for size in (1, 2, 3) for chosen in combinations(range(4), size)]


def claims(true: Sequence[int], *all_claims: Claim) -> Choices:
    """Each claim appears with its right value or a mistaken one, so wording gives nothing away."""
    right = [c.text.replace("@", f"${tex(c.right)}$") for c in all_claims]
    return Choices(
        [right[index] for index in true],
        explanation="\n".join(
            f"- {text}. {c.why}" for text, c in zip(right, all_claims, strict=True)
        ),
        mistakes=[
            Mistake(c.text.replace("@", f"${tex(c.wrong)}$"), f"Not ${tex(c.wrong)}$. {c.why}")
            for index, c in enumerate(all_claims)
            if index not in true
        ],
    )


class Step(NamedTuple):
    code: str
    purpose: str  # completes "It ..."
    bug: str
    harm: str


def spot_the_bug(steps: Sequence[Step], broken: int, **inputs: Any) -> Choice | None:
    """Break one line and run both programs. The last line's variable is the result."""
    lines = [step.bug if index == broken else step.code for index, step in enumerate(steps)]
    names = [step.code.split(" = ")[0] for step in steps]
    good, bad = (_run(code, inputs) for code in ([step.code for step in steps], lines))
    if abs(good[names[-1]] - bad[names[-1]]) < 0.01:
        return None
    listing = "\n".join(f"{number}  {line}" for number, line in enumerate(lines, 1))
    trace = ", ".join(f"`{name}` is ${tex(good[name])}$" for name in names)
    return Choice(
        f"Line {broken + 1}",
        ordered=True,
        given={
            "listing": f"```\n{listing}\n```",
            "got": float(bad[names[-1]]),
            "wanted": float(good[names[-1]]),
        },
        explanation=f"{steps[broken].harm} It should be `{steps[broken].code}`. Then {trace}.",
        mistakes=[
            Mistake(f"Line {index + 1}", f"Line {index + 1} is fine: it {step.purpose}.")
            for index, step in enumerate(steps)
            if index != broken
        ],
    )


def _run(lines: Sequence[str], inputs: dict[str, Any]) -> dict[str, Any]:
    variables = {"np": np, **inputs}
    exec("\n".join(lines), variables)  # the author's own lines, never a student's
    return variables
