from itertools import count

import pytest

from tests.portal.harness import Server, Visitor, until, write_assignment, write_course

_numbers = count(1)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, so a test brings its own students, and its own assignment if it needs a class."""
    with Server(write_course(tmp_path_factory.mktemp("course")), "--jobs", "2") as running:
        yield running


@pytest.fixture(scope="session")
def instructor(server, autograder):
    link = autograder("roster", "instructor", "Grace", cwd=server.course).stdout.strip()
    return Visitor(server, link.partition("#")[2], "Grace").sign_in()


@pytest.fixture
def ada(server):
    return server.student("Ada Okoye")


@pytest.fixture
def assignment(server, instructor):
    """The name of one that nobody has handed in."""
    name = f"new{next(_numbers)}"
    write_assignment(server.course, name)
    until(lambda: instructor.get(f"/assignments/{name}").ok)
    return name


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path / "course")
