"""What the theories of an exercise predict, worked out once and kept beside its cases.

It is only a cache: without it, each process works out the same predictions as it needs them.
"""

import contextlib
import warnings
from pathlib import Path

import numpy as np

from autograder.cases.store import cases_path
from autograder.course.assignment import Assignment, Task
from autograder.diagnosis.theories import Theories
from autograder.files import write_atomically
from autograder.grading.fingerprints import digest, engine_fingerprint
from autograder.grading.rubric import Rubric
from autograder.sandbox.outcomes import Crash
from autograder.verdict.plain import dumps, loads


def prepared_rubric(assignment: Assignment, task: Task, catalogue: bool = True) -> Rubric:
    """The first call for an exercise draws its cases and stores what its theories predict."""
    rubric = Rubric(assignment, task, catalogue)
    if catalogue:
        version = digest(engine_fingerprint() + rubric.fingerprint)[:8]
        path = cases_path(assignment, task).with_suffix(f".{version}.predictions")
        _attach(rubric.theories, path)
    return rubric


def _attach(theories: Theories, path: Path) -> None:
    """`path` is named after all that they depend on. Earlier files for these cases are removed."""
    if not path.exists():
        with contextlib.suppress(OSError):
            for stale in path.parent.glob(f"{path.name.partition('.')[0]}.*{path.suffix}"):
                stale.unlink()
            write_atomically(path, _encoded(theories))
    theories.recall = lambda: _decoded(path)


def _encoded(theories: Theories) -> bytes:
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        rows = {
            kind: [[(p.kind,) if isinstance(p, Crash) else [p] for p in row] for row in table]
            for kind, table in theories.likeliest_predictions().items()
        }
    return dumps(rows)


def _decoded(path: Path) -> dict[str, list[list[object]]]:
    try:
        stored = loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return {
        kind: [[Crash(*p) if isinstance(p, tuple) else p[0] for p in row] for row in table]
        for kind, table in stored.items()
    }
