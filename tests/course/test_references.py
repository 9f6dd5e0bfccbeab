"""The stored answer to every scored case, against a method that shares no code with it."""

import statistics

import mpmath
import numpy as np
import pytest
from scipy import linalg, stats
from sklearn import metrics
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, DotProduct, WhiteKernel
from sklearn.linear_model import Lasso, Ridge, RidgeCV
from sklearn.model_selection import KFold
from sklearn.preprocessing import PolynomialFeatures

RTOL = 1e-7  # a tenth of what students are allowed


@pytest.fixture(autouse=True)
def sixty_digits():
    with mpmath.workdps(60):
        yield


def exact(array):
    return mpmath.matrix(array.tolist())


def floats(matrix):
    return np.array(matrix.tolist(), dtype=float)


def trace(matrix):
    return sum(matrix[i, i] for i in range(matrix.rows))


def assert_close(stored, truth, floor=0.0, rtol=RTOL):
    stored, truth = np.ravel(stored), np.ravel(np.array(truth, dtype=float))
    assert stored.shape == truth.shape
    assert np.linalg.norm(stored - truth) <= max(rtol * np.linalg.norm(truth), floor)


def ridge(X, y, lam):
    return Ridge(lam, fit_intercept=False, solver="svd").fit(X, y).coef_


def cv_error(X, y, lam, k):
    splits = KFold(k).split(X)
    return np.mean([np.mean((X[b] @ ridge(X[a], y[a], lam) - y[b]) ** 2) for a, b in splits])


def test_every_exercise_is_checked(tasks):
    assert [name for name in tasks if f"test_{name}" not in globals()] == []


def test_fit_mle(scored):
    for (X, y), w in scored("fit_mle"):
        floor = 1e-12 * np.linalg.norm(y) / np.linalg.norm(X, 2)
        assert_close(w, linalg.lstsq(X, y, cond=1e-9, lapack_driver="gelsy")[0], floor)


def test_fit_ridge(scored):
    for (X, y, lam), w in scored("fit_ridge"):
        assert_close(w, ridge(X, y, lam))


def test_fit_lasso(scored):
    for (X, y, lam), w in scored("fit_lasso"):
        model = Lasso(lam / len(y), fit_intercept=False, tol=1e-13, max_iter=10**5)
        fits = w, model.fit(X.copy(), y.copy()).coef_
        ours, theirs = (np.sum((X @ v - y) ** 2) / 2 + lam * np.abs(v).sum() for v in fits)
        assert_close(ours, theirs)


def test_expected_mse(scored):
    for (X, sigma), error in scored("expected_mse"):
        assert_close(error, sigma**2 * trace((exact(X).T * exact(X)) ** -1))


def test_bayes_posterior(scored):
    for (X, y, alpha, beta), (mean, cov) in scored("bayes_posterior"):
        precision = alpha * mpmath.eye(X.shape[1]) + beta * exact(X).T * exact(X)
        assert_close(cov, floats(precision**-1))
        assert_close(mean, ridge(X, y, alpha / beta))


def test_kfold_cv(scored):
    for arguments, error in scored("kfold_cv"):
        assert_close(error, cv_error(*arguments))


def test_polynomial_features(scored):
    for (x, degree), matrix in scored("polynomial_features"):
        np.testing.assert_allclose(matrix, PolynomialFeatures(degree).fit_transform(x[:, None]))


def test_mse(scored):
    for arguments, error in scored("mse"):
        assert_close(error, metrics.mean_squared_error(*arguments))


def test_r2_score(scored):
    for arguments, score in scored("r2_score"):
        assert_close(score, metrics.r2_score(*arguments), floor=1e-12)


def test_kfold_indices(scored):
    for (n, k, _), splits in scored("kfold_indices"):
        for split in splits:
            order = np.concatenate([validation for _, validation in split])
            assert sorted(order) == list(range(n))
            for ours, theirs in zip(split, KFold(k).split(order), strict=True):
                assert [set(rows) for rows in ours] == [set(order[places]) for places in theirs]


def test_loocv(scored):
    for (X, y, lam), error in scored("loocv"):
        if len(y) < 30:
            assert_close(error, cv_error(X, y, lam, len(y)))
        else:
            model = RidgeCV([lam], fit_intercept=False, gcv_mode="svd").fit(X, y)
            assert_close(error, -model.best_score_)


