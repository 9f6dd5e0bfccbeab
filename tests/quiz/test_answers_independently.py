"""Solve each family from what a student sees, with none of the course's own code."""

import re
from fractions import Fraction

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn import linear_model, metrics, model_selection

from autograder.quiz.plain_text import plain

SAMPLE = 6  # variants a family


def numbers(text):
    found = re.findall(r"-?[0-9]+(?:\.[0-9]+)?(?:/[0-9]+)?", plain(text).replace("−", "-"))
    return np.array([float(Fraction(number)) for number in found])


def ols(X, y):
    return np.linalg.lstsq(np.reshape(X, (len(y), -1)), y)[0]


def ridge(X, y, lam):
    model = linear_model.Ridge(lam, fit_intercept=False)
    return model.fit(np.reshape(X, (len(y), -1)), y).coef_


def lasso(X, y, lam):
    model = linear_model.Lasso(lam / len(y), fit_intercept=False, tol=1e-12)
    return model.fit(np.reshape(X, (len(y), -1)), y).coef_


def from_gram(gram, moments):
    values, vectors = np.linalg.eigh(np.reshape(gram, (len(moments), -1)))
    X = vectors * np.sqrt(values) @ vectors.T
    return X, np.linalg.solve(X, moments)


def mle_error(X, sigma):
    return sigma**2 * np.sum(np.linalg.pinv(X) ** 2)


def ridge_error(e, w, sigma, lam):
    """Exact, since two-point noise has the same first two moments as Gaussian noise."""
    x = np.sqrt(e)
    return np.mean([(ridge([x], [x * w + noise], lam) - w) ** 2 for noise in (sigma, -sigma)])


def cross_validated(y, lam, k):
    model, X = linear_model.Ridge(lam, fit_intercept=False), np.ones((len(y), 1))
    scoring = "neg_mean_squared_error"
    return -model_selection.cross_val_score(model, X, y, cv=k, scoring=scoring).mean()


def nearest(point, **constraint):
    fit = optimize.minimize(lambda w: np.sum((w - point) ** 2), [0, 0], constraints=constraint)
    return fit.x


def posterior(x, y, prior_sd, noise_sd):
    """The mean and variance of one weight, by numerical integration."""
    w = np.linspace(-12, 12, 601)
    likelihood = stats.norm.pdf(np.c_[y], np.outer(x, w), noise_sd).prod(axis=0)
    density = stats.norm.pdf(w, 0, prior_sd) * likelihood
    mean = np.average(w, weights=density)
    return mean, np.average((w - mean) ** 2, weights=density)


def curve(variant, label):
    return next(s.points.T for s in variant.answer.figure.series if s.label == label)


def at(variant, label, x):
    return np.interp(x, *curve(variant, label))


def shape(n, variant):
    X = np.zeros(n[:2].astype(int))
    matrices = {"XᵀX": X.T @ X, "XXᵀ": X @ X.T, "X⁺": np.linalg.pinv(X), "X(XᵀX)⁻¹": X @ X.T @ X}
    return "{} × {}".format(*matrices[plain(variant.text).split()[-1][:-1]].shape)


def wrong_line(variant, wanted, got, inputs, *steps):
    """Run the listing: the first line whose value is not the one worked out here is the bug."""
    lines = re.findall(r"^[0-9]  ((\w+) = .*)", variant.text, re.MULTILINE)
    state = {"np": np, **inputs}
    exec("\n".join(line for line, _ in lines), state)
    assert (steps[-1], state[lines[-1][1]]) == pytest.approx((wanted, got), rel=1e-3)
    for number, ((_, name), step) in enumerate(zip(lines, steps, strict=True), 1):
        if np.shape(state[name]) != np.shape(step) or not np.allclose(state[name], step):
            return f"Line {number}"
    return None


def bug_in_a_check(n, variant):
    x, y, w = n[:3], n[3:6], n[6:8]
    r = y - w[0] - w[1] * x
    g = [sum(r), sum(r * x)]
    steps = [[1, each] for each in x], r, g, max(map(abs, g))
    return wrong_line(variant, *n[8:10], {"x": x, "y": y, "w": w}, *steps)


def bug_in_standardising(n, variant):
    w, X, new = n[:2], n[2:6].reshape(2, 2), n[6:8]
    mean, scale = (X[0] + X[1]) / 2, abs(X[0] - X[1]) / 2
    steps = mean, scale, (new - mean) / scale, sum(w * (new - mean) / scale)
    return wrong_line(variant, *n[8:10], {"X": X, "new": new, "w": w}, *steps)


def bug_in_a_holdout(n, variant):
    y, guess = n[:7], sum(n[:4]) / 4
    steps = y[:4], y[4:], guess, metrics.mean_absolute_error(y[4:], [guess] * 3)
    return wrong_line(variant, *n[7:9], {"y": y}, *steps)


