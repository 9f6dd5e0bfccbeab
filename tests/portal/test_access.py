import re
import stat

import pytest
import requests
from flask import Flask

from autograder.portal.web import grades
from autograder.portal.web import instructor as instructor_views
from tests.portal.harness import RIGHT, Server, Visitor, soup, text_of, until


def instructors_routes():
    app = Flask(__name__, static_folder=None)
    for module in (grades, instructor_views):
        app.register_blueprint(module.views)
    return [
        (method, re.sub(r"<.*?>", lambda m: "start" if "step" in m[0] else "open", rule.rule))
        for rule in app.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
    ]


def test_another_students_work_is_as_if_it_did_not_exist(server, ada):
    receipt, other = ada.submit(RIGHT), server.student().sign_in()
    theirs, nobodys = (other.api("GET", f"/submissions/{r}") for r in (receipt, "0" * 20))
    assert (theirs.status_code, theirs.text) == (404, nobodys.text)
    ada.sign_in()
    for path in (f"/submissions/{receipt}", f"/submissions/{receipt}/file"):
        assert (ada.get(path).status_code, other.get(path).status_code) == (200, 404)


def test_every_instructors_page_refuses_students_and_strangers(server, ada):
    routes, stranger = instructors_routes(), Visitor(server, "")
    assert len(routes) > 10
    ada.sign_in()
    for method, path in routes:
        as_student, as_stranger = (getattr(who, method.lower())(path) for who in (ada, stranger))
        assert as_student.status_code == 403, path
        assert as_stranger.status_code == 401 or as_stranger.url.endswith("/sign-in"), path


@pytest.mark.parametrize(
    "path", ["/", "/assignments/open", "/assignments/open/handout/check.py", "/weeks/1/quiz.html"]
)
def test_the_course_needs_signing_in(server, path):
    assert requests.get(server.url + path).url == f"{server.url}/sign-in"


def test_a_form_needs_its_own_sessions_csrf_token(server, ada):
    ada.sign_in()
    url, files = f"{server.url}/assignments/open/submissions", {"file": ("a.py", RIGHT)}
    for data in ({}, {"csrf_token": server.student().sign_in().csrf_token()}):
        assert ada.browser.post(url, data, files=files).status_code == 400
    assert ada.browser.post(f"{server.url}/weeks/1/answers", json={}).status_code == 400
    assert requests.post(f"{server.url}/sign-in", {"token": ada.token}).status_code == 400
    api = f"{server.url}/api/assignments/open/submissions"
    assert ada.browser.post(api, files=files).status_code == 401
    assert "Your mark" not in ada.get("/assignments/open").text
    assert "Attempt 1" in ada.post("/assignments/open/submissions", files).text


def test_pages_and_cookies_are_locked_down(ada):
    cookie = ada.get("/sign-in").headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    ada.sign_in()
    for path in ("/", "/weeks/1/quiz.html", "/weeks/1/faq.html", "/nowhere"):
        headers = ada.get(path).headers
        policy = headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert headers["Cache-Control"] == "no-store"
        assert headers["X-Content-Type-Options"] == "nosniff"


def test_behind_an_https_proxy_at_a_path(course):
    with Server(course, "--url", "https://ml.example.edu/stats/") as server:
        server.student()
        response = requests.get(f"{server.url}/stats/", allow_redirects=False)
        assert response.headers["Location"] == "/stats/sign-in"
        response = requests.get(f"{server.url}/stats/sign-in")
    assert "Secure" in response.headers["Set-Cookie"]
    assert "max-age" in response.headers["Strict-Transport-Security"]
    assert soup(response).form["action"] == "/stats/sign-in"
    assert "https://ml.example.edu/stats/sign-in#t" in (course / "links.csv").read_text()


def test_tokens_are_in_neither_the_database_nor_the_log(server, ada, instructor):
    receipt = ada.sign_in().submit(RIGHT)
    ada.get(f"/nowhere/{ada.token}?token={ada.token}")
    until(lambda: receipt in server.log)
    folder = server.course / "portal"
    kept = b"".join(path.read_bytes() for path in folder.iterdir()) + server.log.encode()
    assert receipt.encode() in kept
    assert ada.token[1:].encode() not in kept
    assert instructor.token[1:].encode() not in kept
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_revoking_ends_the_token_and_its_sessions_but_keeps_the_work(
    server, ada, instructor, autograder
):
    receipt = ada.sign_in().submit(RIGHT)
    autograder("roster", "revoke", ada.login, cwd=server.course)
    assert ada.upload(RIGHT).status_code == 401
    assert ada.get("/").url.endswith("/sign-in")
    assert "revoked" in text_of(ada.post("/sign-in", token=ada.token))
    link = soup(instructor.post(f"/instructor/students/{ada.login}", replace="")).find(id="link")
    assert Visitor(server, link["value"].partition("#")[2]).result(receipt)["score"] == 10
    assert ada.upload(RIGHT).status_code == 401


def test_signing_out_ends_a_copy_of_the_cookie_too(server, ada):
    cookies = ada.sign_in().browser.cookies.copy()
    assert not requests.get(server.url, cookies=cookies).url.endswith("/sign-in")
    ada.post("/sign-out")
    assert requests.get(server.url, cookies=cookies).url.endswith("/sign-in")


def test_a_classmates_link_switches_accounts_only_when_asked(server, ada):
    other = server.student("Bo Li")
    assert "that link is for Bo Li" in text_of(ada.sign_in().post("/sign-in", token=other.link))
    assert "Ada Okoye" in ada.get("/").text
    assert "Bo Li" in ada.post("/sign-in", token=other.token, switch="").text


def test_the_sandbox_cannot_read_the_database_or_the_secrets(server, ada):
    secrets = ["portal/portal.sqlite3", "links.csv", "course.toml", "solutions/open/triple.py"]
    paths = [str(server.course / name) for name in secrets]
    result = ada.graded(
        f"""\
def triple(x):
    for path in {paths}:
        try:
            print(open(path, "rb").read(20))
        except OSError as error:
            print(type(error).__name__)
"""
    )
    printed = result["exercises"]["triple"]["counterexample"]["printed"]
    assert printed.split() == ["PermissionError"] * len(secrets)


def test_students_text_stays_text(server, instructor):
    markup = "<img src=x id=planted>"
    student = server.student(markup).sign_in()
    receipt = student.submit(
        f"def triple(x):\n    raise ValueError('{markup}')", name=f"{markup}.py"
    )
    student.result(receipt)
    history = f"/instructor/assignments/open/students/{student.login}"
    for response in [
        student.get(f"/submissions/{receipt}"),
        *map(instructor.get, [f"/submissions/{receipt}", history, "/instructor/students"]),
        instructor.get("/instructor/assignments/open"),
    ]:
        assert markup in text_of(response)
        assert not soup(response).find(id="planted")
    download = instructor.get(f"/submissions/{receipt}/file")
    assert download.headers["Content-Disposition"].startswith("attachment")
