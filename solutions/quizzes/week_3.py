"""Model selection."""

from collections.abc import Sequence

import numpy as np

from autograder.quiz import (
    Choice,
    Choices,
    Line,
    Mistake,
    Number,
    Plot,
    TrueFalse,
    Vector,
    question,
    tex,
)

from ..model_selection.bias_variance import bias_variance
from ..model_selection.kfold_indices import kfold_indices
from ..model_selection.loocv import loocv
from ..model_selection.mse import mse
from ..model_selection.polynomial_features import polynomial_features
from ..model_selection.r2_score import r2_score
from ..regression.kfold_cv import kfold_cv
from .figures import error_against_degree, fits_of_three_degrees  # noqa: F401 (for the FAQ)
from .working import (
    SOME_OF_FOUR,
    Claim,
    Row,
    Step,
    added,
    array,
    by_hand,
    claims,
    over,
    spot_the_bug,
    squares,
)

TARGETS = [[1, 3, 5, 7], [2, 2, 6, 6], [0, 4, 4, 8], [3, 1, 4, 4], [5, 2, 1, 4]]
ERRORS = [[1, -1, 2, 0], [0, 2, -2, 2], [1, 0, -3, 0], [-1, 1, 2, 2], [3, -2, 1, -2], [4, 0, -2, 2]]


@question(y=TARGETS, r=ERRORS)
def mean_squared_error(y: Row, r: Row) -> Number | None:
    """The targets are ${{ y }}$ and the predictions are ${{ predicted }}$. What is the MSE?"""
    predicted = array(y) - r
    error = mse(array(y), predicted)
    return by_hand(
        Number(
            error,
            given={"predicted": predicted},
            explanation=f"The residuals are ${tex(r)}$. Their squares add up to "
            f"${tex(4 * error)}$, and dividing by 4 gives ${tex(error)}$.",
            mistakes=[
                Mistake(4 * error, "That is the sum of squares. Divide by $n$."),
                Mistake(np.sqrt(error), "That is the root of the MSE."),
                Mistake(np.abs(r).mean(), "That is the mean absolute error. Square the residuals."),
            ],
        )
    )


@question(y=TARGETS, r=ERRORS)
def r_squared(y: Row, r: Row) -> Number | None:
    """The targets are ${{ y }}$ and the predictions are ${{ predicted }}$. What is $R^2$?"""
    predicted, centred = array(y) - r, array(y) - np.mean(y)
    score = r2_score(array(y), predicted)
    left, total = np.dot(r, r), centred @ centred
    return by_hand(
        Number(
            score,
            given={"predicted": predicted},
            explanation=f"The residuals give ${squares(r)} = {left}$. Around their mean of "
            f"${tex(np.mean(y))}$, the targets give ${squares(centred)} = {tex(total)}$. "
            f"So $R^2 = 1 - {over(left, float(total))} = {tex(score)}$.",
            mistakes=[
                Mistake(1 - score, "That is the share left unexplained. Subtract it from 1."),
                Mistake(
                    1 - left / np.dot(y, y), "Measure the targets from their mean, not from 0."
                ),
                Mistake(1 - left / 4 / total, "Compare a sum with a sum, or a mean with a mean."),
            ],
        )
    )


@question(y=TARGETS[:2] + TARGETS[3:], r=[ERRORS[0], [0, 1, -1, 0], ERRORS[4], ERRORS[5]])
def worse_than_the_mean(y: Row, r: Row) -> TrueFalse:
    """On test targets ${{ y }}$, a model has an MSE of ${{ error }}$.
    True or false: its $R^2$ is negative.
    """
    error, score = mse(array(y), array(y) - r), r2_score(array(y), array(y) - r)
    return TrueFalse(
        score < -1e-9,
        given={"error": error},
        explanation=f"Predicting the mean, ${tex(np.mean(y))}$, has an MSE of ${tex(np.var(y))}$. "
        f"So $R^2 = 1 - {tex(error)}/{tex(np.var(y))} = {tex(score)}$.",
        mistakes=[
            Mistake(
                score >= -1e-9,
                "$R^2$ is not a square. It is negative exactly when the model does worse than "
                "predicting the mean.",
            )
        ],
    )