def bug_in_a_grid_posterior(n, variant):
    w, prior, each = n[:2], n[2:4], n[4:8].reshape(2, 2)
    joint = prior * each[0] * each[1]
    steps = each[0] * each[1], joint, joint / sum(joint), np.average(w, weights=joint)
    return wrong_line(variant, *n[8:10], {"w": w, "prior": prior, "each": each}, *steps)


def shrinkage(n, variant):
    def value(option):
        fit = ridge if "ridge" in option else lasso
        return fit(*from_gram(n[:1], n[1:]), numbers(option)[0])[0]

    return {option.text: value(option.text) for option in variant.options}


def penalty_that_zeroes(n, _):
    return 3 * linear_model.lasso_path(n[:6].reshape(3, 2), n[6:], alphas=2)[0][0]


def narrowest_curve(_, variant):
    return max(variant.answer.figure.series, key=lambda series: series.points[:, 1].max()).label


def log_likelihood(r, sigma):
    return stats.norm.logpdf(r, 0, sigma).sum()


def variance_after(count, alpha, beta):
    return posterior(np.ones(count), np.zeros(count), alpha**-0.5, beta**-0.5)[1]


SIGNS = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
# Each takes the numbers in the question's text, in order, and the variant.
SOLVERS = {
    "prediction": lambda n, v: sum(n[:3] * n[3:]),
    "matrix_shapes": shape,
    "slope_through_the_origin": lambda n, v: ols(n[:3], n[3:]),
    "normal_equations": lambda n, v: ols(n[:6], n[6:]),
    "least_norm_solution": lambda n, v: ridge(n[:4], n[4:], 1e-7),
    "residual_vector": lambda n, v: n[8:] - n[2:8].reshape(3, 2) @ n[:2],
    "possible_residuals": lambda n, v: str(not (n[6:] @ n[:6].reshape(3, 2)).any()),
    "read_the_residuals": lambda n, v: sum(
        (y - at(v, "line", x)) ** 2 for x, y in curve(v, "observations").T
    ),
    "likelihood_gap": lambda n, v: log_likelihood(n[:3], n[6]) - log_likelihood(n[3:6], n[6]),
    "noise_variance": lambda n, v: (
        optimize.minimize_scalar(lambda s: n[1] * np.log(s) + n[2] / s, bounds=(0.1, 50)).x
    ),
    "expected_error_of_the_MLE": lambda n, v: mle_error(np.diag(np.sqrt(n[1:4])), n[4]),
    "trace_formula": lambda n, v: mle_error(from_gram(n[:4], [0, 0])[0], n[4]),
    "what_changes_the_error": lambda n, v: {
        "sigma": 4 * n[0],
        "twice": n[0] / 2,
        "every entry": n[0] / 4,
        "true": n[0],
    },
    "bug_in_a_check": bug_in_a_check,
    "ridge_loss": lambda n, v: (sum(n[2:5] ** 2) + n[5] * sum(n[:2] ** 2)) / 2,
    "lasso_loss": lambda n, v: sum(n[2:5] ** 2) / 2 + n[5] * sum(abs(n[:2])),
    "ridge_with_one_feature": lambda n, v: ridge(n[1:3], n[3:], n[0]),
    "ridge_closed_form": lambda n, v: ridge(*from_gram(n[:4], n[4:6]), n[6]),
    "soft_thresholding": lambda n, v: lasso(*from_gram(n[0] * np.eye(3), n[1:4]), n[4]),
    "penalty_that_zeroes_everything": penalty_that_zeroes,
    "lasso_scalings": lambda n, v: n[2] * n[0] if "scikit" in v.text else n[1] / 2,
    "exactly_zero": lambda n, v: str(not lasso(n[:3], n[3:6], n[6]).any()),
    "shrinkage_or_sparsity": shrinkage,
    "expected_error_of_ridge": lambda n, v: ridge_error(*n),
    "ridge_against_the_MLE": lambda n, v: str(ridge_error(*n) < ridge_error(*n[:3], 0) - 1e-9),
    "read_the_path": lambda n, v: sum(abs(at(v, f"weight {j}", n[0])) for j in "123"),
    "nearest_in_the_disc": lambda n, v: nearest(n[:2], type="ineq", fun=lambda w: n[2] - w @ w),
    "nearest_in_the_diamond": lambda n, v: nearest(
        n[:2], type="ineq", fun=lambda w: n[2] - SIGNS @ w
    ),
    "which_method": lambda n, v: "Least squares" if n[0] > n[1] else ["Ridge", "Lasso"][len(n) - 2],
    "bug_in_standardising": bug_in_standardising,
    "mean_squared_error": lambda n, v: metrics.mean_squared_error(n[:4], n[4:]),
    "r_squared": lambda n, v: metrics.r2_score(n[:4], n[4:]),
    "worse_than_the_mean": lambda n, v: str(n[4] > np.var(n[:4])),
    "fold_sizes": lambda n, v: [
        len(fold) for _, fold in model_selection.KFold(int(n[1])).split(range(int(n[0])))
    ],
    "cross_validation_score": lambda n, v: cross_validated(n[:5], n[6], int(n[5])),
    "number_of_fits": lambda n, v: n[1] * n[2] + 1,
    "leave_one_out": lambda n, v: cross_validated(n[:3], n[3], 3),
    # A lone row with x = 1 has this leverage at lam = 1/h - 1. Left out, its residual is its y.
    "leverage_shortcut": lambda n, v: n[0] / (1 - ridge([1], [1], 1 / n[1] - 1)),
    "polynomial_row": lambda n, v: np.polynomial.polynomial.polyvander(n[0], int(n[1]))[0],
    "choose_the_degree": lambda n, v: f"Degree {1 + curve(v, 'validation')[1].argmin()}",
    "diagnose_the_fit": lambda n, v: ["Keep the model", "Raise the penalty", "Raise the degree"][
        sum(n[1:] > 2 * n[0])
    ],
    "bias_and_variance": lambda n, v: [np.mean((n[:4] - n[4]) ** 2) - n[:4].var(), n[:4].var()],
    "error_decomposition": lambda n, v: {
        "this model": n[0] ** 2 + n[1] + n[2] ** 2,
        "perfect": n[2] ** 2,
        "removed": n[1] + n[2] ** 2,
        "independent": n[0] ** 2 + n[1] / 4 + n[2] ** 2,
    },
    "choose_the_penalty": lambda n, v: (
        f"λ = {min(n[3:].reshape(3, 4), key=lambda row: sum(row[1:]))[0]:g}"
    ),
    "bug_in_a_holdout": bug_in_a_holdout,
    "bayes_rule": lambda n, v: 1 / (1 + (1 - n[3]) / n[3] * n[4] / n[6]),
    "posterior_of_one_weight": lambda n, v: posterior(n[:2], n[2:4], *n[4:] ** -0.5),
    "posterior_variances": lambda n, v: np.diag(
        np.linalg.inv(n[4] * np.eye(2) + n[5] * n[:4].reshape(2, 2))
    ),
    "find_the_posterior": narrowest_curve,
    # With x = y = 1, ridge gives 1/(1 + lam).
    "penalty_of_a_Gaussian_prior": lambda n, v: 1 / posterior([1], [1], n[2], n[0])[0] - 1,
    "MAP_of_one_weight": lambda n, v: posterior(n[:2], n[2:4], n[6], n[4])[0],
    # With x = 1, the lasso moves a large y towards zero by lam.
    "penalty_of_a_Laplace_prior": lambda n, v: (
        200 - optimize.minimize_scalar(lambda w: (200 - w) ** 2 / (2 * n[0] ** 2) + abs(w) / n[1]).x
    ),
    "sparse_MAP": lambda n, v: str(not lasso(*from_gram(n[:1], n[1:2]), n[2] ** 2 / n[3]).any()),
    "predictive_variance": lambda n, v: 1 / n[4] + n[:4] @ np.outer(n[5:], n[5:]).ravel(),
    "which_interval": lambda n, v: stats.norm(
        n[0], np.sqrt(n[1] + n[2] * ("new observation" in v.text))
    ).interval(1 - 2 * stats.norm.sf(2)),
    "read_the_band": lambda n, v: ((at(v, "upper", n[1]) - at(v, "lower", n[1])) / 4) ** 2,
    "observations_needed": lambda n, v: next(
        count for count in range(1, 200) if variance_after(count, *n[:2]) < n[2] + 1e-9
    ),
    "as_data_grow": lambda n, v: {
        "no data": 1 / n[0] + 1 / n[1],
        "After 2": variance_after(2, *n),
        "$w$ tends": 0,
        "variance tends": 1 / n[1],
    },
    "bug_in_a_grid_posterior": bug_in_a_grid_posterior,
}


def test_every_family_has_a_solver(families):
    assert set(families) == set(SOLVERS)


@pytest.mark.parametrize("name", SOLVERS)
def test_an_independent_solution_is_marked_right(families, name):
    for variant in families[name].variants[:SAMPLE]:
        solution = SOLVERS[name](numbers(variant.text), variant)
        if isinstance(solution, dict):
            for option in variant.options:
                (value,) = (value for key, value in solution.items() if key in option.text)
                assert option.right == np.isclose(numbers(option.text)[-1], value, rtol=1e-3)
        elif isinstance(solution, str):
            assert [plain(o.text) for o in variant.options if o.right] == [solution]
        else:
            assert variant.targets[0].values == pytest.approx(np.ravel(solution), abs=1e-3)
            assert variant.mark(" ".join(map(str, np.ravel(solution)))).right
