"""A small course, a real `autograder serve` on it, and its visitors."""

import csv
import re
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from itertools import count

import psutil
import requests
from bs4 import BeautifulSoup

from autograder.portal.database import FILE, FOLDER, Database
from autograder.portal.enrolment import import_roster

STUB = '''\
def triple(x):
    """Return three times the vector `x`, which is $3x$."""
    raise NotImplementedError
'''
SOLUTION = '''\
import numpy as np
from hypothesis import strategies as st

from autograder import exercise


@exercise(seconds={seconds})
def triple(x):
    return {factor} * x


def vectors(draw):
    return st.integers(0, 99).map(lambda seed: (draw(np.random.default_rng(seed)),))


triple.compare(
    "values",
    points=10,
    cases=8,
    given=vectors(lambda rng: rng.uniform(1000, 2000, 3)),
    examples=vectors(lambda rng: rng.integers(1, 9, 2).astype(float)),
)


@triple.mistake
def doubles(x):
    """You double it."""
    return 2 * x
'''
QUESTIONS = '''\
from autograder.quiz import Mistake, Number, question


@question(a=[2], b=[5])
def adding(a, b):
    """What is ${{ a }} + {{ b }}$?"""
    return Number(a + b, explanation="Count on.", mistakes=[Mistake(a * b, "That multiplies.")])
'''
DEADLINES = """\
timezone = "Europe/London"
[late]
due = "2020-02-01 23:59"
closes = "2020-02-08"
"""
RIGHT = "def triple(x):\n    return 3 * x\n"
WRONG = "def triple(x):\n    return 2 * x\n"
ENDLESS = "def triple(x):\n    while True:\n        pass\n"


def write_assignment(course, name, factor=3, seconds=2):
    write(course / "assignments" / name / "triple.py", STUB)
    write(course / "solutions" / name / "triple.py", SOLUTION.format(**locals()))


def write_course(course):
    """`open` has no deadline, and `late` closed long ago."""
    write(course / "course.toml", 'seed = "a secret seed"\n')
    write(course / "policy" / "deadlines.toml", DEADLINES)
    write(course / "solutions" / "quizzes" / "week_1.py", QUESTIONS)
    faq = "# Week 1: Sums\n\n## How do I add?\nPractice: adding\n\nCount on.\n"
    write(course / "assignments" / "faq" / "1.md", faq)
    for name in ("open", "late"):
        write_assignment(course, name)
    return course


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def read_links(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def until(look, seconds=120):
    """What `look` gives once that is true. The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return found


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def text_of(response):
    return " ".join(soup(response).get_text(" ").split())


class Server:
    def __init__(self, course, *options):
        self.course, self.options, self.port = course, options, 0
        self.lines, self._numbers = [], count(1)

    def start(self):
        command = ["serve", "--port", str(self.port), "--jobs", "1", *self.options]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "autograder", *command],
            cwd=self.course,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        for line in self.process.stdout:
            self.lines.append(line)
            if found := re.match(r"Serving at (http://[\d.]+:(\d+))", line):
                self.url, self.port = found[1], int(found[2])
                threading.Thread(target=self._keep_log, args=[self.process], daemon=True).start()
                return self
        raise AssertionError(self.log)

    def _keep_log(self, process):
        for line in process.stdout:
            self.lines.append(line)

    __enter__ = start

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
        assert "Traceback" not in self.log, self.log

    @property
    def log(self):
        return "".join(self.lines)

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def rows(self, sql):
        with closing(sqlite3.connect(self.course / FOLDER / FILE)) as connection:
            return connection.execute(sql).fetchall()

    def student(self, name=""):
        """Somebody new."""
        login = f"s{next(self._numbers)}"
        roster, links = self.course / "roster.csv", self.course / "links.csv"
        roster.write_text(f"student,name,email\n{login},{name},{login}@example.edu\n")
        import_roster(Database(self.course / FOLDER), roster, links)
        return Visitor(self, read_links(links)[login]["token"], login)


class Visitor:
    """Uses the API with a token, and the pages with a cookie."""

    def __init__(self, server, token, login=""):
        self.server, self.token, self.login = server, token, login
        self.link = f"{server.url}/sign-in#{token}"
        self.browser = requests.Session()

    def api(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        return requests.request(method, f"{self.server.url}/api{path}", headers=headers, **options)

    def upload(self, content, assignment="open", name="answers.py"):
        path = f"/assignments/{assignment}/submissions"
        return self.api("POST", path, files={"file": (name, content)})

    def submit(self, *arguments, **options):
        response = self.upload(*arguments, **options)
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def status(self, receipt):
        return self.api("GET", f"/submissions/{receipt}").json()

    def result(self, receipt):
        return until(lambda: self.status(receipt)["result"])

    def graded(self, *arguments, **options):
        return self.result(self.submit(*arguments, **options))

    def get(self, path, **options):
        return self.browser.get(self.server.url + path, **options)

    def csrf_token(self):
        return soup(self.get("/sign-in")).find("input", {"name": "csrf_token"})["value"]

    def post(self, path, files=None, **fields):
        data = {"csrf_token": self.csrf_token(), **fields}
        return self.browser.post(self.server.url + path, data, files=files)

    def sign_in(self):
        response = self.post("/sign-in", token=self.token)
        assert response.ok and "Sign out" in response.text, text_of(response)
        return self