@question(n=[10, 11, 14, 17, 22, 23, 26, 38], k=[3, 4, 5])
def fold_sizes(n: int, k: int) -> Vector | None:
    """`kfold_cv` splits {{ n }} rows into {{ k }} folds. How many rows has each fold, in order?"""
    size, extra = divmod(n, k)
    if not extra:
        return None
    sizes = sorted((len(validation) for _, validation in kfold_indices(n, k, 0)), reverse=True)
    return Vector(
        sizes,
        explanation=rf"${n} = {k} \cdot {size} + {extra}$. Every fold gets {size} rows, and "
        f"what is left over is dealt out one row to a fold, from the first: ${tex(sizes)}$.",
        mistakes=[
            Mistake([size] * k, "That leaves rows out. Every row is validated once."),
            Mistake(
                [size] * (k - 1) + [size + extra], "Leftover rows go to the first folds, one each."
            ),
        ],
    )


@question(
    first=[[1, 2, 3], [2, 4, 6], [3, 3, 6], [0, 4, 4], [5, 1, 2]],
    second=[[2, 4], [1, 5], [3, 6], [0, 3], [6, 6]],
)
def cross_validation_score(first: Row, second: Row) -> Number | None:
    r"""$X$ is a single column of five ones and $y = {{ y }}$. What does `kfold_cv` return for
    $k = 2$ and $\lambda = 1$? On $m$ such rows, ridge gives $w = \sum y_i/(m + \lambda)$.
    """
    y = array([*first, *second])
    score = kfold_cv(np.ones((5, 1)), y, 1, 2)
    w1, w2 = sum(second) / 3, sum(first) / 4
    e1, e2 = np.mean((array(first) - w1) ** 2), np.mean((array(second) - w2) ** 2)
    return by_hand(
        Number(
            score,
            given={"y": y},
            explanation=f"Holding out ${tex(first)}$ gives $w = {tex(w1)}$ and an MSE of "
            f"${tex(e1)}$. Holding out ${tex(second)}$ gives $w = {tex(w2)}$ and an MSE of "
            f"${tex(e2)}$. The mean of the two is ${tex(score)}$.",
            mistakes=[
                Mistake(
                    (3 * e1 + 2 * e2) / 5,
                    "That pools all five errors. Each fold counts equally, whatever its size.",
                ),
                Mistake(e1 + e2, "That is the sum over the folds. Take their mean."),
                Mistake(
                    np.mean((y - y.sum() / 6) ** 2),
                    "That is the training error. Fit without the fold that you score.",
                ),
            ],
        )
    )


@question(n=[10, 20, 30], k=[4, 5, 10], count=[3, 6, 8])
def number_of_fits(n: int, k: int, count: int) -> Number | None:
    r"""With {{ n * 10 }} rows, you compare {{ count }} values of $\lambda$ by {{ k }}-fold
    cross-validation, then fit the final model. How many fits is that in all?
    """
    return by_hand(
        Number(
            k * count + 1,
            explanation=rf"Each value needs {k} fits, and the winner is fitted once more on all "
            rf"{n * 10} rows: ${count} \cdot {k} + 1 = {k * count + 1}$.",
            mistakes=[
                Mistake(k * count, "The final model is a new fit, on all the rows."),
                Mistake(count + 1, "Each value is fitted once for every fold."),
                Mistake(n * 10 * count + 1, "One fit a row would be leave-one-out."),
            ],
        )
    )


@question(a=[0, 1, 3], b=[2, 3, 6], c=[4, 6, 9], lam=[1, 2])
def leave_one_out(a: int, b: int, c: int, lam: int) -> Number | None:
    r"""$X$ is a single column of three ones and $y = {{ [a, b, c] }}$. What is the leave-one-out
    MSE of ridge with $\lambda = {{ lam }}$? On $m$ such rows, $w = \sum y_i/(m + \lambda)$.
    """
    y = array([a, b, c])
    score = loocv(np.ones((3, 1)), y, lam)
    held_out = (y.sum() - y) / (2 + lam)
    return by_hand(
        Number(
            score,
            explanation=f"Without each row in turn, the fit predicts ${tex(held_out)}$. The errors "
            f"are ${tex(y - held_out)}$, and the mean of their squares is ${tex(score)}$.",
            mistakes=[
                Mistake(
                    np.mean((y - y.sum() / (3 + lam)) ** 2),
                    "That is the training error: each row helped to predict itself.",
                ),
                Mistake(3 * score, "That is the sum of the squared errors. Take their mean."),
                Mistake(np.mean((y - (y.sum() - y) / 2) ** 2), r"Each fit still has $\lambda$."),
            ],
        )
    )


