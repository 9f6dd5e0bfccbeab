"""The Bayesian view."""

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

from ..bayesian.laplace_lambda import laplace_lambda
from ..bayesian.map_estimate import map_estimate
from ..bayesian.predictive import predictive
from ..regression.bayes_posterior import bayes_posterior
from ..regression.fit_lasso import fit_lasso
from .figures import (  # noqa: F401 (for the FAQ)
    band_after_3,
    band_after_10,
    band_after_100,
    gaussian,
    two_priors,
    updating_a_prior,
)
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
    data,
    over,
    products,
    spot_the_bug,
)


@question(
    prior=[0.2, 0.25, 0.4, 0.6, 0.75, 0.8],
    likelihoods=[(0.1, 0.3), (0.4, 0.1), (0.6, 0.2), (0.2, 0.4)],
)
def bayes_rule(prior: float, likelihoods: Row) -> Number | None:
    """A weight is either 0 or 1, and the prior gives $w = 1$ the probability ${{ prior }}$. The
    data have the likelihood ${{ likelihoods[0] }}$ if $w = 0$ and ${{ likelihoods[1] }}$ if
    $w = 1$. What is the posterior probability of $w = 1$?
    """
    zero, one = (1 - prior) * likelihoods[0], prior * likelihoods[1]
    return by_hand(
        Number(
            one / (zero + one),
            explanation=f"Prior times likelihood is ${tex(zero)}$ for $w = 0$ and ${tex(one)}$ for "
            f"$w = 1$. So it is ${tex(one)}/{tex(zero + one)} = {tex(one / (zero + one))}$.",
            mistakes=[
                Mistake(one, "Divide by the total over both values, so that they add up to 1."),
                Mistake(likelihoods[1] / sum(likelihoods), "That leaves out the prior."),
                Mistake(zero / (zero + one), "That is the posterior probability of $w = 0$."),
            ],
        )
    )


@question(x=[[1, 1], [1, 2], [2, 0]], y=[[2, 3], [1, 4], [3, -1]], alpha=[1, 2, 4], beta=[2, 3, 4])
def posterior_of_one_weight(x: Row, y: Row, alpha: int, beta: int) -> Vector | None:
    r"""The single feature is $x = {{ x }}$ and $y = {{ y }}$. The prior precision is
    $\alpha = {{ alpha }}$ and the noise precision is $\beta = {{ beta }}$. Give the posterior's
    mean, then its variance.
    """
    (mean,), ((variance,),) = bayes_posterior(column(x), array(y), alpha, beta)
    xx, xy = np.dot(x, x), np.dot(x, y)
    return by_hand(
        Vector(
            [mean, variance],
            explanation=rf"The precision is $\alpha + \beta x^\top x = {alpha} + {beta} \cdot {xx} "
            f"= {tex(1 / variance)}$, so the variance is ${tex(variance)}$. The mean is that times "
            rf"$\beta x^\top y = {beta * xy}$: ${tex(mean)}$.",
            mistakes=[
                Mistake([mean, 1 / variance], "That is the precision. The variance is 1 over it."),
                Mistake([mean / beta, variance], r"The mean has a factor $\beta$."),
                Mistake(
                    array([alpha * xy, 1]) / (beta + alpha * xx),
                    r"$\alpha$ and $\beta$ are swapped: $\beta$ goes with the data.",
                ),
            ],
        )
    )


@question(
    gram=[[[2, 1], [1, 2]], [[1, 1], [1, 2]], [[3, -1], [-1, 1]], [[2, 2], [2, 3]]],
    alpha=[1, 2, 4],
    beta=[0.5, 1, 2],
)
def posterior_variances(gram: Rows, alpha: int, beta: float) -> Vector | None:
    r"""$X^\top X = {{ gram }}$, the prior precision is $\alpha = {{ alpha }}$ and the noise
    precision is $\beta = {{ beta }}$. What are the posterior variances of $w_1$ and $w_2$?
    """
    _, cov = bayes_posterior(*data(gram, [0, 0]), alpha, beta)
    (a, b), (_, c) = precision = alpha * np.eye(2) + beta * array(gram)
    determinant = a * c - b * b
    if determinant > 24 or determinant % 1:
        return None
    return Vector(
        np.diag(cov),
        explanation=rf"$\alpha I + \beta X^\top X = {tex(precision)}$ has the inverse "
        f"${over(1, determinant)} {tex([[c, -b], [-b, a]])}$, whose diagonal is "
        f"${tex(np.diag(cov))}$.",
        mistakes=[
            Mistake([a, c], "Those are precisions. The covariance is the inverse matrix."),
            Mistake([1 / a, 1 / c], "Invert the whole matrix first, then read its diagonal."),
        ],
    )


