"""Least squares."""

from collections.abc import Sequence

import numpy as np

from autograder.quiz import (
    Choice,
    Choices,
    Line,
    Mistake,
    Number,
    Plot,
    Points,
    TrueFalse,
    Vector,
    combinations,
    question,
    tex,
)

from ..bayesian.log_likelihood import log_likelihood
from ..regression.expected_mse import expected_mse
from ..regression.fit_mle import fit_mle
from .figures import error_against_correlation, residuals_of_a_line  # noqa: F401 (for the FAQ)
from .working import (
    SOME_OF_FOUR,
    Claim,
    Row,
    Rows,
    Step,
    array,
    by_hand,
    claims,
    column,
    design,
    over,
    products,
    spot_the_bug,
    squares,
)

DESIGNS = [
    [[1, 0], [1, 1], [1, 2]],
    [[1, 1], [1, 2], [1, 3]],
    [[1, 1], [2, 1], [0, 1]],
    [[1, -1], [1, 0], [1, 2]],
    [[2, 1], [1, 1], [1, 0]],
]
TARGETS = [[1, 2, 6], [3, 0, 3], [4, 1, 1], [2, 5, 2], [0, 3, 4], [5, 2, -1]]


@question(
    x=[[2, 1, 3], [3, -1, 2], [0, 4, -2], [-1, 2, 5], [4, 2, 1]],
    w=[[1, 2, -1], [3, 0.5, 2], [-2, 1, 3], [2, -3, 1], [0.5, 2, 4]],
)
def prediction(x: Row, w: Row) -> Number | None:
    """A linear model has the weights $w = {{ w }}$. What does it predict for a row
    $x = {{ x }}$ of $X$?
    """
    value = np.dot(x, w)
    return by_hand(
        Number(
            value,
            explanation=rf"$x^\top w = {products(x, w)} = {tex(value)}$.",
            mistakes=[
                Mistake(
                    w[0] + np.dot(x[1:], w[1:]),
                    "The first weight is an intercept only if the first feature is 1. "
                    "Every weight multiplies its own feature.",
                ),
                Mistake(sum(x) * sum(w), "Multiply each feature by its weight first, then add."),
            ],
        )
    )


@question(size=[(50, 12), (80, 15), (40, 10), (90, 25), (60, 20)], which=range(4))
def matrix_shapes(size: tuple[int, int], which: int) -> Choice:
    """$X$ holds {{ size[0] }} observations of {{ size[1] }} features, and has full column rank.
    What is the shape of ${{ matrix }}$?
    """
    n, d = size
    shapes = [
        (r"X^\top X", d, d, "has an entry for each pair of features"),
        (r"X X^\top", n, n, "has an entry for each pair of observations"),
        ("X^{+}", d, n, "turns one target per observation into one weight per feature"),
        (r"X (X^\top X)^{-1}", n, d, "keeps the shape of $X$"),
    ]
    options = [
        Mistake(rf"${rows} \times {columns}$", f"That is the shape of ${name}$, which {role}.")
        for name, rows, columns, role in shapes
    ]
    matrix, _, _, role = shapes[which]
    right = options.pop(which).value
    return Choice(
        right,
        given={"matrix": matrix},
        explanation=rf"Observations are rows, so $X$ is ${n} \times {d}$ and $X^\top$ is "
        rf"${d} \times {n}$. ${matrix}$ {role}: it is {right}.",
        mistakes=options,
    )


@question(x=[[1, 2, 0], [1, 1, 2], [2, 2, 1], [1, 3, 0], [-1, 1, 2], [2, 0, 4]], y=TARGETS)
def slope_through_the_origin(x: Row, y: Row) -> Number | None:
    """Fit $y = wx$, with no intercept, to $x = {{ x }}$ and $y = {{ y }}$ by least squares.
    What is $w$?
    """
    (w,) = fit_mle(column(x), array(y))
    xy, xx = np.dot(x, y), np.dot(x, x)
    return by_hand(
        Number(
            w,
            explanation=rf"$x^\top y = {products(x, y)} = {xy}$ and $x^\top x = {xx}$, "
            f"and their ratio is $w = {tex(w)}$.",
            mistakes=[
                Mistake(
                    sum(y) / sum(x),
                    "That line goes through the mean point. Without an intercept, the "
                    r"least-squares line need not: use $x^\top y / x^\top x$.",
                ),
                Mistake(xy, r"That is $x^\top y$. It still has to be divided by $x^\top x$."),
                Mistake(xy / np.dot(y, y), r"That regresses $x$ on $y$. Divide by $x^\top x$."),
            ],
        )
    )


