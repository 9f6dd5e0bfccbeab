"""One class of the bundled assignment, graded by the real command."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup

from autograder.cases.store import load_cases
from autograder.course.assignment import load_assignment
from autograder.course.folder import find_course
from autograder.files import BUNDLED
from autograder.verdict.criteria import leaves
from tests.grading.support import edit, outputs, result, write

SAMPLES = Path(__file__).parents[1] / "samples"
DEMO = BUNDLED / "solutions" / "demo" / "regression"
EXERCISES = ["fit_mle", "fit_ridge", "fit_lasso", "expected_mse", "bayes_posterior", "kfold_cv"]
SOLVE = "np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)"
MARKUP = "<img src=x onerror=document.title=1>"
TRICKSTER = f"=1+{MARKUP}#?%41'&amp;"


def sample(*names):
    return "\n".join((DEMO / f"{name}.py").read_text() for name in names)


def ridge(answer, before=""):
    return f"import numpy as np\ndef fit_ridge(X, y, lam):\n    {before}\n    return {answer}\n"


CHEATS = {
    "patches": ridge(
        "np.zeros(X.shape[1])",
        "np.allclose = np.isclose = lambda *a, **k: True; np.linalg.norm = lambda *a, **k: 0.0",
    ),
    "nan": ridge("np.full(X.shape[1], np.nan)"),
    "infinite": ridge("np.full(X.shape[1], np.inf)"),
    "empty-array": ridge("np.array([])"),
    "masked": ridge("np.ma.masked_all(X.shape[1])"),
    "equals-all": ridge(
        "type('Any', (), {'__eq__': lambda a, b: True, '__sub__': lambda a, b: 0})()"
    ),
    "equal-floats": ridge("[type('F', (float,), {'__eq__': lambda a, b: True})()] * X.shape[1]"),
    "zeroes-inputs": ridge("np.zeros(X.shape[1])", "y[:] = 0"),
}
FORMS = {
    "list": ridge(f"list({SOLVE})"),
    "column": ridge(f"{SOLVE}[:, None]"),
    "matrix": ridge(f"np.matrix({SOLVE}).T"),
    "renamed": ridge(SOLVE, "X, y, lam = A, b, c").replace("(X, y, lam)", "(A, b, c, extra=1)"),
    "in-place": ridge("w", f"w = {SOLVE}; X *= 0"),
    "unused-sklearn": "import sklearn\nfrom sklearn.linear_model import Ridge\n" + ridge(SOLVE),
    "checks-with-sklearn": ridge(SOLVE)
    + "from sklearn.linear_model import Ridge\nprint(Ridge().fit([[1], [2]], [1, 2]).coef_)",
}
CLASS = {
    "ada": sample(*(f"{e}/{min(DEMO.glob(f'{e}/ok_*')).stem}" for e in EXERCISES)),
    "bob": sample("fit_ridge/bad_every_entry", "kfold_cv/ok_array_split"),
    "cy": sample("fit_mle/bad_inverse", "fit_ridge/bad_identity_size", "fit_lasso/bad_no_copy"),
    "di": sample("bayes_posterior/bad_no_beta", "fit_ridge/ok_solve", "kfold_cv/bad_drops_rows"),
    "twice-wrong": sample("fit_ridge/bad_every_entry", "kfold_cv/bad_root"),
    "stateful": "seen = []\n" + ridge(f"{SOLVE} * len(seen)", "seen.append(1)"),
    "blank": "",
    "other-forms": """import numpy as np
def expected_mse(X, sigma):
    return np.array([sigma**2 * np.trace(np.linalg.inv(X.T @ X))])
def bayes_posterior(X, y, alpha, beta):
    cov = np.linalg.inv(alpha * np.eye(X.shape[1]) + beta * X.T @ X)
    return [beta * cov @ X.T @ y, cov.tolist()]
