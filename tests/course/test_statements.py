"""What the statements tell students is true of the references."""

import doctest

import numpy as np


def test_every_statement_has_a_worked_example_that_its_reference_gives(tasks):
    for name, (_, task) in tasks.items():
        text = task.stub.statement.replace("```", "\n")
        names = {"np": np, name: task.exercise.reference}
        examples = doctest.DocTestParser().get_doctest(text, names, name, str(task.stub.path), 0)
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
        failed, attempted = runner.run(examples)
        assert attempted and not failed, name


def test_loocv_states_its_large_case_and_keeps_its_promises(tasks, scored):
    task, cases = tasks["loocv"][1], [arguments for arguments, _ in scored("loocv")]
    n, d = max(X.shape for X, _, _ in cases)
    promise = f"{task.exercise.limits.seconds_per_call:g} seconds for {n} rows and {d} columns"
    assert promise in " ".join(task.stub.statement.split())
    for X, _, lam in cases:
        U, s, _ = np.linalg.svd(X, full_matrices=False)
        assert X.shape[0] > X.shape[1]
        assert np.max(U**2 @ (s**2 / (s**2 + lam))) <= 0.99
