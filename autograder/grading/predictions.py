"""What the theories of an exercise predict, worked out once and kept beside its cases.

It is only a cache: without it, each process works out the same predictions as it needs them.
"""

import contextlib
import marshal
from pathlib import Path

from autograder.cases.store import cases_path
from autograder.course.assignment import Assignment, Task
from autograder.diagnosis.theories import Table, Theories
from autograder.files import write_atomically
from autograder.grading.fingerprints import digest, engine_fingerprint
from autograder.grading.rubric import Rubric
from autograder.sandbox.outcomes import Crash
from autograder.verdict.criteria import quietly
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
    theories.recall = lambda kind: _decoded(path, kind)


def _encoded(theories: Theories) -> bytes:
    """Each table is encoded apart, since most mistakes are found in the first."""
    with quietly():
        tables = theories.likeliest_predictions()
    encoded = {
        kind: dumps([[(p.kind,) if isinstance(p, Crash) else [p] for p in row] for row in table])
        for kind, table in tables.items()
    }
    return marshal.dumps(encoded)


def _decoded(path: Path, kind: str) -> Table:
    try:
        table = loads(marshal.loads(path.read_bytes())[kind])
    except OSError, ValueError, EOFError, LookupError, TypeError:
        return []
    return [[Crash(*p) if isinstance(p, tuple) else p[0] for p in row] for row in table]
