"""The round trip against nbgrader itself."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html
from nbgrader.api import Gradebook
from nbgrader.apps.api import NbGraderAPI
from nbgrader.coursedir import CourseDirectory

from autograder.export.comments import as_markdown

ON_TIME, LATE = "2026-02-01 12:00:00.000000 UTC", "2026-02-02 12:00:00.000000 UTC"


def filled_in(released, keep_metadata=True, **values):
    notebook = json.loads(released)
    for cell in notebook["cells"]:
        name = cell["metadata"].get("nbgrader", {}).get("grade_id")
        if name in values:
            cell["source"] = f"def {name}(x):\n    return {values[name]}"
        cell["metadata"] = cell["metadata"] if keep_metadata else {}
    return json.dumps(notebook)


def test_round_trip(teaching, monkeypatch):
    root = teaching.root / "nb"
    teaching.run("release", "stats", "--out", "handout")
    notebook = (teaching.root / "handout/stats.ipynb").read_text("utf-8")
    teaching.write("nb/source/stats/stats.ipynb", notebook)
    teaching.write(
        "nb/nbgrader_config.py", "c = get_config()\nc.CourseDirectory.course_id = 'ml'\n"
    )
    monkeypatch.chdir(root)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)  # for alembic
    formgrader = NbGraderAPI(CourseDirectory(root=str(root), course_id="ml"))  # behind its pages
    assert formgrader.generate_assignment("stats")["success"]
    released = (root / "release/stats/stats.ipynb").read_text("utf-8")
    work = {
        "ada": ("stats.ipynb", filled_in(released, total="sum(x)", largest="max(x)"), ON_TIME),
        "bo": ("Copy.ipynb", filled_in(released, False, total="sum(x)", largest="x[0]"), ON_TIME),
        "cy": ("answers.py", teaching.answers(), LATE),
        "di": ("stats.ipynb", released[:500], ON_TIME),
    }
    for student, (name, content, stamp) in work.items():
        teaching.write(f"nb/submitted/{student}/stats/{name}", content)
        teaching.write(f"nb/submitted/{student}/stats/timestamp.txt", stamp)
    deadline = 'timezone = "UTC"\n[stats]\ndue = "2026-02-01"\nlate_percent_per_day = 10\n'
    teaching.write("policy/deadlines.toml", deadline)
    teaching.grade("nb/submitted")
    said = teaching.run("export", "nbgrader", "graded", "nb")
    assert "Wrote 4 marks" in said
    assert "di: stats.ipynb is a damaged" in said

    with Gradebook(f"sqlite:///{root}/gradebook.db", "ml") as gradebook:
        gradebook.find_grade("largest_test", "stats", "stats", "bo").manual_score = 4
        gradebook.find_grade("total_test", "stats", "stats", "ada").extra_credit = 1
        gradebook.find_comment("total", "stats", "stats", "bo").manual_comment = "Neatly done."
        gradebook.db.commit()
    assert "bo: largest 4" in teaching.run("export", "nbgrader", "graded", "nb")

    subprocess.run([sys.executable, "-m", "nbgrader", "export"], check=True, capture_output=True)
    with (root / "grades.csv").open() as file:
        exported = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert exported == {"ada": 21, "bo": 14, "cy": 18, "di": 0}

    shown = {each["student"]: each for each in formgrader.get_submissions("stats")}
    assert len(formgrader.get_notebook_submissions("stats", "stats")) == 4
    assert {name: each["score"] for name, each in shown.items()} == exported | {"cy": 20}
    assert all(each["autograded"] and not each["needs_manual_grade"] for each in shown.values())
    for student in work:
        nbformat.validate(nbformat.read(root / f"autograded/{student}/stats/stats.ipynb", 4))

    assert formgrader.generate_feedback("stats", "bo")["success"]
    page = (root / "feedback/bo/stats/stats.html").read_text("utf-8")
    assert "This is only the first entry." in page
    assert "Neatly done." in page
    assert "14.0 / 20.0" in page


def test_a_students_text_stays_text_in_a_comment():
    quoted = "<img src=x> ![a](b.png)"
    comment = as_markdown([f"ValueError: {quoted}", f"Not met.\nA case to try:\nYours: {quoted}"])
    page = BeautifulSoup(markdown2html(comment), "html.parser")
    assert page.find("img") is None
    assert page.find("pre").text.strip() == f"Yours: {quoted}"
