"""The handout as a notebook, with the metadata by which nbgrader knows its cells."""

import json
from typing import Any

from autograder.course.assignment import Assignment, Task
from autograder.handout.bundle import OLDEST_PYTHON
from autograder.handout.starters import answer_cell, imports_of
from autograder.report.templates import points, render

Cell = dict[str, Any]
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def notebook(assignment: Assignment, archive: str) -> str:
    outline = assignment.outline
    checker = _code(
        render("handout/checker_cell.py.jinja", oldest_python=OLDEST_PYTHON, archive=archive),
        "self_check_setup",
    )
    checker["metadata"] |= {"cellView": "form", "jupyter": {"source_hidden": True}}
    cells = [
        _markdown(render("handout/opening.md.jinja", outline=outline)),
        checker,
        _code(imports_of(outline.stubs)),
        *(cell for task in assignment.tasks for cell in _exercise(task)),
    ]
    for number, cell in enumerate(cells):
        cell.update(id=f"cell-{number}", source=cell["source"].strip().splitlines(keepends=True))
    content = {"cells": cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(content, indent=1) + "\n"


def _exercise(task: Task) -> list[Cell]:
    name, worth = task.name, task.exercise.points
    criteria = "; ".join(f"{c.name} ({points(c.points)})" for c in task.exercise.criteria)
    statement = f"## `{name}`\n\n{task.stub.statement}\n\n**{points(worth)} points:** {criteria}."
    return [
        _markdown(statement),
        _code(answer_cell(task.stub), name, solution=True, locked=False),
        _code(f'self_check("{name}")', f"{name}_test", grade=True, points=worth),
    ]


def _markdown(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _code(source: str, grade_id: str | None = None, **role: Any) -> Cell:
    read_only = {"grade": False, "solution": False, "locked": True, "task": False}
    nbgrader = {"schema_version": 3, "grade_id": grade_id, **read_only, **role}
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {"nbgrader": nbgrader} if grade_id else {},
        "outputs": [],
        "source": source,
    }