@question(order=[(0, 1, 2), (1, 2, 0), (2, 0, 1)], peak=[-4, -3, 3, 4], beta=[1, 2])
def find_the_posterior(order: Sequence[int], peak: int, beta: int) -> Choice | None:
    """The curves are a prior with mean zero, a likelihood (scaled to an area of 1) and the
    posterior of one weight. Which is the posterior?
    """
    if beta == 2 and abs(peak) == 4:
        return None
    (mean,), ((variance,),) = bayes_posterior(np.ones((1, 1)), array([peak]), 1, beta)
    w = np.linspace(-6, 6, 73)
    curves = [gaussian(w, 0, 1), gaussian(w, peak, 1 / beta), gaussian(w, mean, variance)]
    names = [f"Curve {place + 1}" for place in order]
    lines = [Line(w, curve, name) for name, curve in zip(names, curves, strict=True)]
    lines.sort(key=lambda line: line.label)
    return Choice(
        names[2],
        ordered=True,
        figure=Plot("Three bell curves.", lines, x_label="w", y_label="density"),
        explanation=f"Precisions add, $1 + {beta} = {1 + beta}$, so the posterior is the narrowest "
        f"curve. Its peak, ${tex(mean)}$, is between the prior's 0 and the likelihood's ${peak}$.",
        mistakes=[
            Mistake(names[0], "That is the prior: it is centred on zero."),
            Mistake(
                names[1], "That is the likelihood. The prior pulls the posterior towards zero."
            ),
        ],
    )


@question(sigma=[0.5, 1, 2, 3, 4, 6], gamma=[0.5, 1, 2, 3, 4])
def penalty_of_a_Gaussian_prior(sigma: float, gamma: float) -> Number | None:
    r"""The noise has standard deviation $\sigma = {{ sigma }}$, and the prior on each weight is
    Gaussian with mean 0 and standard deviation $\gamma = {{ gamma }}$. At which $\lambda$ is ridge
    the MAP estimate?
    """
    lam = sigma**2 / gamma**2
    return by_hand(
        Number(
            lam,
            explanation=rf"$\lambda = \sigma^2/\gamma^2 = {tex(sigma**2)}/{tex(gamma**2)} = "
            f"{tex(lam)}$.",
            mistakes=[
                Mistake(sigma / gamma, "It is a ratio of variances, so square both."),
                Mistake(1 / lam, "That is upside down: a wider prior means a weaker penalty."),
            ],
        )
    )


@question(x=[[1, 1], [1, 2], [2, 2]], y=[[2, 4], [3, 3], [5, 1]], sigma=[2, 3, 4], gamma=[1, 2])
def MAP_of_one_weight(x: Row, y: Row, sigma: int, gamma: int) -> Number | None:
    r"""The single feature is $x = {{ x }}$ and $y = {{ y }}$. The noise has standard deviation
    {{ sigma }}, and the Gaussian prior has mean 0 and standard deviation {{ gamma }}.
    What is the MAP weight?
    """
    (w,) = map_estimate(column(x), array(y), sigma, gamma)
    xx, xy, lam = np.dot(x, x), np.dot(x, y), sigma**2 / gamma**2
    return by_hand(
        Number(
            w,
            explanation=rf"It is ridge with $\lambda = {sigma**2}/{gamma**2}$. With $x^\top y = "
            rf"{xy}$ and $x^\top x = {xx}$, $w = {xy}/({xx} + {tex(lam)}) = {tex(w)}$.",
            mistakes=[
                Mistake(xy / xx, "That is the MLE, which has no prior."),
                Mistake(xy / (xx + sigma / gamma), r"$\lambda$ is a ratio of variances."),
                Mistake(xy / (xx + 1 / lam), r"$\lambda$ is $\sigma^2/\gamma^2$, not the reverse."),
            ],
        )
    )


@question(sigma=[0.5, 2, 3, 4, 5], b=[0.25, 0.5, 2, 4, 5])
def penalty_of_a_Laplace_prior(sigma: float, b: float) -> Number | None:
    r"""The noise has standard deviation $\sigma = {{ sigma }}$, and each weight has a Laplace
    prior of scale $b = {{ b }}$. At which $\lambda$ is our lasso the MAP estimate?
    """
    lam = laplace_lambda(sigma, b)
    return by_hand(
        Number(
            lam,
            explanation=r"Multiplying $\|r\|^2/(2\sigma^2) + \|w\|_1/b$ by $\sigma^2$ gives our "
            rf"loss, with $\lambda = \sigma^2/b = {tex(sigma**2)}/{b} = {tex(lam)}$.",
            mistakes=[
                Mistake(lam / b, "The Laplace density has $|w|/b$, so $b$ is not squared."),
                Mistake(
                    2 * lam, r"That is for the loss $\|r\|^2 + \lambda\|w\|_1$. Ours has a half."
                ),
                Mistake(lam / sigma, r"The noise enters as a variance: square $\sigma$."),
            ],
        )
    )


