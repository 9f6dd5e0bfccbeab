"""The files of a handout."""

import json
from dataclasses import dataclass

from markupsafe import Markup

from autograder.course.assignment import Assignment
from autograder.handout.bundle import OLDEST_PYTHON, packed
from autograder.handout.notebook import notebook
from autograder.handout.public import public_side
from autograder.handout.starters import imports_of, without_imports
from autograder.report.templates import render
from autograder.sandbox.access import importable


@dataclass(frozen=True)
class Handout:
    files: dict[str, str]
    notes: list[str]  # for the instructor: what the self-check leaves to the grader, and why


def make_handout(assignment: Assignment) -> Handout:
    name, outline = assignment.name, assignment.outline
    functions = [task.name for task in assignment.tasks]
    available = sorted(importable(assignment.course.allow))
    about = {"name": name, "functions": functions, "available": available}
    data, notes = {"about.json": json.dumps(about).encode()}, []
    for task in assignment.tasks:
        public = public_side(assignment, task)
        data |= public.files
        notes += [f"{task.name}, {each!r}: {why}" for each, why in public.unchecked.items()]
    stubs = [imports_of(outline.stubs), *map(without_imports, outline.stubs)]
    check = {"name": name, "functions": functions, "archive": packed(("terminal", "worker"), data)}
    files = {
        f"{name}.py": render("handout/starter.py.jinja", outline=outline, stubs=stubs),
        f"{name}.ipynb": notebook(assignment, packed(("live",), data)),
        f"{name}.html": render("handout/page.html", assignment=assignment),
        "check.py": render("handout/check.py.jinja", oldest_python=OLDEST_PYTHON, **check),
        "test_check.py": render("handout/test_check.py.jinja"),
    }
    return Handout({file: text.rstrip() + "\n" for file, text in files.items()}, notes)


def handout_files(assignment: Assignment) -> dict[str, str]:
    return make_handout(assignment).files


def statement_html(assignment: Assignment) -> Markup:
    return Markup(render("handout/statement.html", assignment=assignment))
