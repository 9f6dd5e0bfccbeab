import io
import json
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from autograder.cases.store import load_cases
from autograder.course.assignment import load_assignment
from autograder.course.folder import find_course
from autograder.portal.submissions import UPLOAD_MB, UPLOADS_AN_HOUR
from tests.portal.harness import RIGHT, WRONG, Server, Visitor, read_links, text_of

RIDGE = """\
import numpy as np
def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
def expected_mse(X, sigma):
    return sigma * np.trace(np.linalg.inv(X.T @ X))
"""


def zipped(name, text):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, text)
    return data.getvalue()


def notebook(source):
    cell = {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}
    return json.dumps({"nbformat": 4, "nbformat_minor": 0, "metadata": {}, "cells": [cell]})


def test_a_new_course_marks_as_the_command_line_does(autograder, tmp_path):
    course, links = tmp_path / "course", tmp_path / "links.csv"
    (tmp_path / "roster.csv").write_text("student,name,email\nada,Ada Okoye,ada@example.edu\n")
    (tmp_path / "ada.py").write_text(RIDGE)
    autograder("init", course)
    for other in ("bayesian", "model-selection", "faq"):  # or the portal would prepare them too
        shutil.rmtree(course / "assignments" / other)
    autograder("roster", "import", tmp_path / "roster.csv", "--out", links, cwd=course)
    autograder("grade", "regression", tmp_path / "ada.py", "--out", tmp_path / "out", cwd=course)
    expected = json.loads((tmp_path / "out" / "results" / "ada.json").read_text())
    with Server(course) as server:
        ada = Visitor(server, read_links(links)["ada"]["token"])
        assert read_links(links)["ada"]["link"] == ada.link
        result = ada.graded(RIDGE, "regression", "ada.py")
        assert "No deadline" in text_of(ada.sign_in().get("/assignments/regression"))
    assert (result["student"], result["score"], result["max_score"]) == ("ada", 10, 60)
    for name, exercise in expected["exercises"].items():
        del exercise["behaviour"], exercise["fingerprint"]
        assert result["exercises"][name] == exercise


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("hw 1 (2).py", RIGHT),
        ("../../Übung.ipynb", notebook(RIGHT)),
        ("C:\\work\\hw.zip", zipped("hw/answers.py", RIGHT)),
        ("file", RIGHT),
    ],
    ids=["py", "ipynb", "zip", "no type"],
)
def test_each_kind_of_file_is_graded(ada, name, content):
    receipt = ada.submit(content, name=name)
    assert ada.result(receipt)["score"] == 10
    assert ada.status(receipt)["status"] == "graded"


@pytest.mark.parametrize(("name", "content"), [("a.py", ""), ("a.pdf", "%PDF-"), ("a.zip", "PK")])
def test_a_file_with_no_answers_gets_a_sentence(ada, name, content):
    result = ada.graded(content, name=name)
    assert result["score"] == 0
    assert result["problem"].endswith(".")


def test_requests_that_cannot_be_taken_say_why(ada):
    unknown = ada.upload(RIGHT, "opne")
    assert unknown.status_code == 404
    assert "open" in unknown.json()["error"]
    misnamed = ada.api("POST", "/assignments/open/submissions", files={"code": ("a.py", RIGHT)})
    assert misnamed.status_code == 400
    assert "`file`" in misnamed.json()["error"]
    assert ada.api("GET", "/assignments/open/submissions").status_code == 405


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer t0", "Bearer é", "Basic YTpi"])
def test_no_valid_token_gets_401(server, ada, header):
    headers, api = {"Authorization": header}, f"{server.url}/api"
    upload = {"file": ("a.py", RIGHT)}
    for response in [
        requests.post(f"{api}/assignments/open/submissions", files=upload, headers=headers),
        requests.get(f"{api}/submissions/{ada.submit('')}", headers=headers),
    ]:
        assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_a_student_is_shown_no_internal_field(ada, instructor):
    receipt = ada.submit(WRONG)
    theirs = ada.result(receipt)["exercises"]["triple"]
    whole = instructor.result(receipt)["exercises"]["triple"]
    assert [each["id"] for each in theirs["diagnoses"]] == ["doubles"]
    assert whole.keys() - theirs.keys() == {"behaviour", "fingerprint"}
    page = ada.sign_in().get(f"/submissions/{receipt}").text
    assert "You double it." in page
    assert whole["behaviour"] not in page
    assert whole["fingerprint"] not in page


