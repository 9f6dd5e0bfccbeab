"""The FAQ's figures, computed with the course's own references."""

from collections.abc import Callable
from typing import Any

import numpy as np

from autograder import Array
from autograder.quiz import Area, Line, Plot, Points

from ..bayesian.predictive import predictive
from ..model_selection.mse import mse
from ..model_selection.polynomial_features import polynomial_features
from ..model_selection.ridge_expected_mse import ridge_expected_mse
from ..regression.bayes_posterior import bayes_posterior
from ..regression.expected_mse import expected_mse
from ..regression.fit_lasso import fit_lasso
from ..regression.fit_mle import fit_mle
from ..regression.fit_ridge import fit_ridge
from .working import array, data, design

Fit = Callable[[Array, Array, float], Any]
ANGLES = np.linspace(0, 2 * np.pi, 81)
CIRCLE = np.array([np.cos(ANGLES), np.sin(ANGLES)])


def gaussian(w: Array, mean: float, variance: float) -> Array:
    return array(np.exp(-((w - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance))


def residuals_of_a_line() -> Plot:
    x, y = np.arange(1.0, 7), array([2, 1.5, 4.5, 3.5, 6.5, 5.5])
    X = polynomial_features(x, 1)
    fitted = X @ fit_mle(X, y)
    gaps = [Line([a, a], [b, c]) for a, b, c in zip(x, y, fitted, strict=True)]
    return Plot(
        "Six observations, their least-squares line, and the vertical gaps between them.",
        [*gaps, Line(x, fitted, "least squares"), Points(x, y, "observations")],
        x_range=(0, 7),
        y_range=(0, 7),
    )


def error_against_correlation() -> Plot:
    correlations = np.linspace(0, 0.95, 39)
    errors = [expected_mse(design([[1, c], [c, 1]]), 1) for c in correlations]
    return Plot(
        "The MLE's expected error rises steeply as two features become correlated.",
        [Line(correlations, errors, "σ = 1, unit columns")],
        x_label="correlation of the two features",
        y_label="expected error",
    )


def _constrained(fit: Fit, order: int, outline: Array, name: str) -> Plot:
    gram, mle = array([[1, 0.3], [0.3, 0.8]]), array([0.5, 2])
    X, y = data(gram, gram @ mle)
    # The penalty at which the fit has norm 1, by bisection.
    low, high = 0.0, 4.0
    for _ in range(20):
        w = fit(X, y, (middle := (low + high) / 2))
        low, high = (middle, high) if np.linalg.norm(w, order) > 1 else (low, middle)
    reach = np.linalg.norm(X @ (w - mle))
    contours = [
        Line(*(mle[:, None] + np.linalg.solve(X, share * reach * CIRCLE)))
        for share in (1 / 3, 2 / 3, 1)
    ]
    return Plot(
        f"Elliptical contours of the loss grow around the MLE until they touch the {name}.",
        [
            *contours,
            Area(outline[0], outline[1], name),
            Points(mle[:1], mle[1:], "MLE"),
            Points(w[:1], w[1:], "best allowed"),
        ],
        x_label="w₁",
        y_label="w₂",
        x_range=(-2, 3),
        y_range=(-1.5, 3.5),
        square=True,
    )


def diamond_against_contours() -> Plot:
    return _constrained(fit_lasso, 1, array([[1, 0, -1, 0], [0, 1, 0, -1]]), "L1 diamond")


def disc_against_contours() -> Plot:
    return _constrained(fit_ridge, 2, CIRCLE, "L2 disc")


def _path(fit: Fit, description: str) -> Plot:
    gram = 4 * array([[1, 0.4, 0.1], [0.4, 1, 0.2], [0.1, 0.2, 1]])
    X, y = data(gram, gram @ [3, 0.8, -2])
    lams = np.linspace(0.01, 14, 57)
    path = np.array([fit(X, y, lam) for lam in lams])
    lines = [Line(lams, path[:, j], f"weight {j + 1}") for j in range(3)]
    return Plot(description, lines, x_label="λ", y_label="weight", y_range=(-2, 3))


def ridge_path() -> Plot:
    return _path(fit_ridge, "Three ridge weights approach zero as λ grows, without reaching it.")


def lasso_path() -> Plot:
    return _path(fit_lasso, "Three lasso weights reach zero one after another as λ grows.")


def error_against_penalty() -> Plot:
    X, w, lams = design([[2]]), array([1.5]), np.linspace(0.001, 3, 61)
    return Plot(
        "Ridge's expected error dips below the MLE's for small λ, then rises above it.",
        [
            Line(lams, [ridge_expected_mse(X, w, 1, lam) for lam in lams], "ridge"),
            Line(lams, np.full_like(lams, expected_mse(X, 1)), "MLE"),
        ],
        x_label="λ",
        y_label="expected error",
    )


def _noisy_sine(x: Array, seed: int) -> Array:
    return array(np.sin(np.pi * x) + 0.3 * np.random.default_rng(seed).standard_normal(len(x)))


def _polynomial(degree: int, at: Array) -> Array:
    w = fit_mle(polynomial_features(SAMPLE_X, degree), SAMPLE_Y)
    return array(polynomial_features(at, degree) @ w)


SAMPLE_X = np.linspace(-1, 1, 12)
SAMPLE_Y = _noisy_sine(SAMPLE_X, seed=11)


def fits_of_three_degrees() -> Plot:
    x = np.linspace(-1, 1, 161)
    fits = [Line(x, _polynomial(degree, x), f"degree {degree}") for degree in (1, 3, 11)]
    return Plot(
        "Degree 1 misses the curve, degree 3 follows it, and degree 11 swings through every point.",
        [*fits, Points(SAMPLE_X, SAMPLE_Y)],
        y_range=(-2, 2),
    )


def error_against_degree() -> Plot:
    x, degrees = np.linspace(-1, 1, 1000), range(11)
    y = _noisy_sine(x, seed=0)
    return Plot(
        "Training error falls with the degree. Test error falls, then rises.",
        [
            Line(degrees, [mse(SAMPLE_Y, _polynomial(d, SAMPLE_X)) for d in degrees], "training"),
            Line(degrees, [mse(y, _polynomial(d, x)) for d in degrees], "test"),
        ],
        x_label="degree",
        y_label="MSE",
    )


def updating_a_prior() -> Plot:
    w = np.linspace(-3, 5, 97)
    (mean,), ((variance,),) = bayes_posterior(np.ones((2, 1)), array([2, 3]), 1, 1)
    return Plot(
        "The posterior lies between the prior and the likelihood, and is narrower than both.",
        [
            Line(w, gaussian(w, 0, 1), "prior"),
            Line(w, gaussian(w, 2.5, 0.5), "likelihood"),
            Line(w, gaussian(w, mean, variance), "posterior"),
        ],
        x_label="w",
        y_label="density",
    )


def two_priors() -> Plot:
    w, b = np.linspace(-4, 4, 129), np.sqrt(0.5)
    return Plot(
        "The Laplace density has a sharp peak at zero. The Gaussian is flat on top.",
        [Line(w, gaussian(w, 0, 1), "Gaussian"), Line(w, np.exp(-abs(w) / b) / (2 * b), "Laplace")],
        x_label="w",
        y_label="density",
    )


def _band(n: int) -> Plot:
    seen, x, beta = np.random.default_rng(2).uniform(-1, 1, n), np.linspace(-1, 1, 61), 1 / 0.3**2
    y = _noisy_sine(seen, seed=1)
    posterior = bayes_posterior(polynomial_features(seen, 3), y, 0.1, beta)
    mean, variance = predictive(polynomial_features(x, 3), *posterior, beta)
    half = 2 * np.sqrt(variance)
    band = Area(np.r_[x, x[::-1]], np.r_[mean + half, (mean - half)[::-1]], "±2 s.d.")
    return Plot(
        f"The predictive mean and band of a cubic model after {n} observations.",
        [band, Points(seen, y), Line(x, mean, "predictive mean")],
        y_range=(-3, 3),
    )


def band_after_3() -> Plot:
    return _band(3)


def band_after_10() -> Plot:
    return _band(10)


def band_after_100() -> Plot:
    return _band(100)
