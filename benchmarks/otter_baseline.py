"""otter in its best case: no container, one warm process, and the same tests as nbgrader."""

import contextlib
import os
import sys
import tempfile
import textwrap
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from otter.api import grade_submission
from otter.generate import main as generate

from benchmarks.plain_checks import CHECKS, check_source, write_cases
from benchmarks.timing import Cost, timed

TEST = """\
from otter.test_files import test_case
OK_FORMAT, name, points = False, "{name}", 1

@test_case(points=1)
def test_it({name}):
{body}"""


def time_otter(submissions: list[Path], cases: int) -> tuple[Cost, dict[str, float]]:
    """The cost, and each student's score at one point a function."""
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    sources = {path.stem: path.read_text("utf-8") for path in submissions}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    scores = {}

    def grade(students: list[str]) -> None:
        for student in students:
            scores[student] = float(grade_submission(f"{student}.ipynb", quiet=True).total)

    with tempfile.TemporaryDirectory(prefix="otter-baseline-") as folder, contextlib.chdir(folder):
        Path("tests").mkdir()
        for name in CHECKS:
            body = textwrap.indent(check_source(name), "    ")
            Path("tests", f"{name}.py").write_text(TEST.format(name=name, body=body), "utf-8")
        write_cases(Path(), cases)
        generate(files=[f"{name}.pkl" for name in CHECKS])
        for student, source in sources.items():
            notebook = new_notebook(cells=[new_code_cell(source)], metadata={"kernelspec": kernel})
            nbformat.write(notebook, f"{student}.ipynb")
        grade([*sources][:1])
        return timed(lambda: grade([*sources])), scores
