"""Each formula in the FAQ, against simulation, a general optimiser or scikit-learn."""

import numpy as np
import pytest
from numpy.linalg import inv, norm, pinv
from pytest import approx
from scipy import optimize, stats
from sklearn.linear_model import Lasso, Ridge
from sklearn.metrics import r2_score

from autograder.quiz.faq import Figure

n, d, sigma, lam = 9, 3, 0.7, 2.5
rng = np.random.default_rng(0)
X, w = rng.normal(size=(n, d)), np.array([1.5, 0, -1])
y = X @ w + sigma * rng.normal(size=n)
G, EYE = X.T @ X, np.eye(d)
e = np.linalg.eigvalsh(G)
NOISE = sigma * rng.normal(size=(n, 100_000))
MLE, RIDGE = pinv(X) @ y, inv(G + lam * EYE) @ X.T @ y


def minimiser(loss):
    options = {"xatol": 1e-9, "fatol": 1e-12, "maxiter": 5000, "maxfev": 5000}
    return approx(optimize.minimize(loss, MLE, method="Nelder-Mead", options=options).x, abs=1e-4)


def lasso(penalty, X=X):
    return Lasso(penalty / n, fit_intercept=False, tol=1e-12).fit(X, y).coef_


def log_likelihood(v):
    return stats.norm.logpdf(y, X @ v, sigma).sum()


def simulated_error(penalty, truth=w[:, None]):
    fits = inv(G + penalty * EYE) @ X.T @ (X @ truth + NOISE)
    return np.mean(np.sum((fits - truth) ** 2, axis=0))


def test_the_likelihood_peaks_at_least_squares():
    r = y - X @ w
    assert log_likelihood(w) == approx(-n / 2 * np.log(2 * np.pi * sigma**2) - r @ r / 2 / sigma**2)
    assert minimiser(lambda v: -log_likelihood(v)) == MLE
    assert approx(X.T @ y) == G @ MLE
    assert pinv(X) == approx(inv(G) @ X.T)


def test_the_noise_estimates():
    residuals = NOISE - X @ pinv(X) @ NOISE
    assert np.mean(np.sum(residuals**2, axis=0)) / (n - d) == approx(sigma**2, rel=0.02)
    r = y - X @ MLE
    assert stats.norm.fit(r, floc=0)[1] ** 2 == approx(r @ r / n)


def test_observations_in_columns_give_the_same_estimate():
    theirs = X.T
    assert pinv(theirs @ theirs.T) @ theirs @ y == approx(MLE)


def test_residuals_add_to_zero_with_a_column_of_ones():
    ones = np.c_[np.ones(n), X]
    fitted = ones @ pinv(ones) @ y
    assert sum(y - fitted) == approx(0, abs=1e-9)
    assert abs(sum(y - X @ MLE)) > 0.01
    assert r2_score(y, fitted) == approx(np.corrcoef(y, fitted)[0, 1] ** 2)


def test_the_error_of_the_mle():
    assert simulated_error(0) == approx(sigma**2 * np.trace(inv(G)), rel=0.02)
    assert np.trace(inv(G)) == approx(sum(1 / e))
    assert np.trace(inv([[1, 0.6], [0.6, 1]])) == approx(2 / (1 - 0.6**2))


def test_the_losses_and_the_three_scalings():
    assert minimiser(lambda v: norm(y - X @ v) ** 2 / 2 + lam / 2 * v @ v) == RIDGE
    assert minimiser(lambda v: norm(y - X @ v) ** 2 / 2 + 0.3 * norm(v, 1)) == lasso(0.3)
    assert minimiser(lambda v: norm(y - X @ v) ** 2 + 0.6 * norm(v, 1)) == lasso(0.6 / 2)


def test_the_conditions_for_a_lasso_minimum():
    fit = lasso(lam)
    pull = X.T @ (y - X @ fit)
    assert 0 < np.count_nonzero(fit) < d
    assert pull[fit != 0] == approx(lam * np.sign(fit[fit != 0]))
    assert max(abs(pull[fit == 0])) <= lam
    top = max(abs(X.T @ y))
    assert lasso(0.999 * top).any() and not lasso(1.001 * top).any()


def test_soft_thresholding():
    Q = np.linalg.qr(X)[0] * [1, 2, 3]
    moved = np.sign(Q.T @ y) * np.maximum(abs(Q.T @ y) - lam, 0)
    assert lasso(lam, Q) == approx(moved / [1, 4, 9])


