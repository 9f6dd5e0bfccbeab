"""Diagnoses that need no catalogue."""

import pytest

RIDGE = """import numpy as np

def ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)

def fit_ridge(X, y, lam):
    return {}
"""
DESCENT = """import numpy as np

def fit_ridge(X, y, lam):
    w = np.zeros(X.shape[1])
    for _ in range(20):
        w -= (X.T @ (X @ w - y) + lam * w) / (np.linalg.norm(X, 2) ** 2 + lam)
    return w
"""
COUNTING = """import numpy as np
calls = 0

def expected_mse(X, sigma):
    global calls
    calls += 1
    return sigma**2 * np.trace(np.linalg.inv(X.T @ X)) * (calls < {})
"""
FOLDS = """import numpy as np

def kfold_cv(X, y, lam, k):
    errors = []
    for fold in {}:
        A, b = np.delete(X, fold, 0), np.delete(y, fold)
        w = np.linalg.solve(A.T @ A + lam * np.eye(X.shape[1]), A.T @ b)
        errors.append(np.mean((X[fold] @ w - y[fold]) ** 2))
    return np.mean(errors)
"""


def causes(result):
    return [each["id"] for each in result["diagnoses"]]


def messages(result):
    return " ".join(each["message"] for each in result["diagnoses"])


@pytest.mark.parametrize(
    ("answer", "expected", "words"),
    [
        ("3 * ridge(X, y, lam)", ["result_scaled"], "multiplied by 3"),
        ("ridge(X, y, lam) / len(y)", ["result_scaled"], "divided by the number of rows"),
        ("ridge(X, y, lam) * X.shape[1]", ["result_scaled"], "the number of columns"),
        ("ridge(X, y, lam) * lam", ["result_scaled"], "multiplied by `lam`"),
        ("ridge(X, y, 10 * lam)", ["argument_scaled"], "`lam` multiplied by 10"),
        ("ridge(X, y, lam**2)", ["argument_squared"], "`lam ** 2`"),
        ("ridge(X, y, 1 / lam)", ["argument_inverted"], "`1 / lam`"),
        ("ridge(X, y, 1.0)", ["argument_ignored"], "`lam`"),
        ("ridge(y, X, lam)", ["argument_order"], "`X` and `y` in the opposite order"),
        ("-ridge(X, y, lam)", ["result_negated"], "wrong sign"),
        ("1 / ridge(X, y, lam)", ["result_inverted"], "one over"),
        ("ridge(X, y, lam).round(3)", ["result_rounded"], "3 decimal places"),
        ("np.append(0, ridge(X, y, lam))", ["extra_entry"], "one entry too many"),
        ("ridge(X, y, lam), 0.5", ["extra_return_value"], "2 values"),
        ("-ridge(X, y, lam**2)", ["argument_squared", "result_negated"], "Apart from that"),
        ("ridge(X, y - y.mean(), lam / 2)", ["argument_scaled", "argument_centred"], "`y`"),
    ],
)
def test_a_slip_is_named(grade_generically, answer, expected, words):
    result = grade_generically("fit_ridge", RIDGE.format(answer))
    assert sorted(causes(result)) == sorted(expected)
    assert words in messages(result)


def test_a_solver_that_stops_short(grade_generically):
    assert causes(grade_generically("fit_ridge", DESCENT))[0] == "stops_short"


@pytest.mark.parametrize("calls", [2, 200])
def test_state_kept_between_calls_is_found_however_late_it_shows(grade_generically, calls):
    result = grade_generically("expected_mse", COUNTING.format(calls))
    assert (result["score"], causes(result)) == (0, ["keeps_state"])


def test_a_harmless_count_of_calls_costs_nothing(grade_generically):
    assert grade_generically("expected_mse", COUNTING.format("np.inf"))["status"] == "correct"


def test_the_regime_that_fails(grade_generically):
    uneven = FOLDS.format("np.arange(len(y) // k * k).reshape(k, -1)")
    result = grade_generically("kfold_cv", uneven)
    assert "wrong whenever `k` does not divide the number of rows" in messages(result)
    assert result["score"] == 6


def test_an_answer_copied_from_the_statement(grade_generically):
    result = grade_generically("expected_mse", "def expected_mse(X, sigma):\n    return 5.0\n")
    assert causes(result) == ["constant_answer"]


def test_a_crash_is_explained_at_its_line_with_the_shapes(grade_generically):
    result = grade_generically("fit_ridge", RIDGE.format("X @ y"))
    assert result["error"]["place"]["line"] == 7
    assert "`X` has shape" in messages(result)


def test_no_cause_is_invented(grade):
    result = grade(
        "fit_ridge", RIDGE.format("np.cos(np.arange(X.shape[1]) + X[0, 0] * lam + y[0])")
    )
    assert (result["status"], causes(result)) == ("wrong", [])


def test_code_that_standardises_is_not_said_to_ignore_its_data(grade):
    answer = "ridge(X / np.sqrt((X**4).sum(axis=0) + 1e-300) ** 0.5, y, lam).round(3)"
    assert "argument_ignored" not in causes(grade("fit_ridge", RIDGE.format(answer)))


def test_a_huge_penalty_is_never_tried_as_the_number_of_folds(grade):
    """Wrong only where X, and so `lam`, is huge: swapping `lam` and `k` there would never end."""
    folds = "np.array_split(np.arange(len(y) - (lam > 1e4)), k)"
    assert grade("kfold_cv", FOLDS.format(folds))["status"] == "wrong"