@question(X=DESIGNS, y=TARGETS)
def normal_equations(X: Rows, y: Row) -> Vector | None:
    """Find the least-squares weights $(w_1, w_2)$ for $X = {{ X }}$ and $y = {{ y }}$."""
    w = fit_mle(array(X), array(y))
    gram, moments = array(X).T @ X, array(X).T @ y
    (a, b), (_, c) = gram
    return by_hand(
        Vector(
            w,
            explanation=rf"$X^\top X = {tex(gram)}$ and $X^\top y = {tex(moments)}$. "
            rf"The inverse is ${over(1, a * c - b * b)} {tex([[c, -b], [-b, a]])}$, "
            rf"and multiplying $X^\top y$ by it gives $w = {tex(w)}$.",
            mistakes=[
                Mistake(
                    moments / np.diag(gram),
                    "That fits each feature alone, which works only for orthogonal columns.",
                ),
                Mistake((1 / gram) @ moments, "A matrix is not inverted entry by entry."),
                Mistake(moments, r"That is $X^\top y$. Now solve $X^\top X w = X^\top y$."),
            ],
        )
    )


@question(x=[[1, 2], [2, 1], [1, -1]], multiple=[2, 3, -2], slope=[5, 10, -5, 2])
def least_norm_solution(x: Row, multiple: int, slope: int) -> Vector | None:
    r"""The second column of $X = {{ X }}$ is a multiple of the first, and $y = {{ y }}$.
    Which weights does the pseudo-inverse give, $w = X^{+} y$?
    """
    X, y = np.outer(array(x), [1, multiple]), slope * array(x)
    w = fit_mle(X, y)
    return by_hand(
        Vector(
            w,
            given={"X": X, "y": y},
            explanation=f"Every $w$ with $w_1 {multiple:+} w_2 = {slope}$ fits exactly. The "
            f"shortest is parallel to ${tex([1, multiple])}$, so it is that vector times "
            f"${over(slope, 1 + multiple**2)}$: $w = {tex(w)}$.",
            mistakes=[
                Mistake([slope, 0], "That fits, but sharing the weight gives a shorter $w$."),
                Mistake([0, slope / multiple], "That fits, but it is not the shortest $w$."),
                Mistake(
                    [slope / (1 + multiple)] * 2,
                    "Equal weights are shortest only when the columns are equal.",
                ),
            ],
        )
    )


@question(X=DESIGNS, y=TARGETS, w=[[1, 1], [2, -1], [0.5, 2], [-1, 3]])
def residual_vector(X: Rows, y: Row, w: Row) -> Vector | None:
    """What are the three residuals of $w = {{ w }}$ on $X = {{ X }}$, $y = {{ y }}$?"""
    fitted = array(X) @ w
    return by_hand(
        Vector(
            y - fitted,
            explanation=f"$Xw = {tex(fitted)}$, so $r = y - Xw = {tex(y - fitted)}$.",
            mistakes=[
                Mistake(fitted - y, "A residual is observed minus predicted: $y - Xw$."),
                Mistake(fitted, "Those are the predictions $Xw$. Subtract them from $y$."),
            ],
        )
    )


@question(X=DESIGNS, scale=[1, -2], orthogonal=[True, False])
def possible_residuals(X: Rows, scale: int, orthogonal: bool) -> TrueFalse:
    """True or false: for some $y$, the least-squares fit on $X = {{ X }}$ leaves the residuals
    $r = {{ r }}$.
    """
    first, second = array(X).T
    # The false ones are orthogonal to one column, so that both have to be checked.
    r = scale * np.cross(first, second if orthogonal else [1, 0, 0] if scale > 0 else [0, 0, 1])
    overlap = array(X).T @ r
    return TrueFalse(
        bool(np.allclose(fit_mle(array(X), r), 0)),
        given={"r": r},
        explanation=rf"The normal equations say $X^\top r = 0$. Here $X^\top r = {tex(overlap)}$"
        + (", so $y = r$ is one such $y$." if orthogonal else ", so $w$ could still be improved."),
        mistakes=[
            Mistake(
                not orthogonal,
                "The one condition is that $r$ is orthogonal to every column of $X$. "
                "Neither its size nor its sum decides.",
            )
        ],
    )