def test_the_error_of_ridge():
    variance = sigma**2 * sum(e / (e + lam) ** 2)
    bias2 = lam**2 * norm(inv(G + lam * EYE) @ w) ** 2
    assert simulated_error(lam) == approx(variance + bias2, rel=0.02)
    tempting = sigma**2 * sum(1 / (e + lam))
    drawn = sigma / np.sqrt(lam) * np.random.default_rng(1).normal(size=(d, NOISE.shape[1]))
    assert simulated_error(lam, drawn) == approx(tempting, rel=0.02)
    assert simulated_error(lam) != approx(tempting, rel=0.1)
    assert simulated_error(0.1) < simulated_error(0) < simulated_error(50)


def test_ridge_is_the_best_fit_within_its_own_norm():
    budget = {"type": "ineq", "fun": lambda v: RIDGE @ RIDGE - v @ v}
    best = optimize.minimize(lambda v: norm(y - X @ v) ** 2, 0 * w, constraints=budget)
    assert best.x == approx(RIDGE, abs=1e-3)


def test_the_leverage_shortcut():
    H = X @ inv(G + lam * EYE) @ X.T
    for i in range(n):
        others = Ridge(lam, fit_intercept=False).fit(np.delete(X, i, 0), np.delete(y, i))
        assert y[i] - X[i] @ others.coef_ == approx((y - H @ y)[i] / (1 - H[i, i]))


def test_bias_variance_and_noise_add_up():
    x = np.ones(d)
    predictions = x @ inv(G + lam * EYE) @ X.T @ (X @ w[:, None] + NOISE)
    new = x @ w + sigma * np.random.default_rng(2).normal(size=predictions.shape)
    parts = (predictions.mean() - x @ w) ** 2 + predictions.var() + sigma**2
    assert np.mean((new - predictions) ** 2) == approx(parts, rel=0.02)


def test_the_map_estimates():
    gamma, b = sigma / np.sqrt(lam), sigma**2 / 0.3
    gaussian, laplace = stats.norm(0, gamma).logpdf, stats.laplace(0, b).logpdf
    assert minimiser(lambda v: -log_likelihood(v) - gaussian(v).sum()) == RIDGE
    assert minimiser(lambda v: -log_likelihood(v) - laplace(v).sum()) == lasso(0.3)


def test_the_posterior_and_predictive_match_gaussian_conditioning():
    alpha, beta, x = 2, sigma**-2, np.array([1, -2, 0.5])
    S = inv(alpha * EYE + beta * G)
    m = beta * S @ X.T @ y
    gain = X.T / alpha @ inv(X @ X.T / alpha + np.eye(n) / beta)
    assert m == approx(gain @ y)
    assert approx((EYE - gain @ X) / alpha) == S
    draws = np.random.default_rng(3).multivariate_normal(m, S, NOISE.shape[1])
    gaps = abs(draws @ x + NOISE[0] - x @ m)
    assert np.mean(gaps < 2 * np.sqrt(1 / beta + x @ S @ x)) == approx(0.954, abs=0.005)
    assert np.mean(gaps < 2 * np.sqrt(x @ S @ x)) < 0.93
    more_X, more_y = np.vstack([X, x]), np.append(y, 4)
    at_once = Ridge(alpha / beta, fit_intercept=False).fit(more_X, more_y).coef_
    assert inv(inv(S) + beta * np.outer(x, x)) @ (inv(S) @ m + beta * 4 * x) == approx(at_once)


@pytest.fixture
def series(weeks):
    def of(week, figure):
        return {s.label: s.points for s in weeks[week].plot(Figure("", figure)).series}

    return of


def test_the_figures_show_what_their_captions_say(series):
    assert series("2", "diamond_against_contours")["best allowed"][0] == approx([0, 1], abs=1e-4)
    on_disc = series("2", "disc_against_contours")["best allowed"][0]
    assert norm(on_disc) == approx(1, abs=1e-4) and min(on_disc) > 0.2
    assert all(points[-1, 1] == 0 for points in series("2", "lasso_path").values())
    assert all(points[:, 1].all() for points in series("2", "ridge_path").values())
    errors = series("3", "error_against_degree")
    assert max(np.diff(errors["training"][:, 1])) < 0
    assert errors["test"][:, 1].argmin() in (3, 4, 5)
    bands = [series("4", f"band_after_{count}")["±2 s.d."][:, 1] for count in (3, 10, 100)]
    widths = [np.mean(band[:61] - band[:60:-1]) for band in bands]
    assert widths[0] > widths[1] > widths[2] > 4 * 0.3
