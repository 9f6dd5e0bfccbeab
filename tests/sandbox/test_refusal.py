"""Where no sandbox can be had, nothing runs unless the instructor says so."""

import subprocess
import sys

import pytest

from autograder.errors import UserError
from autograder.sandbox.host import Sandbox
from tests.sandbox import support


def run(kernel, *arguments, cwd):
    command = [*support.on_kernel(kernel), sys.executable, "-m", "autograder", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


@pytest.mark.parametrize("kernel", ["no Landlock", "no seccomp"])
def test_grade_refuses_until_it_is_given_the_flag(kernel, tmp_path):
    course, trace = support.make_course(tmp_path / "course"), tmp_path / "ran"
    support.write(tmp_path / "class/ada.py", support.doing(f"open('{trace}', 'w')"))
    arguments = "grade", "times", "../class", "--out", "../out"

    refused = run(kernel, *arguments, cwd=course)
    assert refused.returncode == 1 and "Traceback" not in refused.stderr
    assert kernel.split()[1] in refused.stderr.splitlines()[0]
    assert "WSL 2" in refused.stderr and "--no-sandbox" in refused.stderr
    assert not trace.exists() and not (tmp_path / "out").exists()

    assert run(kernel, *arguments, "--no-sandbox", cwd=course).returncode == 0
    assert support.results_in(tmp_path / "out")["ada"]["score"] == 2 and trace.exists()


def test_the_demo_needs_no_sandbox(tmp_path):
    done = run("no Landlock", "demo", "--out", "out", cwd=tmp_path)
    assert done.returncode == 0 and "no sandbox" in done.stdout
    scores = {result["score"] for result in support.results_in(tmp_path / "out").values()}
    assert max(scores) == 60 > min(scores)


def test_macos_is_told_the_route(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(UserError, match=r"(?s)not Linux.*virtual machine"):
        Sandbox()
