"""The marks that the sample solutions get in the real sandbox, and what they are told."""

import csv
from pathlib import Path

import pytest

from autograder.grading.grader import Grader
from autograder.submission.reading import read_upload

SAMPLES = Path(__file__).parents[1] / "samples"
NAMES = ["model-selection", "bayesian"]
TOO_SLOW = {"ok_cobyla.py"}  # for a quick test; benchmarks/accuracy.py grades it


@pytest.fixture(scope="module")
def graders(assignments):
    with Grader(assignments[NAMES[0]]) as first, Grader(assignments[NAMES[1]]) as second:
        yield dict(zip(NAMES, [first, second], strict=True))


def grade(grader, sample):
    path = SAMPLES / grader.assignment.name / sample
    submission = read_upload("sample", path.name, path.read_bytes(), grader.functions)
    return grader.grade(submission)["exercises"][path.parent.name]


def labelled(name, label):
    rows = csv.DictReader((SAMPLES / name / "labels.csv").read_text("utf-8").splitlines())
    chosen = (row for row in rows if row["label"] == label and row["file"] not in TOO_SLOW)
    return [f"{row['exercise']}/{row['file']}" for row in chosen]


@pytest.mark.parametrize("name", NAMES)
def test_no_right_solution_loses_a_point(graders, name):
    results = {sample: grade(graders[name], sample) for sample in labelled(name, "ok")}
    assert len(results) > 40
    assert {
        s: r for s, r in results.items() if r["score"] != r["max_score"] or r["diagnoses"]
    } == {}


@pytest.mark.parametrize("name", NAMES)
def test_no_wrong_solution_gets_full_marks(graders, name, monkeypatch):
    monkeypatch.setattr("autograder.grading.rubric.Rubric.add_feedback", lambda *_: None)
    results = {sample: grade(graders[name], sample) for sample in labelled(name, "bad")}
    assert len(results) > 80
    assert [sample for sample, r in results.items() if r["score"] == r["max_score"]] == []


@pytest.mark.parametrize(
    ("sample", "score", "cause"),
    [
        ("polynomial_features/bad_aliased_column.py", 0, "columns_share_an_array"),
        ("kfold_indices/bad_big_last_fold.py", 8, "remainder_in_one_fold"),
        ("kfold_indices/bad_fixed_seed.py", 8, "ignores_the_seed"),
        ("kfold_indices/bad_shuffles_after_split.py", 8, "never_shuffles"),
        ("kfold_indices/bad_seed_zero_is_false.py", 9, "seed_zero_is_no_seed"),
        ("loocv/bad_refits.py", 7, "time_limit"),
        ("loocv/bad_trains_on_earlier_rows.py", 0, "trains_on_earlier_rows"),
        ("select_lambda/bad_pooled.py", 6, "pooled_errors"),
        ("ridge_expected_mse/bad_averaged_over_prior.py", 0, "averaged_over_the_prior"),
        ("log_likelihood/bad_log_of_product.py", 0, "underflows"),
        ("map_estimate/bad_gamma_as_precision.py", 0, "gamma_as_precision"),
        ("constrained_ridge/bad_equality.py", 7, "budget_as_equality"),
        ("constrained_ridge/bad_no_slack_case.py", 7, "assumes_the_budget_binds"),
        ("constrained_ridge/bad_inequality_backwards.py", 0, "wrong_sign"),  # not a pair
        ("sample_posterior/bad_factor_not_transposed.py", 0, "cholesky_transposed"),
        ("sample_posterior/bad_global_generator.py", 8, "ignores_the_generator"),
        ("BayesianLinearRegression/bad_class_state.py", 13, "models_share_a_posterior"),
    ],
)
def test_a_mistake_costs_only_its_criteria_and_is_named(graders, sample, score, cause):
    (grader,) = (each for each in graders.values() if sample.split("/")[0] in each.functions)
    result = grade(grader, sample)
    assert (result["score"], result["diagnoses"][0]["id"]) == (score, cause)