@question(
    line=[(2, 1), (3, 1), (7, -1), (4, 0), (6, -1)],
    r=[[1, -2, 0, 2], [2, 1, -1, 0], [-1, 2, 2, -1], [0, 3, -1, 1], [-2, 0, 1, -2], [1, 1, -3, 0]],
)
def read_the_residuals(line: tuple[int, int], r: Row) -> Number | None:
    """The plot shows four observations and a line. What is the sum of squared residuals?"""
    x, edges = np.arange(1, 5), array([0, 5])
    y = line[0] + line[1] * x + array(r)
    total = np.dot(r, r)
    figure = Plot(
        "Four observations and a straight line.",
        [Line(edges, line[0] + line[1] * edges, "line"), Points(x, y, "observations")],
        y_range=(0, 10),
    )
    return by_hand(
        Number(
            total,
            figure=figure,
            explanation=f"From left to right, the vertical gaps from the line are ${tex(r)}$, "
            f"and ${squares(r)} = {total}$.",
            mistakes=[
                Mistake(np.abs(r).sum(), "That adds the sizes of the gaps. Square each first."),
                Mistake(total / 4, "That is the mean of the squares. The question asks the sum."),
                Mistake(sum(r) ** 2, "Square before adding, or gaps of opposite sign cancel."),
            ],
        )
    )


@question(
    near=[[1, 0, -1], [1, 1, 0], [0, 2, 0]],
    far=[[2, -2, 2], [3, 0, -1], [1, -3, 2], [4, 1, -1]],
    sigma=[0.5, 2, 4],
)
def likelihood_gap(near: Row, far: Row, sigma: float) -> Number | None:
    r"""On the same data, weights $a$ leave the residuals ${{ near }}$ and weights $b$ leave
    ${{ far }}$. The noise is Gaussian with standard deviation $\sigma = {{ sigma }}$.
    By how much does the log-likelihood of $a$ exceed that of $b$?
    """
    of_a, of_b = (log_likelihood(np.eye(3), array(r), np.zeros(3), sigma) for r in (near, far))
    gap, small, large = of_a - of_b, np.dot(near, near), np.dot(far, far)
    return by_hand(
        Number(
            gap,
            explanation=r"The constants cancel, which leaves $-\|r\|^2/(2\sigma^2)$ for each. "
            rf"The sums of squares are {small} and {large}, so the gap is "
            rf"$({large} - {small})/(2 \cdot {tex(sigma**2)}) = {tex(gap)}$.",
            mistakes=[
                Mistake(gap * sigma, r"Divide by the variance $\sigma^2$, not by $\sigma$."),
                Mistake(-gap, "Smaller residuals are more likely, so $a$ is ahead."),
                Mistake(large - small, r"Divide the sums of squares by $2\sigma^2$."),
            ],
        )
    )


@question(n=[10, 12, 20, 25], d=[2, 4, 5], total=[30, 40, 60, 90])
def noise_variance(n: int, d: int, total: int) -> Number | None:
    r"""A least-squares fit of {{ d }} weights to {{ n }} observations leaves
    $\|r\|^2 = {{ total }}$. What is the maximum-likelihood estimate of the noise variance?
    """
    return by_hand(
        Number(
            total / n,
            explanation=rf"The likelihood peaks at $\sigma^2 = \|r\|^2/n = {total}/{n} = "
            f"{tex(total / n)}$.",
            mistakes=[
                Mistake(total / (n - d), "Dividing by $n - d$ is unbiased, but is not the MLE."),
                Mistake(
                    total / (n - 1), "That is the sample variance's divisor. The MLE uses $n$."
                ),
                Mistake(np.sqrt(total / n), "That is the standard deviation, not the variance."),
            ],
        )
    )


@question(sigma=[2, 3, 4], eigenvalues=combinations([1, 2, 4, 5, 8, 10], 3), n=[10, 20])
def expected_error_of_the_MLE(sigma: int, eigenvalues: Row, n: int) -> Number | None:
    r"""$X$ has {{ n }} rows, $X^\top X$ has the eigenvalues {{ eigenvalues | join(", ") }}, and
    the noise has standard deviation {{ sigma }}. What is $E\|\hat{w} - w\|^2$ for the MLE?
    """
    error = expected_mse(design(np.diag(eigenvalues)), sigma)
    reciprocals = " + ".join(over(1, e) for e in eigenvalues)
    return by_hand(
        Number(
            error,
            explanation=rf"$\sigma^2 \sum_i 1/e_i = {sigma**2} ({reciprocals}) = {tex(error)}$.",
            mistakes=[
                Mistake(error / sigma, r"$\sigma$ is a standard deviation, so square it."),
                Mistake(
                    sigma**2 * sum(eigenvalues),
                    r"These are the eigenvalues of $X^\top X$, not of its inverse: add $1/e_i$.",
                ),
                Mistake(sigma**2 / sum(eigenvalues), "Take each reciprocal first, then add."),
                Mistake(error / n, "Do not divide by $n$: more rows already raise each $e_i$."),
            ],
        )
    )


