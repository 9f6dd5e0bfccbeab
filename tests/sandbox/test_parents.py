"""The warm parents: one for each set of libraries, each replaced if it dies."""

import tempfile
from pathlib import Path

import psutil
import pytest

from autograder.sandbox.host import Sandbox
from autograder.sandbox.launching import launched_ahead
from tests.grading.support import is_running, wait_until
from tests.sandbox.support import answer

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
    locked = Path(parents[victim].cwd(), "locked")
    (locked / "inside").mkdir(parents=True)
    locked.chmod(0)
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


@pytest.mark.parametrize("used", range(4))
def test_those_launched_ahead_share_nothing_and_all_end(sandbox, used, tmp_path):
    others = set(psutil.Process().children())
    with launched_ahead(3):
        (first,) = set(psutil.Process().children()) - others
        family = {first, *wait_until(lambda: len(found := first.children()) == 2 and found)}
        sandboxes = [Sandbox() for _ in range(used)]
        parents = {parent_for(each, []) for each in sandboxes}
        assert parents <= family and len({each.cwd() for each in parents}) == used
        for each in sandboxes:
            each.close()
    assert not any(map(is_running, family)) and not any(tmp_path.iterdir())


def test_a_busy_one_stops_counting_references_to_its_own_objects(sandbox):
    source = (
        "import sys, numpy as np\n"
        "def f():\n"
        "    own = np.ones(3)\n"
        "    return sys._is_immortal(np.linalg.solve), sys._is_immortal(own), np.sum(own)"
    )
    answers = [answer(sandbox, source) for _ in range(25)]
    assert (answers[0], answers[-1]) == ((False, False, 3), (True, False, 3))


def test_numpys_own_checks_work_beside_scipy(sandbox):
    source = (
        "import numpy as np, scipy.linalg\n"
        "def f():\n"
        "    np.testing.assert_allclose(scipy.linalg.inv([[2.0]]), 0.5)\n"
        "    np.testing.assert_array_equal([1], [2])"
    )
    assert answer(sandbox, source).kind == "AssertionError"