@question(moment=[3, -3, 6, -6], sigma=[2, 3], b=[0.5, 1, 2, 4])
def sparse_MAP(moment: int, sigma: int, b: float) -> TrueFalse:
    r"""A single feature has $x^\top x = 2$ and $x^\top y = {{ moment }}$, and the noise has
    standard deviation {{ sigma }}. True or false: under a Laplace prior of scale ${{ b }}$, the
    MAP weight is exactly zero.
    """
    lam = laplace_lambda(sigma, b)
    (w,) = fit_lasso(*data([[2]], [moment]), lam)
    return TrueFalse(
        w == 0,
        explanation=rf"The MAP is the lasso with $\lambda = {sigma**2}/{b} = {tex(lam)}$, which is "
        rf"{'above' if w == 0 else 'below'} $|x^\top y| = {abs(moment)}$. So $w = {tex(w)}$.",
        mistakes=[Mistake(w != 0, r"The weight is zero exactly when $|x^\top y| \le \sigma^2/b$.")],
    )


@question(
    x=[[1, 2], [1, -1], [2, 1], [1, 3]],
    cov=[[[0.5, 0.1], [0.1, 0.2]], [[1, -0.2], [-0.2, 0.5]], [[0.4, 0.2], [0.2, 0.3]]],
    beta=[2, 4, 5],
)
def predictive_variance(x: Row, cov: Rows, beta: int) -> Number | None:
    r"""The posterior covariance is $S = {{ cov }}$ and the noise precision is
    $\beta = {{ beta }}$. What is the predictive variance at $x = {{ x }}$?
    """
    _, (variance,) = predictive(array([x]), np.zeros(2), array(cov), beta)
    pulled, spread = array(cov) @ x, variance - 1 / beta
    return by_hand(
        Number(
            variance,
            explanation=rf"$Sx = {tex(pulled)}$, so $x^\top S x = {products(x, pulled)} = "
            rf"{tex(spread)}$. Adding $1/\beta = {tex(1 / beta)}$ gives ${tex(variance)}$.",
            mistakes=[
                Mistake(spread, r"That is the variance of the mean. Add the noise, $1/\beta$."),
                Mistake(spread + beta, r"$\beta$ is a precision. The noise variance is $1/\beta$."),
                Mistake(
                    1 / beta + np.diag(cov) @ np.square(x),
                    "The covariance between the weights counts too.",
                ),
            ],
        )
    )


@question(mean=[2, 5, -1, 10], sides=[(3, 4), (4, 3), (0.3, 0.4), (1.2, 0.5)], new=[True, False])
def which_interval(mean: int, sides: Row, new: bool) -> Vector | None:
    r"""At some $x$ the predictive mean is ${{ mean }}$, $x^\top S x = {{ sides[0] ** 2 }}$, and
    the noise variance is ${{ sides[1] ** 2 }}$. Give the two ends of the interval of $\pm 2$
    standard deviations for {{ "a new observation" if new else "the noise-free value" }} there.
    """
    of_mean, noise = sides
    _, (variance,) = predictive(np.eye(1), array([mean]), array([[of_mean**2]]), noise**-2)
    used, other = (np.sqrt(variance), of_mean) if new else (of_mean, np.sqrt(variance))
    ends = array([-2, 2])
    return by_hand(
        Vector(
            mean + ends * used,
            explanation=(
                f"A new observation has both variances, ${tex(variance)}$ in all. "
                if new
                else "Only the weights are uncertain, so the noise is left out. "
            )
            + rf"The standard deviation is ${tex(used)}$, and the interval is "
            rf"${mean} \pm {tex(2 * used)}$.",
            mistakes=[
                Mistake(
                    mean + ends * other,
                    "That is the interval for the mean. A new observation also has noise."
                    if new
                    else "That is the prediction interval, which includes the noise.",
                ),
                Mistake(mean + ends * used**2, "Take the square root of the variance first."),
                Mistake(mean + ends * sum(sides), "Variances add; standard deviations do not."),
            ],
        )
    )