def test_select_lambda(scored):
    for (X, y, lams, k), best in scored("select_lambda"):
        assert best == min(lams, key=lambda lam: cv_error(X, y, lam, k))


def test_bias_variance(scored):
    for (predictions, truth), (bias, variance) in scored("bias_variance"):
        total = np.mean([metrics.mean_squared_error(truth, row) for row in predictions])
        spreads = [statistics.pvariance(column) for column in predictions.T]
        assert_close(variance, np.mean(spreads), floor=1e-12 * total)
        assert_close(bias + variance, total)


def test_ridge_expected_mse(scored):
    for (X, w, sigma, lam), error in scored("ridge_expected_mse"):
        gram = exact(X).T * exact(X)
        inverse = (gram + lam * mpmath.eye(len(w))) ** -1
        bias = inverse * (gram * exact(w)) - exact(w)
        assert_close(error, sigma**2 * trace(inverse * gram * inverse) + mpmath.norm(bias) ** 2)


def test_log_likelihood(scored):
    for (X, y, w, sigma), value in scored("log_likelihood"):
        assert_close(value, stats.norm.logpdf(y, X @ w, sigma).sum())


def test_map_estimate(scored):
    for (X, y, sigma, gamma), w in scored("map_estimate"):
        assert_close(w, ridge(X / sigma, y / sigma, gamma**-2))


def test_laplace_lambda(scored):
    """One unit of the lasso's squared error, and lam units of its penalty, cost the same."""
    for (sigma, b), lam in scored("laplace_lambda"):
        per_error = -np.diff(stats.norm.logpdf([0, sigma], scale=sigma)) / (sigma**2 / 2)
        per_weight = -np.diff(stats.laplace.logpdf([0, b], scale=b)) / b
        assert_close(lam, per_weight / per_error)


def test_constrained_ridge(scored):
    """Ridge weights that are within the budget, and use all of it if they are penalised at all."""
    for (X, y, theta), w in scored("constrained_ridge"):
        binds = np.sum(linalg.lstsq(X, y)[0] ** 2) > theta
        lam = w @ X.T @ (y - X @ w) / theta if binds else 0
        assert_close(w, ridge(X, y, lam))
        assert w @ w == pytest.approx(theta, rel=RTOL) if binds else w @ w <= theta


def test_predictive(scored):
    for (X, mean, cov, beta), (means, variances) in scored("predictive"):
        rows = [exact(row) for row in X]
        assert_close(means, floats(exact(X) * exact(mean)))
        assert_close(variances, [1 / beta + (x.T * exact(cov) * x)[0] for x in rows])


def test_sample_posterior(scored):
    large = [(case, draws) for case, draws in scored("sample_posterior") if case[2] >= 500]
    assert large
    for (mean, cov, *_), draws in large:
        whitened = stats.Covariance.from_eigendecomposition(linalg.eigh(cov)).whiten(draws - mean)
        assert stats.kstest(np.sum(whitened**2, axis=1), "chi2", (len(mean),)).pvalue > 1e-6


def test_BayesianLinearRegression(scored):
    for (alpha, beta, X, y, X_new, task), answer in scored("BayesianLinearRegression"):
        if task == "does fit return self?":
            assert answer is True
            continue
        kernel = ConstantKernel(1 / alpha) * DotProduct(1) + WhiteKernel(1 / beta)
        process = GaussianProcessRegressor(kernel, alpha=0, optimizer=None).fit(X, y)
        means, deviations = process.predict(X_new, return_std=True)
        assert_close(answer if task == "predict" else answer[0], means)
        if task != "predict":
            assert_close(answer[1], deviations)


@pytest.mark.parametrize(("shape", "lam"), [((12, 3), 0), ((12, 3), 4), ((3, 5), 1.5)])
def test_expected_errors_match_a_simulation(tasks, shape, lam):
    rng, sigma, repeats = np.random.default_rng(0), 1.7, 200_000
    X, w = rng.normal(0.5, 1, shape), rng.normal(size=shape[1])
    targets = (X @ w)[:, None] + rng.normal(0, sigma, (len(X), repeats))
    errors = np.sum((ridge(X, targets, lam) - w) ** 2, axis=1)
    if lam:
        formula = tasks["ridge_expected_mse"][1].exercise(X, w, sigma, lam)
    else:
        formula = tasks["expected_mse"][1].exercise(X, sigma)
    assert abs(formula - errors.mean()) < 4 * stats.sem(errors) < 0.02 * formula