@question(r=[0.6, 1.2, -1.5, 3, -2.4], h=[0.2, 0.25, 0.4, 0.75, 0.8])
def leverage_shortcut(r: float, h: float) -> Number | None:
    """In a ridge fit to all the rows, one row has the residual ${{ r }}$ and the leverage
    ${{ h }}$. What would its residual be if the fit left that row out?
    """
    return by_hand(
        Number(
            r / (1 - h),
            explanation=f"$r/(1 - h) = {r}/{tex(1 - h)} = {tex(r / (1 - h))}$. The row no longer "
            "pulls the fit towards itself, so its residual grows.",
            mistakes=[
                Mistake(r * (1 - h), "Leaving a row out makes its residual larger: divide."),
                Mistake(r / h, "Divide by $1 - h$. A row with no leverage keeps its residual."),
                Mistake(r / (1 - h) ** 2, "The square belongs to the squared error only."),
            ],
        )
    )


@question(x=[-3, -2, 2, 3, 0.5, -0.5, 10], degree=[2, 3, 4])
def polynomial_row(x: float, degree: int) -> Vector | None:
    """Which row does `polynomial_features` give for $x = {{ x }}$ and degree {{ degree }}?"""
    (row,) = polynomial_features(array([x]), degree)
    return by_hand(
        Vector(
            row,
            explanation=f"The powers 0 to {degree} of ${x}$ are ${tex(row)}$: "
            f"{degree + 1} columns, the first of which gives the intercept.",
            mistakes=[
                Mistake(row[::-1], "The powers rise from left to right."),
                Mistake(row * x, "The first column is $x^0 = 1$."),
            ],
        )
    )


@question(best=[2, 3, 4, 5], floor=[2, 3, 4], rise=[1, 1.5])
def choose_the_degree(best: int, floor: int, rise: float) -> Choice | None:
    """The plot shows the errors of polynomials of degree 1 to 6. Which degree should you use?"""
    degrees = np.arange(1, 7)
    validation = floor + rise * np.abs(degrees - best)
    training = np.minimum(validation - 1, floor - 1 - 0.2 * (degrees - best))
    training[:best] = validation[:best] - 1
    figure = Plot(
        "Training and validation error against degree.",
        [Line(degrees, training, "training"), Line(degrees, validation, "validation")],
        x_label="degree",
        y_label="MSE",
        y_range=(0, 10),
    )
    mistakes = [
        Mistake(
            f"Degree {degree}",
            f"Degree {degree} underfits: both errors still fall beyond it."
            if degree < best
            else f"Degree {degree} overfits: its training error is lower, but that always falls.",
        )
        for degree in range(2, 6)
        if degree != best
    ]
    return Choice(
        f"Degree {best}",
        ordered=True,
        figure=figure,
        explanation=f"The validation error is least at degree {best}, where it is {floor}. Beyond "
        "that, the fit improves only on the rows that it has seen.",
        mistakes=mistakes,
    )


@question(noise=[1, 2, 4, 5, 10], case=range(3))
def diagnose_the_fit(noise: int, case: int) -> Choice:
    """The noise variance is known to be about {{ noise }}. A model has a training MSE of
    ${{ training }}$ and a validation MSE of ${{ validation }}$. What is the best next step?
    """
    steps = [
        ("Raise the degree", 4, 4.2, "both errors are far above the noise: the model underfits"),
        ("Raise the penalty", 0.1, 5, "only the training error is low: the model overfits"),
        ("Keep the model", 0.9, 1.1, "both errors are near the noise, which no model can beat"),
    ]
    right, training, validation, sign = steps.pop(case)
    return Choice(
        right,
        given={"training": float(training * noise), "validation": float(validation * noise)},
        explanation=f"The training error is {training} times the noise variance, and the "
        f"validation error {validation} times. So {sign}.",
        mistakes=[Mistake(step, f"That is the step when {when}.") for step, _, _, when in steps],
    )


@question(
    predictions=[[1, 3, 5, 7], [2, 2, 4, 8], [0, 2, 2, 4], [4, 6, 6, 8], [1, 1, 5, 5]],
    truth=[0, 1, 2, 5, 7],
)
def bias_and_variance(predictions: Row, truth: int) -> Vector | None:
    """Four models, each fitted to its own training set, predict ${{ predictions }}$ at a point
    where the truth is {{ truth }}. Give the squared bias, then the variance.
    """
    bias2, variance = bias_variance(array(predictions)[:, None], array([truth]))
    mean = np.mean(predictions)
    return by_hand(
        Vector(
            [bias2, variance],
            explanation=f"The mean prediction is ${tex(mean)}$, so the squared bias is "
            f"$({tex(mean)} - {truth})^2 = {tex(bias2)}$. The variance is "
            f"$({squares(array(predictions) - mean)})/4 = {tex(variance)}$.",
            mistakes=[
                Mistake([mean - truth, variance], "Square the bias."),
                Mistake([bias2, variance * 4 / 3], "Divide by the number of models, not one less."),
                Mistake(
                    [bias2, bias2 + variance],
                    "Variance is the spread around the mean prediction, not around the truth.",
                ),
            ],
        )
    )


