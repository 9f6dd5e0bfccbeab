from pathlib import Path

import pytest

from autograder.cases.store import load_cases
from autograder.course.assignment import load_assignment
from autograder.course.folder import find_course


@pytest.fixture(scope="session")
def assignments():
    course = find_course(Path(__file__).parents[2])
    return {name: load_assignment(course, name) for name in course.assignment_names()}


@pytest.fixture(scope="session")
def tasks(assignments):
    return {task.name: (each, task) for each in assignments.values() for task in each.tasks}


@pytest.fixture(scope="session")
def scored(tasks):
    """The cases that decide an exercise's marks, as (arguments, stored answer)."""

    def cases(name):
        suites = load_cases(*tasks[name])
        return [(case.arguments, case.expected) for suite in suites for case in suite.scored]

    return cases