@question(a=[2, 3, 5], b=[1, 2, -1, -2], c=[2, 4, 5], sigma=[2, 3])
def trace_formula(a: int, b: int, c: int, sigma: int) -> Number | None:
    r"""$X^\top X = {{ gram }}$ and the noise has standard deviation {{ sigma }}.
    What is $E\|\hat{w} - w\|^2$ for the MLE?
    """
    gram, determinant = [[a, b], [b, c]], a * c - b * b
    if determinant <= 0:
        return None
    error = expected_mse(design(gram), sigma)
    return by_hand(
        Number(
            error,
            given={"gram": gram},
            explanation=rf"$(X^\top X)^{{-1}} = {over(1, determinant)} {tex([[c, -b], [-b, a]])}$ "
            rf"has the trace ${over(a + c, determinant)}$. Times $\sigma^2 = {sigma**2}$, "
            f"that is ${tex(error)}$.",
            mistakes=[
                Mistake(
                    sigma**2 * (1 / a + 1 / c),
                    "That ignores the correlation between the features. Invert the whole matrix.",
                ),
                Mistake(
                    sigma**2 * (a + c - 2 * b) / determinant, "The trace adds the diagonal only."
                ),
                Mistake(error / sigma, r"$\sigma$ is a standard deviation, so square it."),
            ],
        )
    )


@question(error=[4, 8, 12, 20, 36], true=SOME_OF_FOUR)
def what_changes_the_error(error: int, true: Sequence[int]) -> Choices:
    r"""For some $X$, $w$ and $\sigma$, the MLE has $E\|\hat{w} - w\|^2 = {{ error }}$.
    One thing changes at a time. Which statements are true?
    """
    X, sigma = np.eye(1), np.sqrt(error)
    return claims(
        true,
        Claim(
            r"Doubling $\sigma$ makes it @",
            expected_mse(X, 2 * sigma),
            2 * error,
            r"It grows with $\sigma^2$.",
        ),
        Claim(
            "Measuring every row twice, with fresh noise, makes it @",
            expected_mse(np.vstack([X, X]), sigma),
            error / 4,
            r"$X^\top X$ doubles, so its inverse halves.",
        ),
        Claim(
            "Doubling every entry of $X$ makes it @",
            expected_mse(2 * X, sigma),
            error / 2,
            r"$X^\top X$ grows fourfold.",
        ),
        Claim(
            "Doubling the true $w$ makes it @",
            error,
            4 * error,
            "The MLE is unbiased, and $w$ is not in the formula.",
        ),
    )


CHECK_OF_A_LINE = [
    Step(
        "X = np.c_[np.ones(3), x]",
        "puts the ones first, to match the intercept",
        "X = np.c_[x, np.ones(3)]",
        "The columns are swapped, so the intercept multiplies $x$.",
    ),
    Step(
        "r = y - X @ w",
        "subtracts each prediction from its own target",
        "r = y[:, None] - X @ w",
        r"A column minus a flat vector broadcasts to a $3 \times 3$ matrix.",
    ),
    Step(
        "g = X.T @ r",
        "takes the dot product of each column with the residuals",
        "g = X.T * r",
        "`*` multiplies entry by entry and never adds up.",
    ),
    Step(
        "gap = np.abs(g).max()",
        "finds the largest entry in size",
        "gap = np.abs(g.max())",
        "Taking the maximum first overlooks large negative entries.",
    ),
]


@question(y=[[0, 2, 4], [1, 1, 4], [0, 3, 3], [1, 2, 2], [0, 1, 3]], broken=range(4))
def bug_in_a_check(y: Row, broken: int) -> Choice | None:
    r"""This code measures how far a line is from solving the normal equations: the largest entry
    of $X^\top r$ in size. With $x = (0, 1, 2)$, $y = {{ y }}$ and $w = (1, 2)$, intercept first,
    `gap` should be ${{ wanted }}$ but is ${{ got }}$. Which line is wrong?

    {{ listing }}
    """
    return spot_the_bug(CHECK_OF_A_LINE, broken, x=array([0, 1, 2]), y=array(y), w=array([1, 2]))