@question(bias=[2, 3], variance=[4, 8, 12], sigma=[2, 3], true=SOME_OF_FOUR)
def error_decomposition(bias: int, variance: int, sigma: int, true: Sequence[int]) -> Choices:
    """At some $x$, a model's prediction has bias {{ bias }} and variance {{ variance }}. The
    noise has standard deviation {{ sigma }}. Which statements about the expected squared error on
    a new observation there are true?
    """
    squared, noise = bias**2, sigma**2
    return claims(
        true,
        Claim(
            "For this model it is @",
            squared + variance + noise,
            bias + variance + noise,
            f"Add squared bias, variance and noise: ${squared} + {variance} + {noise}$.",
        ),
        Claim("For a perfect model it is @", noise, 0, "No model removes the new noise."),
        Claim(
            "With the bias removed it is @",
            variance + noise,
            variance,
            f"The variance and the noise remain: ${variance} + {noise}$.",
        ),
        Claim(
            "For the mean of 4 independent fits it is @",
            squared + variance / 4 + noise,
            (squared + variance + noise) / 4,
            f"Averaging divides only the variance: ${squared} + {variance}/4 + {noise}$.",
        ),
    )


@question(best=range(3), level=[3, 4, 5, 6, 8], turn=[1, 2])
def choose_the_penalty(best: int, level: int, turn: int) -> Choice:
    r"""These are the validation errors of three folds. Which $\lambda$ does cross-validation pick?

    | $\lambda$ | fold 1 | fold 2 | fold 3 |
    | --- | --- | --- | --- |
    {% for lam, row in table %}| {{ lam }} | {{ row | join(" | ") }} |
    {% endfor %}
    """
    lams = [0.1, 1, 10]
    lucky, steady = (best + turn) % 3, (best - turn) % 3
    offsets = {best: [-1, 2, -1], lucky: [-2, 1, 4], steady: [1, 1, 1]}
    rows = [[level + offset for offset in offsets[index]] for index in range(3)]
    means = ", ".join(f"$({added(row)})/3 = {tex(np.mean(row))}$" for row in rows)
    return Choice(
        rf"$\lambda = {lams[best]}$",
        ordered=True,
        given={"table": list(zip(lams, rows, strict=True))},
        explanation=f"The means over the folds are {means}. The least wins.",
        mistakes=[
            Mistake(rf"$\lambda = {lams[lucky]}$", "It has the best single fold. Use the mean."),
            Mistake(rf"$\lambda = {lams[steady]}$", "It is the steadiest, but the mean decides."),
        ],
    )


BASELINE = [
    Step(
        "train = y[:4]",
        "keeps the first four rows for training",
        "train = y[:5]",
        "The fifth row is in both sets, so the test leaks into the training.",
    ),
    Step(
        "test = y[4:]",
        "holds out the other three rows",
        "test = y[-4:]",
        "That takes the last four rows, one of which was trained on.",
    ),
    Step(
        "guess = train.mean()",
        "learns from the training rows alone",
        "guess = y.mean()",
        "The guess has seen the test rows.",
    ),
    Step(
        "miss = abs(test - guess).mean()",
        "averages the sizes of the test errors",
        "miss = abs((test - guess).mean())",
        "Errors of opposite sign cancel before their size is taken.",
    ),
]


@question(
    y=[
        [2, 4, 3, 3, 11, 2, 1],
        [1, 5, 4, 2, 13, 1, 2],
        [4, 4, 2, 6, 9, 7, 3],
        [3, 5, 4, 4, 9, 6, 2],
    ],
    broken=range(4),
)
def bug_in_a_holdout(y: Row, broken: int) -> Choice | None:
    """This code scores a baseline: predict the mean of the first four targets, and take the mean
    absolute error on the last three. For $y = {{ y }}$, `miss` should be ${{ wanted }}$ but is
    ${{ got }}$. Which line is wrong?

    {{ listing }}
    """
    return spot_the_bug(BASELINE, broken, y=array(y))