def test_resubmitting_collects_nothing_that_is_scored(server, ada):
    """The scored inputs lie from 1000 to 2000, and the examples are single digits."""
    loaded = load_assignment(find_course(server.course), "open")
    scored = load_cases(loaded, loaded.tasks[0])[0].scored
    hidden = {f"{v:.6f}"[:7] for case in scored for v in [*case.arguments[0], *case.expected]}
    remember = "seen = []\ndef triple(x):\n    seen.append(x.tolist())\n"
    shown = [
        ada.graded(remember + f"    {line}\n")
        for line in [
            "print(seen)",
            "raise ValueError(seen)",
            "return str(seen)",
            "return 3 * x if x[0] < 1000 else print(seen) or x",
            "assert x[0] < 1000, seen; return 3 * x",
            "raise type(str(seen), (Exception,), {})",
        ]
    ]
    known = {}
    for _ in range(3):
        shown.append(ada.graded(f"def triple(x):\n    return {known}.get(tuple(x), x)\n"))
        example = shown[-1]["exercises"]["triple"]["counterexample"]
        known[tuple(example["arguments"]["x"])] = example["expected"]
    assert len(known) == 3
    assert {result["score"] for result in shown} == {0}
    assert [number for number in hidden if number in json.dumps(shown)] == []


def test_the_size_limit_is_exact_and_stated(ada):
    most = UPLOAD_MB * 10**6
    refused = ada.upload(bytes(most + 1), name="data.pdf")
    assert refused.status_code == 413
    assert f"{UPLOAD_MB} MB" in refused.json()["error"]
    assert ada.upload(bytes(most), name="data.pdf").status_code == 202
    assert f"Up to {UPLOAD_MB} MB" in text_of(ada.sign_in().get("/assignments/open"))


def test_the_rate_limit_holds_back_one_student_in_one_assignment(server, ada):
    for _ in range(UPLOADS_AN_HOUR):
        ada.submit("")
    refused = ada.upload(RIGHT)
    assert refused.status_code == 429
    assert 0 < int(refused.headers["Retry-After"]) <= 3601
    assert f"{UPLOADS_AN_HOUR} uploads an hour" in refused.json()["error"]
    assert ada.upload(RIGHT, "late").status_code == 202
    assert server.student().graded(RIGHT)["score"] == 10


def test_a_crowd_that_waits_for_a_handout_leaves_threads_for_the_rest(ada, assignment):
    paths = [f"/assignments/{assignment}/handout/{assignment}.py"] * 8
    with ThreadPoolExecutor(len(paths)) as pool:
        responses = list(pool.map(ada.sign_in().get, paths))
    asked_to_wait = [each for each in responses if each.status_code == 503]
    assert asked_to_wait
    assert all("Refresh" in each.headers for each in asked_to_wait)
    assert "def triple(x)" in ada.get(paths[0]).text


@pytest.mark.parametrize("body", ["", "[]", "[" * 9000, '{"attempt": 1}'], ids=len)
def test_what_is_not_a_quiz_answer_is_refused(server, ada, body):
    headers = {"X-CSRF-Token": ada.sign_in().csrf_token(), "Content-Type": "application/json"}
    refused = ada.browser.post(f"{server.url}/weeks/1/answers", body, headers=headers)
    assert refused.status_code == 422
    assert "Not started" in ada.get("/").text
