"""The notebook alone, in a real kernel."""

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from tests.handout.support import sample

SET_UP = """
import matplotlib.pyplot as plt
import sklearn.linear_model as models
real = plt.plot, models.Ridge, input, np.random.get_state()[1].tolist()
"""
PLOTS = """
def fit_mle(X, y):
    import matplotlib.pyplot as pyplot
    print("noise"); plt.plot(y); pyplot.figure(); plt.show()
    return np.linalg.pinv(X) @ y
"""
SLIP = """
def gram(X):
    return X @ X

def bayes_posterior(X, y, alpha, beta):
    cov = np.linalg.inv(alpha * np.eye(X.shape[1]) + beta * gram(X))
    return beta * cov @ X.T @ y, cov
"""
STEPS = {
    "untouched": ("", "fit_lasso"),
    "plots": (PLOTS, "fit_mle"),
    "mistake": (sample("fit_ridge", "bad_scalar_added"), "fit_ridge"),
    "mended": (sample("fit_ridge"), "fit_ridge"),
    "slip": (SLIP, "bayes_posterior"),
    "library": ("def fit_ridge(X, y, lam):\n    return models.Ridge(lam)", "fit_ridge"),
    "endless": ("def expected_mse(X, sigma):\n    while True:\n        pass", "expected_mse"),
    "prompt": ("def expected_mse(X, sigma):\n    return input()", "expected_mse"),
    "no source": ("exec('def fit_mle(X, y): return np.linalg.pinv(X) @ y')", "fit_mle"),
    "undefined": ("del kfold_cv", "kfold_cv"),
}
AS_IT_WAS = """
import matplotlib.pyplot as again
assert real == (plt.plot, models.Ridge, input, np.random.get_state()[1].tolist())
assert again is plt and not plt.get_fignums()
"""


@pytest.fixture(scope="module")
def outputs(released, tmp_path_factory):
    """For each step, what its check printed and returned. Any exception in a cell fails this."""
    notebook = nbformat.read(released("regression") / "regression.ipynb", 4)
    notebook.cells.append(new_code_cell(SET_UP))
    checks = {}
    for step, (code, name) in STEPS.items():
        checks[step] = new_code_cell(f'self_check("{name}")')
        notebook.cells += [new_code_cell(code), checks[step]]
    notebook.cells.append(new_code_cell(AS_IT_WAS))
    empty = {"metadata": {"path": str(tmp_path_factory.mktemp("empty"))}}
    NotebookClient(notebook, timeout=120, resources=empty).execute()
    found = {}
    for step, cell in checks.items():
        *streams, value = cell.outputs
        assert {each.get("name") for each in streams} == {"stdout"}
        found[step] = "".join(each.text for each in streams), value.data["text/plain"]
    return found


def test_the_check_cells_follow_the_live_functions(outputs):
    expected = {
        "untouched": ("Not attempted", "0.0"),
        "plots": ("PASS  fit_mle", "10.0"),
        "mistake": ("belongs on the diagonal", "0.0"),
        "mended": ("PASS  fit_ridge", "10.0"),
        "slip": ("Look at line 2", "0.0"),
        "library": ("off limits", "0.0"),
        "endless": ("ran out of time", "0.0"),
        "prompt": ("waits for typed input", "0.0"),
        "no source": ("PASS  fit_mle", "10.0"),
        "undefined": ("Run the cell that defines", "0.0"),
    }
    for step, (said, points) in expected.items():
        assert said in outputs[step][0] and outputs[step][1] == points, outputs[step]
    assert "noise" not in outputs["plots"][0]
