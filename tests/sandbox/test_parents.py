"""The warm parents: one for each set of libraries, each replaced if it dies."""

import tempfile

import psutil
import pytest

from autograder.sandbox.host import Sandbox
from tests.grading.support import is_running, wait_until

LIBRARIES = [[], ["scipy"], ["scipy", "tqdm"], ["numpy.ma"]]


@pytest.fixture
def sandbox(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with Sandbox() as sandbox:
        yield sandbox


def parent_for(sandbox, imports):
    child = sandbox.fork(imports, 200)
    parent = psutil.Process(child.pid).parent()
    child.parent.reap(child)
    return parent


def test_each_is_a_copy_of_the_nearest_and_none_is_left_behind(sandbox, tmp_path):
    parents = plain, scipy, both, masked = [parent_for(sandbox, each) for each in LIBRARIES]
    assert [each.parent() for each in (scipy, both, masked)] == [plain, scipy, plain]
    assert [parent_for(sandbox, each) for each in LIBRARIES] == parents
    assert parent_for(sandbox, ["scipy", "numpy.ma"]) == scipy
    sandbox.close()
    assert not any(map(is_running, parents)) and not any(tmp_path.iterdir())


@pytest.mark.parametrize("victim", range(3))
def test_one_that_is_killed_is_replaced(sandbox, victim, tmp_path):
    parents = [parent_for(sandbox, each) for each in LIBRARIES]
    parents[victim].kill()
    wait_until(lambda: not is_running(parents[victim]))
    assert all(is_running(parent_for(sandbox, each)) for each in LIBRARIES)
    wait_until(lambda: not any(map(is_running, parents)))
    sandbox.close()
    assert not any(tmp_path.iterdir())


def test_the_name_of_a_scratch_folder_cannot_be_foreseen(sandbox):
    names = set()
    for _ in range(2):
        names.add(sandbox.fork([], 200).parent.scratch)
        sandbox.close()
    assert len(names) == 2