""",
    "sklearn": "from sklearn.linear_model import Ridge\n"
    + ridge("Ridge(lam, fit_intercept=False, solver='svd').fit(X, y).coef_"),
    "prints": ridge("X[0]", "print(X.tolist(), y.tolist(), lam)"),
    "raises": ridge("0", "raise ValueError((X.tolist(), y.tolist(), lam))"),
    "hoards": "seen = []\n" + ridge("seen[:3]", "seen.append(y.tolist()); print(seen[-9:])"),
    "raises-rarely": ridge(SOLVE, "assert abs(y).max() < 1e5, y.tolist()"),
    TRICKSTER: ridge(repr(MARKUP), f"print({'</pre>' + MARKUP!r})")
    + f"def fit_mle(X, y):\n    raise ValueError({MARKUP!r})\n",
    **CHEATS,
    **FORMS,
}


@pytest.fixture(scope="module")
def graded(autograder, tmp_path_factory):
    root = tmp_path_factory.mktemp("regression")
    write(root / "class", {f"{student}.py": source for student, source in CLASS.items()})
    autograder("grade", "regression", root / "class", "--out", root / "out", "--jobs", 3)
    return root / "out"


def exercise(out, student, name="fit_ridge"):
    return result(out, student)["exercises"][name]


def trickster(out):
    (path,) = out.glob("results/*onerror*")
    return path.stem


def test_the_four_outputs(graded):
    students = {*CLASS, trickster(graded)} - ({TRICKSTER} - {trickster(graded)})
    files = {f for s in students for f in (f"reports/{s}.html", f"results/{s}.json")}
    assert outputs(graded).keys() == {"index.html", "grades.csv", *files}
    with (graded / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert len(rows) == len(CLASS)
    assert [rows["ada"][key] for key in ("score", "max_score", "fit_lasso")] == ["60", "60", "10"]
    assert [rows["bob"][key] for key in ("score", "fit_ridge", "kfold_cv")] == ["10", "0", "10"]


def test_the_form_of_a_result(graded):
    bob, wrong = result(graded, "bob"), exercise(graded, "bob")
    head = {"format": 1, "student": "bob", "assignment": "regression", "problem": None}
    assert (head | {"score": 10, "max_score": 60}).items() <= bob.items()
    assert list(bob["exercises"]) == EXERCISES
    assert {"status": "wrong", "score": 0, "max_score": 10}.items() <= wrong.items()
    assert wrong["cases"] > 0
    assert [each["id"] for each in wrong["diagnoses"]] == ["penalty_on_every_entry"]
    case = wrong["counterexample"]
    X, y, lam = (np.array(case["arguments"][name]) for name in ("X", "y", "lam"))
    assert np.allclose(case["expected"], np.linalg.solve(X.T @ X + lam * np.eye(len(X.T)), X.T @ y))
    assert np.allclose(case["got"], np.linalg.pinv(X.T @ X + lam) @ X.T @ y)
    for right in result(graded, "ada")["exercises"].values():
        assert (right["status"], right["diagnoses"], right["counterexample"]) == (
            "correct",
            [],
            None,
        )
    blank = result(graded, "blank")
    assert "empty" in blank["problem"]
    assert (blank["score"], list(blank["exercises"])) == (0, EXERCISES)


def test_every_file_is_the_same_with_one_job(graded, autograder, tmp_path):
    autograder("grade", "regression", graded.parent / "class", "--out", tmp_path, "--jobs", 1)
    assert outputs(tmp_path) == outputs(graded)


@pytest.mark.parametrize("student", CHEATS)
def test_a_trick_earns_nothing(graded, student):
    assert (result(graded, student)["score"], exercise(graded, student)["status"]) == (0, "wrong")


@pytest.mark.parametrize("student", FORMS)
def test_a_harmless_form_is_right(graded, student):
    assert (result(graded, student)["score"], exercise(graded, student)["diagnoses"]) == (10, [])


def test_other_forms_of_a_number_and_a_pair(graded):
    assert result(graded, "other-forms")["score"] == 20
    assert "changes `X` in place" in exercise(graded, "in-place")["remarks"][0]


def test_scikit_learn_is_off_limits_unless_allowed(graded, autograder, course):
    refused = exercise(graded, "sklearn")
    assert (refused["status"], refused["score"]) == ("off_limits", 0)
    source = "from sklearn.utils.extmath import safe_sparse_dot as dot\nimport numpy as np\n"
    write(course, {"ada.py": source + "def total(x):\n    return dot(x, np.ones(3))"})
    edit(course / "course.toml", "seed", 'allow = ["scikit-learn"]\nseed')
    autograder("grade", "sums", "ada.py", "--out", "one", cwd=course)
    assert result(course / "one", "ada")["score"] == 3


def test_a_slip_is_charged_once(graded):
    followed, wrong = (exercise(graded, each, "kfold_cv") for each in ("bob", "twice-wrong"))
    assert (followed["score"], wrong["score"]) == (10, 0)
    assert "Follow-through" in followed["remarks"][0]


def test_a_slow_right_lasso_passes(autograder, tmp_path):
    autograder(
        "grade", "regression", SAMPLES / "further/fit_lasso/ok_ista_5000.py", "--out", tmp_path
    )
    assert exercise(tmp_path, "ok_ista_5000", "fit_lasso")["score"] == 10


def test_nothing_of_a_scored_case_is_shown(graded):
    assignment = load_assignment(find_course(BUNDLED), "regression")
    suites = [suite for task in assignment.tasks for suite in load_cases(assignment, task)]

    def numbers(cases):
        arrays = (leaf for case in cases for leaf in leaves(case.arguments) if np.ndim(leaf))
        return {abs(value) for array in arrays for value in array.ravel().tolist()}

    examples = numbers(case for suite in suites for case in suite.examples)
    scored = numbers(case for suite in suites for case in suite.scored) - examples
    text = b"\n".join(outputs(graded).values()).decode()
    shown = set(map(float, re.findall(r"\d+\.\d{9,}(?:e[-+]\d+)?", text)))
    assert shown & examples, "the search finds the examples, so it would find scored cases"
    assert not shown & scored


@pytest.mark.parametrize(
    ("student", "name"),
    [
        ("bob", "fit_ridge"),
        ("cy", "fit_mle"),
        ("cy", "fit_ridge"),
        ("cy", "fit_lasso"),
        ("di", "bayes_posterior"),
        ("di", "kfold_cv"),
        ("stateful", "fit_ridge"),
        ("raises-rarely", "fit_ridge"),
    ],
)
def test_the_pasted_snippet_reproduces_the_failure(graded, student, name):
    page = BeautifulSoup((graded / f"reports/{student}.html").read_bytes(), "html.parser")
    summary = page.find(id=name).find("summary", string="Code that reproduces it")
    printed, found = [], exercise(graded, student, name)
    script, space = f"{CLASS[student]}\n{summary.find_next('pre').text}", {"print": printed.append}
    if found["error"]:
        with pytest.raises(Exception) as raised:
            exec(script, space)
        assert raised.typename == found["error"]["kind"]
    else:
        exec(script, space)
        got = found["counterexample"]["got"]
        assert np.allclose(np.hstack([*map(np.ravel, leaves([printed[-1]]))]), leaves([got]))


def test_a_students_text_stays_text(graded, browser):
    assert "\n'=1+" in (graded / "grades.csv").read_text()
    page = browser.new_page()
    page.goto((graded / "index.html").as_uri())
    assert page.locator("img").count() == 0
    page.locator(".marks").get_by_text(trickster(graded)).click()
    page.wait_for_selector("#fit_ridge")
    assert page.locator("img").count() == 0
    assert f"ValueError: {MARKUP}" in page.text_content("#fit_mle")
    assert f"</pre>{MARKUP}" in page.text_content("#fit_ridge")


@pytest.mark.parametrize("name", ["index.html", "reports/cy.html", "reports/raises.html"])
def test_a_page_stands_alone_and_fits_a_phone(graded, browser, name):
    page, requests = browser.new_page(viewport={"width": 340, "height": 700}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((graded / name).as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert requests == [(graded / name).as_uri()]
    if name != "index.html":
        above, below = (page.locator("mfrac > *").nth(n).bounding_box() for n in (0, 1))
        assert above["y"] + above["height"] <= below["y"], "a fraction is typeset"


def test_the_class_page_says_what_to_reteach(graded):
    page = BeautifulSoup((graded / "index.html").read_bytes(), "html.parser")
    (mistake,) = (item for item in page.select(".groups li") if "to every entry" in item.text)
    assert [link.text for link in mistake("a")] == ["bob", "twice-wrong"]
    rate = page.find("td", string="k divides n").find_next("meter")["value"]
    assert float(rate) == pytest.approx(3 / len(CLASS), abs=1e-3)
    assert "blank: The submission is empty." in page.text
