"""The tests that an instructor would write for nbgrader or otter: stored cases and `assert`s."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]
Case = tuple[tuple[Any, ...], Any]

LOAD = """\
import pickle
import numpy as np
with open("{name}.pkl", "rb") as file:
    cases = pickle.load(file)
"""
CHECK_VALUE = """\
for args, want in cases:
    np.testing.assert_allclose(np.ravel({name}(*args)), want, rtol=1e-6, atol=1e-8)
"""
CHECK_PAIR = """\
for args, wants in cases:
    for got, want in zip({name}(*args), wants, strict=True):
        np.testing.assert_allclose(np.ravel(got), np.ravel(want), rtol=1e-6, atol=1e-8)
"""
CHECK_LASSO = """\
for (X, y, lam), (minimum, zeros) in cases:
    w = np.ravel({name}(X.copy(), y.copy(), lam))
    objective = 0.5 * np.sum((X @ w - y) ** 2) + lam * np.abs(w).sum()
    np.testing.assert_allclose(objective, minimum, rtol=1e-4)
    assert np.all(np.abs(w[zeros]) < 1e-5)
"""
CHECKS = {
    "fit_mle": CHECK_VALUE,
    "fit_ridge": CHECK_VALUE,
    "fit_lasso": CHECK_LASSO,
    "expected_mse": CHECK_VALUE,
    "bayes_posterior": CHECK_PAIR,
    "kfold_cv": CHECK_VALUE,
}


def ridge(X: Array, y: Array, lam: float) -> Array:
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def lasso_answer(X: Array, y: Array, lam: float) -> tuple[float, NDArray[np.bool_]]:
    """Return the least objective and a mask of the clearly zero coefficients."""
    gram, moment, w = X.T @ X, X.T @ y, np.zeros(X.shape[1])
    for _ in range(20_000):
        previous = w.copy()
        for j in range(len(w)):
            rho = moment[j] - gram[j] @ w + gram[j, j] * w[j]
            w[j] = np.sign(rho) * max(abs(rho) - lam, 0.0) / gram[j, j]
        if np.max(np.abs(w - previous)) < 1e-12:
            break
    residual = y - X @ w
    minimum = float(0.5 * residual @ residual + lam * np.abs(w).sum())
    return minimum, np.abs(X.T @ residual) < 0.9 * lam


def posterior(X: Array, y: Array, alpha: float, beta: float) -> tuple[Array, Array]:
    cov = np.linalg.inv(alpha * np.eye(X.shape[1]) + beta * X.T @ X)
    return beta * cov @ X.T @ y, cov


def cv_error(X: Array, y: Array, lam: float, k: int) -> float:
    errors = []
    for fold in np.array_split(np.arange(len(y)), k):
        w = ridge(np.delete(X, fold, axis=0), np.delete(y, fold), lam)
        errors.append(np.mean((X[fold] @ w - y[fold]) ** 2))
    return float(np.mean(errors))


ANSWERS: dict[str, Callable[..., Any]] = {
    "fit_mle": lambda X, y: np.linalg.lstsq(X, y, rcond=None)[0],
    "fit_ridge": ridge,
    "fit_lasso": lasso_answer,
    "expected_mse": lambda X, sigma: sigma**2 * np.trace(np.linalg.inv(X.T @ X)),
    "bayes_posterior": posterior,
    "kfold_cv": cv_error,
}


def draw_case(name: str, rng: np.random.Generator) -> Case:
    """Draw one dataset (n in 5..40, d in 1..6) and compute its answer."""
    may_be_deficient = name in {"fit_mle", "fit_ridge", "bayes_posterior"}
    d = int(rng.integers(1, 7))
    n = int(rng.integers(5 if may_be_deficient else max(5, d + 3), 41))
    X = rng.normal(size=(n, d))
    if may_be_deficient and rng.random() < 0.3:
        X[:, -1] = X[:, 0]
    y = X @ rng.normal(size=d) + rng.normal(size=n)
    a, b = np.exp(rng.uniform(-3, 3, size=2)).tolist()
    args = {
        "fit_mle": (X, y),
        "fit_ridge": (X, y, a),
        "fit_lasso": (X, y, a),
        "expected_mse": (X, a),
        "bayes_posterior": (X, y, a, b),
        "kfold_cv": (X, y, a, int(rng.integers(2, min(n, 10) + 1))),
    }[name]
    return args, ANSWERS[name](*args)


def check_source(name: str) -> str:
    return (LOAD + CHECKS[name]).format(name=name)


def write_cases(folder: Path, count: int) -> None:
    rng = np.random.default_rng(0)
    for name in CHECKS:
        drawn = [draw_case(name, rng) for _ in range(count)]
        (folder / f"{name}.pkl").write_bytes(pickle.dumps(drawn))