@question(x=[-2, -1, 1, 2], width=[3, 5, 6], slope=[0, 1, -1])
def read_the_band(x: int, width: int, slope: int) -> Number | None:
    r"""The plot shows a predictive mean with $\pm 2$ predictive standard deviations. What is the
    predictive variance at $x = {{ x }}$? Each curve passes through a whole number there.
    """
    grid = np.linspace(-2, 2, 9)
    cov = array([[(width**2 / 4 - 0.25) / x**2]])
    mean, variance = predictive(column(grid), array([slope]), cov, 4)
    half = 2 * np.sqrt(variance)
    if np.abs(mean).max() + half.max() > 8:
        return None
    lines = [
        Line(grid, mean + half, "upper"),
        Line(grid, mean, "mean"),
        Line(grid, mean - half, "lower"),
    ]
    return by_hand(
        Number(
            variance[grid == x][0],
            figure=Plot("A predictive mean and the edges of its band.", lines),
            explanation=f"At $x = {x}$ the mean is ${slope * x}$ and the upper edge is "
            f"${slope * x + width}$. That gap of {width} is two standard deviations, so the "
            f"variance is ${tex(width / 2)}^2 = {tex(width**2 / 4)}$.",
            mistakes=[
                Mistake(width / 2, "That is the standard deviation. Square it."),
                Mistake(width**2, "From the mean to an edge is two standard deviations, not one."),
            ],
        )
    )


@question(alpha=[2, 4, 8, 10], beta=[0.5, 2, 4], target=[0.1, 0.05, 0.02])
def observations_needed(alpha: int, beta: float, target: float) -> Number | None:
    r"""You observe $y = w + \text{noise}$ again and again. The prior precision is
    $\alpha = {{ alpha }}$ and the noise precision is $\beta = {{ beta }}$. After how many
    observations is the posterior variance of $w$ down to ${{ target }}$?
    """
    n = (1 / target - alpha) / beta
    if n < 1 or n % 1:
        return None
    return by_hand(
        Number(
            n,
            explanation=rf"Each observation adds $\beta$ to the precision, which must reach "
            f"$1/{target} = {tex(1 / target)}$. So $n = ({tex(1 / target)} - {alpha})/{beta} = "
            f"{tex(n)}$.",
            mistakes=[
                Mistake(1 / target / beta, r"The prior already supplies a precision of $\alpha$."),
                Mistake(n * beta**2, r"$\beta$ is a precision, not a variance."),
            ],
        )
    )


@question(alpha=[2, 4, 5], beta=[2, 4], true=SOME_OF_FOUR)
def as_data_grow(alpha: int, beta: int, true: Sequence[int]) -> Choices:
    r"""You observe $y = w + \text{noise}$ again and again. The prior precision is
    $\alpha = {{ alpha }}$ and the noise precision is $\beta = {{ beta }}$.
    Which statements are true?
    """
    _, cov = bayes_posterior(np.ones((2, 1)), np.zeros(2), alpha, beta)
    return claims(
        true,
        Claim(
            "With no data, the predictive variance is @",
            1 / alpha + 1 / beta,
            1 / (alpha + beta),
            f"The prior's variance and the noise's add: $1/{alpha} + 1/{beta}$.",
        ),
        Claim(
            "After 2 rows, the variance of $w$ is @",
            cov[0, 0],
            1 / (2 * beta),
            rf"The prior counts too: $1/({alpha} + 2 \cdot {beta})$.",
        ),
        Claim(
            "The variance of $w$ tends to @",
            0,
            1 / beta,
            rf"Its precision, ${alpha} + {beta} n$, grows without bound.",
        ),
        Claim(
            "The predictive variance tends to @",
            1 / beta,
            0,
            f"The noise in a new observation, $1/{beta}$, never goes away.",
        ),
    )


ON_A_GRID = [
    Step(
        "like = each.prod(axis=0)",
        "multiplies the likelihoods of independent observations",
        "like = each.sum(axis=0)",
        "The likelihoods of independent observations multiply. Only their logarithms add.",
    ),
    Step(
        "joint = prior * like",
        "weighs each likelihood by its prior",
        "joint = prior + like",
        "Bayes' rule multiplies the prior by the likelihood.",
    ),
    Step(
        "post = joint / joint.sum()",
        "makes the probabilities add up to 1",
        "post = joint / joint.max()",
        "That makes the largest value 1, not the total.",
    ),
    Step(
        "mean = post @ w",
        "weighs each value by its posterior probability",
        "mean = w[post.argmax()]",
        "That is the MAP, the most probable value, and not the mean.",
    ),
]


@question(w=[[1, 2], [1, 3], [2, 6], [-1, 3], [2, 4]], broken=range(4))
def bug_in_a_grid_posterior(w: Row, broken: int) -> Choice | None:
    """A weight takes one of the values $w = {{ w }}$, with `prior` $= (0.6, 0.4)$. The array
    `each` $= {{ [[0.5, 0.5], [0.2, 0.9]] }}$ holds likelihoods: a row for each observation and a
    column for each value. The posterior `mean` should be ${{ wanted }}$ but is ${{ got }}$.
    Which line is wrong?

    {{ listing }}
    """
    each = array([[0.5, 0.5], [0.2, 0.9]])
    return spot_the_bug(ON_A_GRID, broken, w=array(w), prior=array([0.6, 0.4]), each=each)
